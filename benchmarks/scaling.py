"""One attention layer's time and memory, forward and backward, from 1,024 to 16,384 tokens."""

from functools import partial
from pathlib import Path

from benchmarks import attention
from benchmarks.harness import Result, compare, machine, parser

LENGTHS, WINDOW, SENTENCE_TOKENS = (1024, 2048, 4096, 8192, 16384), 128, 32


def plot(curves: dict[str, list[Result]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    for panel, unit in zip(figure.subplots(1, 2), ("seconds", "megabytes"), strict=True):
        for (name, results), style in zip(curves.items(), ("o-C0", "o--C0", "s-C1", "s--C1", "^:C2"), strict=True):
            panel.loglog(LENGTHS, [getattr(result, unit) for result in results], style, label=name)
        panel.set(xlabel="tokens", ylabel=unit if unit == "seconds" else "peak megabytes of the process")
        panel.set_xticks(LENGTHS, [f"{length:,}" for length in LENGTHS])
        panel.set_xticks([], minor=True)
        panel.grid(alpha=0.3)
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=100)


def main() -> None:
    arguments = parser(__doc__, rounds=2)
    arguments.add_argument("--plot", type=Path)
    options = arguments.parse_args()
    print(machine(options.device))
    curves: dict[str, list[Result]] = {}
    for length in LENGTHS:
        builders = {
            f"{name}, {marks}": partial(build, length, WINDOW, every, options.device)
            for name, build in (("ours", attention.ours), ("LED", attention.led))
            for marks, every in (("one global token", None), ("a global token per sentence", SENTENCE_TOKENS))
        }
        builders["full attention"] = partial(attention.full, length, options.device)
        for name, result in compare(builders, options.rounds).items():
            curves.setdefault(name, []).append(result)
            print(f"{length} tokens, {name}: {result.seconds:.2f} s, {result.megabytes} MB", flush=True)
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
