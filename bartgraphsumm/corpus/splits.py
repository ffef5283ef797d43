"""A data folder's train, validation and test splits, with their aligned files."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster, summary_text
from bartgraphsumm.corpus.duc import read_references
from bartgraphsumm.corpus.readers import SOURCE_SUFFIXES, TARGET_SUFFIXES, Corpus, has_records
from bartgraphsumm.corpus.records import JSON_LINES_SUFFIXES
from bartgraphsumm.corpus.tables import TABLE_SUFFIXES, Columns
from bartgraphsumm.errors import InputError
from bartgraphsumm.files import read_lines
from graph_construction import GraphError
from graph_construction.linear import split_linear

# The keys are fairseq's default subset names.
SPLIT_NAMES = {"train": ("train",), "valid": ("val", "valid", "validation", "dev"), "test": ("test",)}


@dataclass(frozen=True)
class Split:
    """`target` is a file of lines, or a folder of DUC's references."""

    source: Path
    target: Path | None = None
    graph: Path | None = None
    columns: Columns = field(default_factory=Columns)

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.source, self.target, self.graph) if path]

    def count(self) -> int:
        """The number of clusters, after a check that every file has a line for each."""
        is_lines = self.source.is_file() and not has_records(self.source)
        count = sum(1 for _ in read_lines(self.source)) if is_lines else Corpus([self.source], self.columns).count()
        for path in filter(Path.is_file, self.files[1:]):
            lines = [bool(line.strip()) for line in read_lines(path)]
            if len(lines) < count or any(lines[count:]):
                raise InputError(f"{self.source} has {count} lines but {path} has {len(lines)}; they must be aligned")
        return count

    def clusters(self) -> Iterator[Cluster]:
        if self.target or self.graph:
            self.count()
        targets = read_lines(self.target) if self.target and self.target.is_file() else None
        topics = read_references(self.target) if self.target and self.target.is_dir() else None
        graphs = _read_graphs(self.graph) if self.graph else None
        for cluster in Corpus([self.source], self.columns):
            if topics is not None:
                if not (references := topics.get(cluster.id.lower())):
                    raise InputError(f"{self.target} has no reference for the topic {cluster.id}")
                cluster = replace(cluster, summary=references[0], other_summaries=references[1:])
            summary = summary_text(next(targets)) if targets else cluster.summary
            yield replace(cluster, summary=summary, graph=next(graphs) if graphs else None)


def find_splits(folder: Path, columns: Columns | None = None) -> dict[str, Split]:
    """The splits that a folder has, by fairseq's name for them."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; give the folder that holds train.source and train.target")
    splits = {}
    for split, names in SPLIT_NAMES.items():
        if source := _find(folder, names, (*SOURCE_SUFFIXES, *JSON_LINES_SUFFIXES, *TABLE_SUFFIXES, "")):
            target, graph = _find(folder, names, TARGET_SUFFIXES), _find(folder, names, (".graph",))
            splits[split] = Split(source, target, graph, columns or Columns())
    if not splits:
        raise InputError(f"{folder} has no train, val or test split, such as train.source or train.jsonl")
    return splits


def _find(folder: Path, names: tuple[str, ...], suffixes: tuple[str, ...]) -> Path | None:
    wanted = {name + middle + suffix for name in names for middle in ("", ".txt") for suffix in suffixes}
    found = sorted(path for path in folder.iterdir() if _is_wanted(path, wanted))
    if len(found) > 1:
        raise InputError(f"{folder} has both {found[0].name} and {found[1].name}; keep one of them")
    return found[0] if found else None


def _is_wanted(path: Path, wanted: set[str]) -> bool:
    return path.name.lower().removesuffix(".gz") in wanted and (
        path.is_dir() or path.suffix.lower() not in ("", ".txt")
    )


def _read_graphs(path: Path) -> Iterator[str]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            split_linear(line)
        except GraphError as error:
            raise InputError(f"{path}:{number}: {error}") from None
        yield line
