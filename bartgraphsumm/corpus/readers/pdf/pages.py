"""Text and drawings with their places on a page. Places are in points, from the left and from the top."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from bartgraphsumm_english.blocks import Block, Role

USUAL_SIZE = 10
WHITE = 0.99
# In font sizes: how far the middle of a small letter is above its baseline.
MIDDLE_HEIGHT = 0.3
# In font sizes: how far the baselines within one line may differ, as that of a footnote's mark does.
_SAME_LINE = 0.55
# In font sizes: how far the second drawing of a bold or shadowed text may be from the first.
_SHADOW = 0.2


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def meets(self, other: "Area") -> bool:
        is_beside = other.right < self.left or self.right < other.left
        return not is_beside and other.top <= self.bottom and self.top <= other.bottom

    def grown(self, margin: float) -> "Area":
        return Area(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlap(self, other: "Area") -> "Area":
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def union(self, other: "Area") -> "Area":
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class View(NamedTuple):
    """A page's box in the PDF's own terms, held so that text written at `turns` quarter turns is upright."""

    box: Sequence[float]
    turns: int

    @property
    def area(self) -> Area:
        return self.area_of(*self.box)

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return ((x - left, top - y), (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))[self.turns]

    def area_of(self, left: float, bottom: float, right: float, top: float) -> Area:
        (x, y), (far_x, far_y) = self.point(left, bottom), self.point(right, top)
        return Area(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y))


class Shape(NamedTuple):
    """Something drawn. It lies over what has a lower `layer`. `lightness` runs from black at 0 to white at 1."""

    area: Area
    layer: int = 0
    lightness: float = math.nan
    is_filled: bool = True
    is_stroked: bool = False
    is_closed: bool = False
    is_picture: bool = False

    @property
    def is_ground(self) -> bool:
        """Whether white text would show on it. A picture or a gradient has no one lightness."""
        return self.is_filled and (self.lightness < WHITE or math.isnan(self.lightness))


@dataclass(frozen=True)
class Piece:
    """Words on one line with no wide gap between them. The same words at the same place of two pages are equal.

    `text` is all that is seen. It parts into what is `kept` and what is `struck` out, and may open with a bold
    `heading`. A piece that `is_row` has all the cells of a table's row. `drawn` is its place in the order of drawing,
    which is mostly that of reading.
    """

    text: str
    kept: str
    page: int = field(compare=False)
    left: float
    right: float
    baseline: float
    size: float
    struck: str = ""
    is_pale: bool = False
    is_bold: bool = False
    heading: str = ""
    is_row: bool = False
    drawn: range = field(default=range(0), compare=False)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline - MIDDLE_HEIGHT * self.size

    def is_drawn_after(self, other: "Piece") -> bool:
        """Whether this is the very next thing that is written."""
        return self.drawn.start == other.drawn.stop


# The pieces of one line, from left to right.
Row = list[Piece]


@dataclass(frozen=True)
class Page:
    """`asides` are the texts that were taken from its `pieces`. `is_scan` says that it has a picture and no text."""

    number: int
    label: str
    area: Area
    pieces: list[Piece] = field(default_factory=list)
    asides: list[Block] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    level_rules: list[Area] = field(default_factory=list)
    upright_rules: list[Area] = field(default_factory=list)
    is_scan: bool = False

    @property
    def height(self) -> float:
        return max(self.area.height, 1)

    def block(self, role: Role, text: str, reason: str = "") -> Block:
        return Block(role, text, page=self.number, page_label=self.label, reason=reason)

    def less(self, pieces: Iterable[Piece]) -> "Page":
        gone = set(pieces)
        return replace(self, pieces=[piece for piece in self.pieces if piece not in gone])

    def without(self, pieces: Iterable[Piece], reason: str) -> "Page":
        """The page with these pieces set aside, as a notice for each line."""
        gone = set(pieces)
        rows = rows_of(piece for piece in self.pieces if piece in gone)
        notices = [self.block(Role.NOTICE, joined(row).text, reason) for row in rows]
        return replace(self.less(gone), asides=self.asides + notices)


def rows_of(pieces: Iterable[Piece]) -> list[Row]:
    """The pieces that share a baseline, from the top down and from left to right, each once."""
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=attrgetter("baseline")):
        if rows and is_one_line(piece.baseline - rows[-1][0].baseline, piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [_without_doubles(row) for row in rows]


def is_one_line(step: float, *sizes: float) -> bool:
    """Whether text in these sizes, with baselines a step apart, stands on one line."""
    return abs(step) < _SAME_LINE * min(max(sizes), 2 * min(sizes))


def joined(row: Sequence[Piece], separator: str = " ") -> Piece:
    if len(row) == 1:
        return row[0]
    return replace(
        max(row, key=lambda piece: len(piece.text)),
        text=separator.join(piece.text for piece in row),
        kept=separator.join(piece.kept for piece in row if piece.kept or separator.strip()).strip(),
        struck=" ".join(piece.struck for piece in row if piece.struck),
        left=min(piece.left for piece in row),
        right=max(piece.right for piece in row),
        is_bold=all(piece.is_bold for piece in row if len(piece.text) > 1),
        heading=_heading_before_gap(row) or row[0].heading,
        drawn=range(min(piece.drawn.start for piece in row), max(piece.drawn.stop for piece in row)),
    )


def _heading_before_gap(row: Sequence[Piece]) -> str:
    """The bold pieces that open a line, if the gap after them is more than a stretched space."""
    bold = list(takewhile(attrgetter("is_bold"), row))
    if not 0 < len(bold) < len(row):
        return ""
    gaps = [following.left - piece.right for piece, following in pairwise(row)]
    is_set_off = gaps.pop(len(bold) - 1) > max(gaps, default=0) + 1
    return " ".join(piece.text for piece in bold) if is_set_off else ""


def body_size(pages: Sequence[Page]) -> float:
    """The font size of most of the text."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for piece in page.pieces:
            sizes[piece.size] += len(piece.text)
    return max(sizes, key=sizes.__getitem__, default=USUAL_SIZE)


def _without_doubles(row: Iterable[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in sorted(row, key=attrgetter("left")):
        if kept and _covers(piece, kept[-1]):
            kept[-1] = piece
        elif not (kept and _covers(kept[-1], piece)):
            kept.append(piece)
    return kept


def _covers(piece: Piece, other: Piece) -> bool:
    slack = _SHADOW * piece.size
    return piece.left - slack <= other.left and other.right <= piece.right + slack and other.text in piece.text
