"""The small file jobs between one stage's command and the next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from bartgraphsumm.corpus.clusters import summary_text
from bartgraphsumm.corpus.copying import write_records
from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.corpus.generation_logs import summaries_in_log
from bartgraphsumm.corpus.splits import Split
from bartgraphsumm.runtime.files import read_lines
from bartgraphsumm.runtime.fingerprints import fingerprint, stamps_of
from bartgraphsumm.runtime.outputs import open_output


def content_of(*paths: Path) -> str:
    """A fingerprint of what these files and folders hold. They are read again only if a stamp changes."""
    return _remembered_fingerprint(paths, tuple(map(stamps_of, paths)))


@cache
def _remembered_fingerprint(paths: tuple[Path, ...], stamps: object) -> str:
    # The rows of a sweep share a corpus, which may be gigabytes.
    return fingerprint(None, paths)


def copy_split(split: Split, limit: int | None, output: Path) -> None:
    """Write a split as JSON Lines, the one form that later stages read, with any graphs beside it."""
    # Not inside the records, where `prepare` would find them also for a recipe that builds its own.
    write_records(replace(split, graph=None), output, limit)
    if split.graph:
        with open_output(output.with_suffix(".graph")) as graphs:
            graphs.writelines(f"{cluster.graph}\n" for cluster in islice(split.clusters(), limit))


def link_into(folder: Path, files: Iterable[Path]) -> None:
    """Relative links from a folder inside one stage to files of others, so that a run's folder can move."""
    folder.mkdir(exist_ok=True)
    for file in files:
        (folder / file.name).unlink(missing_ok=True)
        (folder / file.name).symlink_to(Path("..", "..", file.parent.name, file.name))


def merge_summaries(parts: Iterable[Path], output: Path) -> None:
    with open_output(output) as stream:
        for part in parts:
            # A shard that got no cluster leaves an empty file.
            if part.stat().st_size > 0:
                stream.writelines(line + "\n" for line in read_summaries(part))


def merge_generation_logs(logs: Sequence[Path], output: Path) -> None:
    """Write the summaries of all logs in order. fairseq's shards take batches in turn, so no log has them all."""
    summaries = summaries_in_log([line for log in logs for line in read_lines(log)], logs[0])
    with open_output(output) as stream:
        stream.writelines(summary_text(summary) + "\n" for summary in summaries or ())
