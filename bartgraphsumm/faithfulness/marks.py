"""Words of a summary's sentence that give cause for doubt."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """Characters `start` to `end` of a sentence, which the sources do not back.

    Attributes:
        kind: `name`, `number` or `attribution` for one that no source has; `spelling` for a name that the source
            writes otherwise; `quantity` for a number that counts something else there; `quotation`; `speaker`;
            `allegation` for a charge told as a fact; or `claim` for a part of the sentence that does not follow.
        reason: The same for a reader, in one sentence.
    """

    kind: str
    start: int
    end: int
    reason: str


def without_overlaps(marks: Iterable[Mark]) -> list[Mark]:
    """In the sentence's order. Of two that overlap, the one given first stays."""
    kept: list[Mark] = []
    for mark in marks:
        if not any(mark.start < other.end and other.start < mark.end for other in kept):
            kept.append(mark)
    return sorted(kept, key=lambda mark: mark.start)
