"""The order in which a page is read: a column to its end, and then the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bartgraphsumm.corpus.readers.pdf.pages import Piece, joined, rows_of

# A column's lines are longer than a table's cells or a list's labels.
_FEWEST_CHARACTERS = 16
_EDGES_TO_TRY = 8
# In points: how far a letter may stand out to the left of its column.
_OVERHANG = 3
# Two lines beside two, or one beside four.
_LEAST_EVIDENCE = 4


def in_reading_order(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The lines of each column, and of each stretch above, between or below columns."""
    rows = rows_of(pieces)
    edges = Counter(round(piece.left) for piece in pieces if _is_long(piece))
    gutters = sorted(edge - _OVERHANG for edge, _ in edges.most_common(_EDGES_TO_TRY))
    gutter = max(gutters, key=lambda place: sum(_evidence(band, place) for band in _bands(rows, place)), default=0)
    for has_columns, bands in groupby(_bands(rows, gutter), key=lambda band: bool(_evidence(band, gutter))):
        stretch = [row for band in bands for row in band]
        if has_columns:
            yield from in_reading_order([piece for row in stretch for piece in row if piece.left < gutter])
            yield from in_reading_order([piece for row in stretch for piece in row if piece.left >= gutter])
        else:
            yield list(map(joined, stretch))


def _bands(rows: Sequence[list[Piece]], gutter: float) -> list[list[list[Piece]]]:
    """Runs of rows that leave the gutter free, and runs that cross it, by turns."""
    return [list(band) for _, band in groupby(rows, key=lambda row: _crosses(row, gutter))]


def _crosses(row: Sequence[Piece], gutter: float) -> bool:
    return any(piece.left < gutter < piece.right for piece in row)


def _evidence(band: Sequence[list[Piece]], gutter: float) -> int:
    """How many long lines stand on each side of the gutter, multiplied, or 0 if they are too few for columns."""
    long = [piece for row in band for piece in row if _is_long(piece)]
    left = [piece.baseline for piece in long if piece.left < gutter]
    if len(left) <= 1 or _crosses(band[0], gutter):
        return 0
    # An address at the right of a letter's head stands above the text, and not beside it.
    top, bottom = left[0], left[-1]
    beside = sum(piece.left >= gutter and top - piece.size < piece.baseline < bottom + piece.size for piece in long)
    evidence = len(left) * beside
    return evidence if evidence >= _LEAST_EVIDENCE else 0


def _is_long(piece: Piece) -> bool:
    return len(piece.text) >= _FEWEST_CHARACTERS
