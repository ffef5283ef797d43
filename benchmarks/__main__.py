"""The device checks and the benchmarks on random weights, as one table. It needs only torch and transformers."""

import tempfile
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import torch

from bartgraphsumm.decoding.precision import choose_device, has_fast_bfloat16
from bartgraphsumm.runtime.errors import InputError
from benchmarks import attention, decoding, training
from benchmarks.checks import CHECKS
from benchmarks.harness import TABLE_HEAD, Row, machine, parser
from benchmarks.models import save_random_model

_SUMMARY_TOKENS = 100


def _parts(device: str, rounds: int, model: str) -> dict[str, Callable[[], Iterable[Row]]]:
    dtype = "bfloat16" if has_fast_bfloat16(torch.device(device)) else "float32"
    batch = decoding.random_batch(4)
    return {
        "A step against LED": partial(training.long_rows, device, dtype, rounds),
        "Beam search": partial(decoding.beam_rows, model, batch, _SUMMARY_TOKENS, device, rounds),
        "Attention": partial(attention.rows, device, rounds),
        "LoRA": partial(training.lora_rows, model, device, dtype, rounds),
        "Drafts": partial(decoding.draft_rows, model, batch[:1], _SUMMARY_TOKENS, device, rounds),
    }


def table(device: str, rounds: int, minutes: float) -> Iterator[tuple[str, bool]]:
    """Each line as soon as it is known, and whether it is a failure. One failure does not stop the rest."""
    deadline = time.monotonic() + 60 * minutes
    yield f"{machine(device)}\n\n{TABLE_HEAD}", False
    for check in CHECKS:
        name = "Check: " + check.__name__.replace("_", " ")
        try:
            check(device)
            yield _note(name, "passed"), False
        except Exception as error:
            yield _failure(name, error), True
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in _parts(device, rounds, save_random_model(folder) if minutes else folder).items():
            if time.monotonic() > deadline:
                yield _note(name, "not run, for lack of time"), False
                continue
            try:
                yield from ((row.in_table(), False) for row in rows())
            except Exception as error:
                yield _failure(name, error), True


def _note(name: str, remark: str) -> str:
    return f"| {name} | | | | {remark} |"


def _failure(name: str, error: Exception) -> str:
    traceback.print_exception(error)
    return _note(name, f"FAILED with {type(error).__name__}")


def main() -> None:
    arguments = parser(__doc__, rounds=3, device="cuda")
    arguments.add_argument("--minutes", type=float, default=7, help="start no benchmark after so long")
    arguments.add_argument("--output", "-o", type=Path, help="also write the table here")
    options = arguments.parse_args()
    try:
        device = str(choose_device(options.device))
    except InputError as error:
        raise SystemExit(f"error: {error}") from None
    lines, has_failed = [], False
    for line, is_failure in table(device, options.rounds, options.minutes):
        print(line, flush=True)
        lines.append(line)
        has_failed |= is_failure
        if options.output:
            options.output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    raise SystemExit(has_failed)


if __name__ == "__main__":
    main()
