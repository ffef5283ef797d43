"""Summaries, references and sources from files, checked to line up."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.corpus.corpora import Corpus, is_corpus, read_summaries
from bartgraphsumm.corpus.duc_references import read_references
from bartgraphsumm.corpus.records import is_json_lines, read_records
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.errors import InputError


@dataclass(frozen=True)
class Column:
    """The texts of each example in one file or folder, and their ids where it has any."""

    path: Path
    texts: list[tuple[str, ...]]
    ids: list[str] | None = None

    def lined_up_with(self, other: "Column") -> list[tuple[str, ...]]:
        if self.ids and other.ids and len(set(self.ids)) == len(self.ids):
            by_id = dict(zip(self.ids, self.texts, strict=True))
            if sorted(by_id) == sorted(other.ids):
                return [by_id[name] for name in other.ids]
            if len(self.ids) == len(other.ids) and by_id.keys() & other.ids:
                missing = next((name for name in other.ids if name not in by_id), other.ids[0])
                raise InputError(f"{self.path} and {other.path} have different ids, such as {missing}")
        # Blank lines at the end are no examples, unless the other file has as many.
        count = len(other.texts)
        if len(self.texts) < count or any(any(texts) for texts in self.texts[count:]):
            raise InputError(
                f"{other.path} has {count} examples but {self.path} has {len(self.texts)}; they must be aligned"
            )
        return self.texts[:count]


def read_column(path: Path, columns: Columns | None = None) -> Column:
    if path.is_dir() and (topics := read_references(path)):
        return Column(path, list(topics.values()), list(topics))
    if path.is_dir() or (is_corpus(path) and _holds_clusters(path)):
        clusters = list(Corpus([path], columns or Columns()).clusters(warns=False))
        if lacking := [cluster.id for cluster in clusters if cluster.summary is None]:
            raise InputError(f"{path}: cluster {lacking[0]} has no summary")
        texts = [(cluster.summary or "", *cluster.other_summaries) for cluster in clusters]
        return Column(path, texts, [cluster.id.lower() for cluster in clusters])
    ids = (
        [str(record["id"]).lower() for _, record in read_records(path) if "id" in record] if is_json_lines(path) else []
    )
    summaries = read_summaries(path)
    return Column(path, [(summary,) for summary in summaries], ids if len(ids) == len(summaries) else None)


def line_up(systems: Sequence[Column], references: Sequence[Column]) -> tuple[Column, list[list[str]], list[list[str]]]:
    """The column that sets the order, each system's summaries, and each example's references."""
    first = systems[0]
    count = min(len(column.texts) for column in (*systems, *references))
    if not any(any(texts) for texts in first.texts[count:]):
        first = Column(first.path, first.texts[:count], first.ids and first.ids[:count])
    hypotheses = [[texts[0] for texts in column.lined_up_with(first)] for column in systems]
    return first, hypotheses, references_for(first, references)


def references_for(order: Column, references: Sequence[Column]) -> list[list[str]]:
    """Each example's references, from all the files. A blank one says that this example has one fewer."""
    rows = zip(*(column.lined_up_with(order) for column in references), strict=True)
    groups = [[text for texts in row for text in texts] for row in rows]
    return [[text for text in group if text] or group[:1] for group in groups]


def _holds_clusters(path: Path) -> bool:
    first = next(read_records(path), ("", {"summary": ""}))[1] if is_json_lines(path) else {}
    return "summary" not in first or bool(Columns().documents_in(list(first)))
