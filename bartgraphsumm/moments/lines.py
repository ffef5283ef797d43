"""A film, a meeting or a report as the selector of moments sees it: one sentence after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum


class Genre(Enum):
    FILM = "film"
    MEETING = "meeting"
    REPORT = "report"

    @property
    def roles(self) -> dict[str, float]:
        """What a line can be to an outline, and how much it is then worth. Most lines have no role."""
        return _ROLES[self]


_ROLES = {
    Genre.FILM: {"turn": 2.0, "beat": 1.0, "fact": 0.4},
    Genre.MEETING: {"decision": 1.5, "task": 1.0, "point": 0.6, "reversed": 0.0},
    Genre.REPORT: {"purpose": 1.0, "finding": 1.2, "recommendation": 1.0, "detail": 0.3},
}


@dataclass(frozen=True)
class Line:
    """A sentence.

    Attributes:
        turn: The number of its speech or paragraph.
        part: The number of its scene or section.
        heading: That of its section.
    """

    text: str
    speaker: str = ""
    turn: int = 0
    part: int = 0
    heading: str = ""


@dataclass(frozen=True)
class Lines:
    """`people` are the names of those who take part, the most important first."""

    genre: Genre
    lines: Sequence[Line]
    people: Sequence[str] = ()
