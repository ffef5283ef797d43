"""The unit of work: documents about one story."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cluster:
    """`summary` is the reference, and `graph` a linearized graph that came with the corpus, if there is one."""

    id: str
    documents: tuple[str, ...]
    summary: str | None = None
    graph: str | None = None
    other_summaries: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        record = {"id": self.id, "documents": list(self.documents), "summary": self.summary}
        return record | ({"other_summaries": list(self.other_summaries)} if self.other_summaries else {})

    @property
    def is_empty(self) -> bool:
        return not any(document.strip() for document in self.documents)
