"""Which columns of a table, or fields of a record, hold a cluster's documents, summary and id."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.sentences import ends_sentence

# In order of preference. A pattern may match several columns, such as doc1 and doc2.
_USUAL_DOCUMENTS = (
    "documents?",
    r"(?:document|doc|article|text)[ _-]?\d+",
    "articles?",
    "text",
    "content",
    "body",
    "(?:full|article|story|body|main)[ _-]?(?:text|body|content)",
    "story",
    r"source[ _-]?\d+",
    "sources?",
)
# These count only in a table that has none of the others.
_SPOKEN_DOCUMENTS = ("dialogue", "transcript")
_PLAINLY_DOCUMENTS = ("documents", "text", "content", "body")
_USUAL_SUMMARIES = ("summary", "target", "reference", "highlights", "abstract")
_OWN_FIELDS = ("id", "graph", "names", "layouts", "other_summaries", "screenplay")
_NEVER_DOCUMENTS = (*_USUAL_SUMMARIES, *_OWN_FIELDS, "title", "headline")
# A name, a date or an address has fewer words than a sentence, and a headline fewer than an unfinished text.
_FEWEST_WORDS_OF_SENTENCE = 3
_FEWEST_WORDS_OF_TEXT = 20
_LONGEST_LISTING = 200
# Where a renamed row has its question. The keys of its own columns have no capitals.
QUERY = "Query"


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. One that is left out is found by its usual name. Letter case does not matter.

    Attributes:
        documents: The columns that hold a cluster's documents. Left out: `documents`, `text`, `article` or the like.
        summary: The column that holds the reference. Left out: `summary`, `target`, `reference`, `highlights` or
            `abstract`.
        id: The column that names a cluster. Left out: `id`, or else the row's number.
    """

    documents: list[str] = field(default_factory=list)
    summary: str | None = None
    id: str | None = None

    def has_documents(self, names: Collection[str]) -> bool:
        """Whether a table with these column keys has the named columns of documents, or else a usual one."""
        if self.documents:
            return all(column_key(name) in names for name in self.documents)
        return bool(_usual_documents(names))

    def knows(self, name: str) -> bool:
        """Whether a name is one that the user gave, or is usual for a column."""
        key = column_key(name)
        named = [column_key(each) for each in (*self.documents, self.summary, self.id) if each]
        return key in named or key in _NEVER_DOCUMENTS or bool(_usual_documents([key]))

    def summary_in(self, names: Collection[str]) -> str | None:
        wanted = [column_key(self.summary)] if self.summary else _USUAL_SUMMARIES
        return next((name for name in wanted if name in names), None)

    def id_in(self, row: dict[str, Any]) -> Any:
        return row.get(column_key(self.id or "id"))

    def rename(self, row: dict[str, Any], where: str, prose: Collection[str]) -> dict[str, Any]:
        """The row with "summary", "id" and "documents", which lists the value of each of the documents' columns.

        `prose` is what `prose_columns` found in the table.
        """
        for name in (*self.documents, self.summary, self.id):
            if name and column_key(name) not in row:
                raise InputError(f"{where}: there is no column {name!r}, only {', '.join(row)}")
        summary_key = self.summary_in(row)
        document_keys = list(map(column_key, self.documents)) or self._find_documents(row, where, prose)
        return {
            **row,
            "documents": [_as_text(row[key], key, where) for key in document_keys],
            "summary": _as_text(_unboxed(row[summary_key]), summary_key, where) if summary_key else None,
            "id": _unboxed(self.id_in(row)),
        }

    def _find_documents(self, row: Collection[str], where: str, prose: Collection[str]) -> list[str]:
        """A usual name is not enough: "source" as often holds an outlet's name, and "article" a number."""
        taken = (*_NEVER_DOCUMENTS, self.summary_in(row), column_key(self.id or ""))
        names = [name for name in row if name not in taken]
        usual = _usual_documents(names)
        if not usual and len(prose) > max(1, len(row) / 2):
            raise InputError(
                f'{where}: no key names the documents. If this is a pandas Series, save it with orient="split"; '
                f"or else give a --document-column among: {shorten(', '.join(row), _LONGEST_LISTING)}"
            )
        if not usual:
            raise InputError(
                f'{where}: a record needs "documents" or "document", or a --document-column among: {", ".join(row)}'
            )
        with_prose = [group for group in usual if any(name in prose for name in group)]
        if len(with_prose) == 1 or ["documents"] in with_prose:
            return with_prose[0]
        if not with_prose and usual[0][0] in _PLAINLY_DOCUMENTS:
            return usual[0]
        rivals = with_prose or [usual[0], *([name] for name in names if name in prose)]
        if len(rivals) > 1:
            candidates = " or ".join(repr(name) for group in rivals for name in group)
            raise InputError(f"{where}: the documents may be in {candidates}; choose with --document-column")
        return usual[0]


@dataclass(frozen=True)
class ColumnsWithQuery(Columns):
    """Those of a corpus that has a question in each row. Only `summarize` reads one, so a config has no such key."""

    query: str = "query"

    def rename(self, row: dict[str, Any], where: str, prose: Collection[str]) -> dict[str, Any]:
        key = column_key(self.query)
        if key not in row:
            raise InputError(f"{where}: there is no column {self.query!r}, only {', '.join(row)}")
        query = _as_text(_unboxed(row[key]), key, where)
        if not isinstance(query, str | None):
            raise InputError(f"{where}: the column {self.query!r} must hold a question, as text")
        return super().rename(row, where, set(prose) - {key}) | {QUERY: query}


def prose_columns(rows: Sequence[dict[str, Any]]) -> set[str]:
    """The columns in which at least half of the filled cells hold running text."""
    columns = set()
    for name in {name for row in rows for name in row}:
        verdicts = [is_prose(row[name]) for row in rows if row.get(name)]
        if verdicts and 2 * sum(verdicts) >= len(verdicts):
            columns.add(name)
    return columns


def column_key(name: str) -> str:
    """A column's name as it is compared, and as rows have it for a key."""
    return name.strip().lower()


def by_column_key(fields: dict[str, Any]) -> dict[str, Any]:
    return {column_key(name): value for name, value in fields.items()}


def _unboxed(cell: object) -> object:
    """R's jsonlite writes a single value as a list of one."""
    return cell[0] if isinstance(cell, list) and len(cell) == 1 else cell


def _as_text(cell: object, name: str, where: str) -> object:
    """The cell of a document or a summary. R writes a missing one as NA."""
    if any(isinstance(item, bytes) for item in (cell if isinstance(cell, list) else [cell])):
        raise InputError(f"{where}: the column {name!r} holds bytes that are not UTF-8 text; save it as UTF-8")
    return "" if cell == "NA" else cell


def text_of_item(item: object) -> object:
    """An item in a list of documents may be an object, as in the output of `annotate` or of a news service."""
    if not isinstance(item, dict):
        return item
    fields = by_column_key(item)
    texts = (fields[name] for group in _usual_documents(fields) for name in group if isinstance(fields[name], str))
    return max(texts, key=len, default=None)


def _usual_documents(names: Collection[str]) -> list[list[str]]:
    groups = ([name for name in names if re.fullmatch(usual, name)] for usual in _USUAL_DOCUMENTS)
    return [group for group in groups if group] or [[name] for name in _SPOKEN_DOCUMENTS if name in names]


def is_prose(value: object) -> bool:
    texts = map(text_of_item, value) if isinstance(value, list) else [value]
    for text in texts:
        if isinstance(text, str):
            words = len(text.split(maxsplit=_FEWEST_WORDS_OF_TEXT))
            if words >= _FEWEST_WORDS_OF_TEXT or (words >= _FEWEST_WORDS_OF_SENTENCE and ends_sentence(text)):
                return True
    return False
