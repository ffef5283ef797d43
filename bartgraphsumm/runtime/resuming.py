"""Long jobs that write a line per cluster: shards of the input, and output that survives a kill."""

import logging
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from bartgraphsumm.runtime.code_version import code_version
from bartgraphsumm.runtime.companions import companion, companions
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.formats import require_known_format, write_lines
from bartgraphsumm.runtime.outputs import resumable
from bartgraphsumm.runtime.streams import is_stream

logger = logging.getLogger(__name__)


def shard_range(shard: str | None, count: int) -> range:
    """The clusters of shard `I/N`, with I from 0. Shards are consecutive, so `cat` merges them."""
    if shard is None:
        return range(count)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", shard)
    if not match or int(match[1]) >= int(match[2]):
        raise InputError(f"A shard is I/N with I from 0 to N-1, such as 0/4 or 3/4, not {shard!r}")
    index, shards = int(match[1]), int(match[2])
    return range(index * count // shards, (index + 1) * count // shards)


def write_resumably(output: Path | None, job: Callable[[], str], lines_from: Callable[[int], Iterable[str]]) -> None:
    """Write `lines_from(0)`, or go on from where a run of the same code with the same `job` fingerprint stopped.

    Lines gather in a hidden file beside the output, which is written as `write_lines` does only when all are there.
    """
    if output is None or is_stream(output):
        write_lines(output, lines_from(0))
        return
    require_known_format(output)
    target = output.resolve()
    partial = companion(target, f"{fingerprint([code_version(), job()])}.partial")
    with resumable(output, partial), partial.open("a+b") as file:
        _warn_of_other_jobs(target, partial)
        if done := keep_whole_lines(file):
            logger.info("%s: resuming after line %d", output, done)
        for line in lines_from(done):
            file.write(line.encode() + b"\n")
            file.flush()
        file.seek(0)
        write_lines(output, (line.decode().removesuffix("\n") for line in file))


def keep_whole_lines(file: BinaryIO) -> int:
    """Cut off a line that a kill left unfinished, and count the others."""
    file.seek(0)
    done = size = 0
    for raw in file:
        if raw.endswith(b"\n"):
            done, size = done + 1, size + len(raw)
    file.truncate(size)
    return done


def _warn_of_other_jobs(target: Path, partial: Path) -> None:
    """Name the unfinished lines of other jobs. They may have taken hours, so they are kept."""
    for other in companions(target, r"[0-9a-f]{12}\.partial"):
        if other != partial:
            logger.warning(
                "%s is an unfinished run with other settings, inputs or code; delete it if it is not wanted", other
            )
