"""One split of a corpus, with its aligned files."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster, summary_text
from bartgraphsumm.corpus.corpora import Corpus, has_records
from bartgraphsumm.corpus.duc import read_references
from bartgraphsumm.corpus.folders import count_files
from bartgraphsumm.corpus.scriptbase import Film, films_in
from bartgraphsumm.corpus.tables import Columns, parquet_row_count
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_lines, suffix_of
from graph_construction import GraphError
from graph_construction.linear import split_linear

logger = logging.getLogger(__name__)

# The keys are fairseq's default subset names.
SPLIT_NAMES = {"train": ("train",), "valid": ("val", "valid", "validation", "dev"), "test": ("test",)}


@dataclass(frozen=True)
class Split:
    """`sources` is one file or folder, or a table's shards. `target` is a file of lines, or DUC's references."""

    sources: tuple[Path, ...]
    target: Path | None = None
    graph: Path | None = None
    columns: Columns = field(default_factory=Columns)

    @property
    def source(self) -> Path:
        """What a message names."""
        return self.sources[0]

    @property
    def files(self) -> list[Path]:
        return [path for path in (*self.sources, self.target, self.graph) if path]

    @property
    def is_lines(self) -> bool:
        return self.source.is_file() and not has_records(self.source)

    def count(self) -> int:
        """The number of clusters, after a check that every file has a line for each."""
        count = sum(1 for _ in read_lines(self.source)) if self.is_lines else self._corpus.count()
        for path in (path for path in (self.target, self.graph) if path and path.is_file()):
            lines = [bool(line.strip()) for line in read_lines(path)]
            if len(lines) < count or any(lines[count:]):
                raise InputError(f"{self.source} has {count} lines but {path} has {len(lines)}; they must be aligned")
        return count

    def rough_count(self) -> int:
        """In seconds for the largest corpora: of those that are slow to parse, the rows or files are counted."""
        if self.source.is_dir():
            return len(films_in(self.source)) or count_files(self.source)
        if suffix_of(self.source) == ".parquet":
            return sum(map(parquet_row_count, self.sources))
        return self.count() if self.is_lines else sum(1 for path in self.sources for _ in read_lines(path))

    def has_summaries(self) -> bool:
        return bool(self.target) or next(self._corpus.clusters(warns=False)).summary is not None

    def clusters(self) -> Iterator[Cluster]:
        if self.target or self.graph:
            self.count()
        targets = read_lines(self.target) if self.target and self.target.is_file() else None
        topics = read_references(self.target) if self.target and self.target.is_dir() else None
        graphs = _read_graphs(self.graph) if self.graph else None
        for cluster in self._corpus:
            if topics is not None:
                if not (references := topics.get(cluster.id.lower())):
                    raise InputError(f"{self.target} has no reference for the topic {cluster.id}")
                cluster = replace(cluster, summary=references[0], other_summaries=references[1:])
            summary = summary_text(next(targets)) if targets else cluster.summary
            yield replace(cluster, summary=summary, graph=next(graphs) if graphs else None)

    @property
    def _corpus(self) -> Corpus:
        return Corpus(self.sources, self.columns, are_shards=True)


class FilmSplit(Split):
    """`sources` are films of ScriptBase, of which some lack a plot or a script."""

    @classmethod
    def of(cls, films: Sequence[Film]) -> "FilmSplit":
        return cls(tuple(film.path for film in films))

    @property
    def source(self) -> Path:
        return self.sources[0].parent

    @property
    def files(self) -> list[Path]:
        return [file for path in self.sources for file in Film(path).files]

    def count(self) -> int:
        return sum(not _lack_of(Film(path).read()) for path in self.sources)

    def rough_count(self) -> int:
        return len(self.sources)

    def has_summaries(self) -> bool:
        return any(not _lack_of(Film(path).read()) for path in self.sources)

    def clusters(self) -> Iterator[Cluster]:
        for path in self.sources:
            cluster = Film(path).read()
            if lack := _lack_of(cluster):
                logger.warning("%s has no %s, and is left out", path, lack)
            else:
                yield cluster


def _lack_of(film: Cluster) -> str | None:
    if film.is_empty:
        return "script"
    return None if film.summary else "plot"


def _read_graphs(path: Path) -> Iterator[str]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            split_linear(line)
        except GraphError as error:
            raise InputError(f"{path}:{number}: {error}") from None
        yield line
