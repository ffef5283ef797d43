"""Words of a summary's sentence that give cause for doubt."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bartgraphsumm.faithfulness.copies import Copy


@dataclass(frozen=True)
class Mark:
    """Characters `start` to `end` of a sentence, which the sources do not back.

    Attributes:
        kind: `name`, `number`, `quotation` or `attribution` for one that no source has; `spelling` for a name that the
            source writes otherwise; or `allegation` for the verb of a charge told as a fact.
        reason: The same for a reader, in one sentence.
    """

    kind: str
    start: int
    end: int
    reason: str


@dataclass(frozen=True)
class Hint:
    """A doubt from a rule that is wrong too often to settle a verdict or to be shown as a reason.

    Attributes:
        kind: `quantity` for a number that counts something else in the source; `count` for a small one that it lacks;
            `alias` for a name that it lacks but may have in other words; `unspoken` for quoted words that nobody says
            there; `speaker`; or `allegation` for what may be a charge.
    """

    kind: str


Part = TypeVar("Part", Mark, Copy)


def without_overlaps(parts: Iterable[Part]) -> list[Part]:
    """In the sentence's order. Of two that overlap, the one given first stays."""
    kept: list[Part] = []
    for part in parts:
        if not any(part.start < other.end and other.start < part.end for other in kept):
            kept.append(part)
    return sorted(kept, key=lambda part: part.start)
