"""The shape of a reader of corpora: what it is given, and what it returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.records import Record, record_cluster
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.files import read_lines, suffix_of


class Row(NamedTuple):
    """A cluster, and its place for messages, such as `val.jsonl:12`."""

    where: str
    cluster: Cluster


def count_lines(path: Path) -> int:
    return sum(1 for _ in read_lines(path))


@dataclass(frozen=True)
class CorpusReader:
    """One format.

    suffixes: what its files' names end in, before any .gz.
    read: streams a file's rows, given the user's columns and a number for each row, which stands in for a missing id.
    rough_count: about how many rows a file has, without parsing them.
    allows_more_suffixes: whether others may follow the format's own, as in Multi-News's `test.src.cleaned`.
    """

    suffixes: tuple[str, ...]
    read: Callable[[Path, Columns, Iterator[int]], Iterator[Row]]
    rough_count: Callable[[Path], int] = count_lines
    allows_more_suffixes: bool = False

    def recognizes(self, path: Path) -> bool:
        if self.allows_more_suffixes:
            return any(suffix.lower() in self.suffixes for suffix in path.suffixes)
        return suffix_of(path) in self.suffixes


def rows_of(records: Iterable[Record], columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    """The clusters of any format that has named fields."""
    for where, fields in records:
        yield Row(where, record_cluster(columns.rename(fields, where), where, next(numbers)))
