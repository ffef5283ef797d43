"""Places in a cluster's documents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """Offsets into a document, whose number counts from 0."""

    document: int
    start: int
    end: int

    def overlaps(self, other: "Place") -> bool:
        return self.document == other.document and self.start < other.end and other.start < self.end
