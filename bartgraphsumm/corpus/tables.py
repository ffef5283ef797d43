"""Which columns of a table, or fields of a record, hold a cluster's documents, summary and id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bartgraphsumm.runtime.errors import InputError

# In order of preference. A pattern may match several columns, such as doc1 and doc2.
_USUAL_DOCUMENTS = (
    r"documents?",
    r"(?:document|doc|article|text|source)[ _-]?\d+",
    "articles?",
    "text",
    "sources?",
    "content",
)
_USUAL_SUMMARIES = ("summary", "target", "reference", "highlights", "abstract")


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. One that is left out is found by its usual name. Letter case does not matter."""

    documents: list[str] = field(default_factory=list)
    summary: str | None = None
    id: str | None = None

    def documents_in(self, names: Sequence[str]) -> list[str]:
        """Those of a table's column keys that hold documents. The list is empty if a named column is missing."""
        if self.documents:
            wanted = [column_key(name) for name in self.documents]
            return wanted if set(wanted) <= set(names) else []
        for usual in _USUAL_DOCUMENTS:
            matching = [name for name in names if re.fullmatch(usual, name)]
            if matching:
                return matching
        return []

    def rename(self, row: dict[str, Any], where: str) -> dict[str, Any]:
        """The row with "summary", "id" and "documents", which lists the value of each of the documents' columns."""
        for name in (*self.documents, self.summary, self.id):
            if name and column_key(name) not in row:
                raise InputError(f"{where}: there is no column {name!r}, only {', '.join(row)}")
        document_keys = self.documents_in(list(row))
        if not document_keys:
            raise InputError(
                f'{where}: a record needs "documents" or "document", or a --document-column among: {", ".join(row)}'
            )
        summary_key = self._summary_in(row)
        return {
            **row,
            "documents": [row[key] for key in document_keys],
            "summary": row[summary_key] if summary_key else None,
            "id": row.get(column_key(self.id or "id")),
        }

    def _summary_in(self, row: dict[str, Any]) -> str | None:
        if self.summary:
            return column_key(self.summary)
        return next((name for name in _USUAL_SUMMARIES if name in row), None)


def column_key(name: str) -> str:
    """A column's name as it is compared, and as rows have it for a key."""
    return name.strip().lower()
