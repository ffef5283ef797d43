"""The order in which a page is read: a column to its end, and then the next."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from bartgraphsumm.corpus.readers.pdf.cells import (
    DEEPEST_INDENT,
    is_close,
    is_figure,
    is_long,
    is_mid_sentence,
    with_justified_lines,
)
from bartgraphsumm.corpus.readers.pdf.pages import Area, Page, Piece, Row, joined, rows_of
from bartgraphsumm.corpus.readers.pdf.tables import lines_of
from bartgraphsumm_english.sentences import ends_sentence

_EDGES_TO_TRY = 12
# In font sizes: how far a quotation mark or an overlong word may stand out across the edge of a column.
_OVERHANG = 1.5
# In points: how far a rule that parts bands runs on at each side of an edge.
_REACH_OF_RULE = 40
# Two lines beside two, or one beside four.
_LEAST_EVIDENCE = 4
# Within this many font sizes of the margin, the gaps in a few lines may happen to line up.
_WIDTH_OF_SURE_COLUMN = 13
_LEAST_EVIDENCE_IF_NARROW = 9
_FEWEST_LINES_OF_PROSE = 4
# In a table, this share of the lines have cells on exactly one baseline. In prose, this share run on or end a sentence.
_LEAST_LEVEL_SHARE = 0.8
_LEAST_PROSE_SHARE = 0.3
# Columns that are drawn one after the other have more of their lines drawn before one above them.
_LEAST_SHARE_OUT_OF_LINE = 0.1
# So many short bands, one right under another, are the rows of a table with wrapped cells.
_FEWEST_ROWS = 3
_MOST_LINES_OF_CELL = 15


class _Band(NamedTuple):
    """Rows that follow each other. `evidence` is 0 unless they are set in columns."""

    rows: list[Row]
    evidence: int


def columns_of(page: Page) -> list[list[Piece]]:
    """The lines of each column, and of each stretch above, between or below columns, in the order of reading."""
    columns: list[list[Piece]] = []
    for column in _parts(with_justified_lines(page.pieces), page.level_rules):
        # A text that has passed a box at its side goes on at its full width.
        if len(columns) > 1 and _is_next_line(columns[-2][-1], column[0]):
            columns[-2] += column
        else:
            columns.append(column)
    return columns


def _is_next_line(line: Piece, lower: Piece) -> bool:
    is_under = line.baseline < lower.baseline and is_close(line, lower) and abs(line.left - lower.left) < line.size
    return is_under and lower.is_drawn_after(line)


def _parts(pieces: Sequence[Piece], rules: Sequence[Area]) -> Iterator[list[Piece]]:
    """The pieces, cut at the likeliest edge of a column, and each part cut again. `rules` are the level ones."""
    rows = rows_of(pieces)
    counts = Counter(round(piece.left) for piece in pieces if is_long(piece))
    # A last column may have one short line, and a table beside a text has short cells.
    counts.update(round(cell.left) for row in rows for line, cell in pairwise(row) if _may_start_column(cell, line))
    # Of two edges that do equally well, the one at which more lines start comes first.
    layouts = {edge: _bands(rows, edge, rules) for edge, _ in counts.most_common(_EDGES_TO_TRY)}
    edge = max(layouts, key=lambda edge: sum(band.evidence for band in layouts[edge]), default=0)
    if not any(band.evidence for band in layouts.get(edge, ())):
        yield from filter(None, [lines_of(rows)])
        return
    for has_columns, bands in groupby(layouts[edge], key=lambda band: bool(band.evidence)):
        if has_columns:
            parts = [side for band in bands for side in _sides(band.rows, edge)]
        else:
            parts = [[piece for band in bands for row in band.rows for piece in row]]
        for part in parts:
            yield from _parts(part, rules)


def _may_start_column(piece: Piece, before: Piece) -> bool:
    return not is_long(piece) and is_long(before) and (is_mid_sentence(before) or not piece.is_drawn_after(before))


def _bands(rows: Sequence[Row], edge: float, rules: Sequence[Area]) -> list[_Band]:
    """The page cut wherever a line or a rule runs across the left edge of a supposed column."""
    across = [rule.top for rule in rules if rule.left < edge - _REACH_OF_RULE and edge + _REACH_OF_RULE < rule.right]
    neighbours = zip([[], *rows], rows, [*rows[1:], []], strict=False)
    crossing = [_crosses(row, edge, above + below) for above, row, below in neighbours]
    bands = []
    for crosses, group in groupby(zip(crossing, rows, strict=True), key=itemgetter(0)):
        run = [row for _, row in group]
        if crosses:
            bands.append(_Band(run, 0))
            continue
        ruled_off = groupby(run, key=lambda row: bisect(across, row[0].baseline))
        parts = [part for _, strip in ruled_off for part in _drawn_apart(list(strip))]
        for may_be_rows, alike in groupby(parts, key=lambda part: _may_be_row(part, edge)):
            stack = list(alike)
            is_table = may_be_rows and len(stack) >= _FEWEST_ROWS
            bands += [_Band(part, 0 if is_table else _evidence(part, edge)) for part in stack]
    return bands


def _drawn_apart(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows, cut at each gap where all that is above was drawn before all that is below.

    So a title, a heading or a table is parted from the columns that it touches. Where the columns are drawn a line of
    each at a time, the order says nothing, and only a title is parted from them.
    """
    spans = [joined(row).drawn for row in rows]
    stops = list(accumulate((span.stop for span in spans), max))
    starts = list(accumulate((span.start for span in reversed(spans)), min))[::-1]
    cuts = [number for number in range(1, len(rows)) if stops[number - 1] <= starts[number]]
    if len(rows) - len(cuts) <= _LEAST_SHARE_OUT_OF_LINE * len(rows) + 1:
        has_title = len(rows) > 1 and len(rows[0]) == 1 and rows[0][0].size > rows[1][0].size
        cuts = [1] if has_title else []
    by_stop = {piece.drawn.stop: piece for row in rows for piece in row}

    def is_gap(above: Piece, first: Piece) -> bool:
        """A column that is longer than the others just goes on."""
        last = by_stop.get(first.drawn.start)
        goes_on = last is not None and abs(last.left - first.left) < DEEPEST_INDENT * first.size
        return not goes_on and not is_close(above, first)

    gaps = [cut for cut in cuts if is_gap(rows[cut - 1][0], rows[cut][0])]
    return [list(rows[start:end]) for start, end in pairwise([0, *gaps, len(rows)])]


def _may_be_row(rows: Sequence[Row], edge: float) -> bool:
    pieces = [piece for row in rows for piece in row]
    is_plain = len(rows) <= _MOST_LINES_OF_CELL and len({piece.size for piece in pieces}) == 1
    return is_plain and any(piece.right < edge for piece in pieces) and any(abs(p.left - edge) < 1 for p in pieces)


def _crosses(row: Row, edge: float, neighbours: Row) -> bool:
    """A line that runs into the next column's own text is only too long for its own."""
    for piece in row:
        overhang = _OVERHANG * piece.size
        if piece.left <= edge - overhang and edge + overhang < piece.right:
            beside = (other for other in row + neighbours if abs(other.left - edge) < overhang and is_long(other))
            return not any(abs(other.baseline - piece.baseline) < 0.7 * piece.size for other in beside)
    return False


def _sides(rows: Sequence[Row], edge: float) -> tuple[list[Piece], list[Piece]]:
    """The pieces of the left and of the right. A bullet or a number that hangs before the edge is the right's."""
    pieces = [piece for row in rows for piece in row]
    ends = sorted(piece.right for piece in pieces if is_long(piece) and piece.right < edge)
    margin = ends[len(ends) * 9 // 10] if ends else edge
    hanging = [
        (piece, following)
        for row in rows
        for piece, following in pairwise(row)
        if max(margin, edge - DEEPEST_INDENT * piece.size) <= piece.left < edge - 1
    ]
    # One by itself, before the middle of a sentence, ends a line of the left, as a formula's number does.
    markers = {piece for piece, following in hanging if len(hanging) > 1 or not is_mid_sentence(following)}

    def is_right(piece: Piece) -> bool:
        reach = DEEPEST_INDENT if piece.left >= margin else _OVERHANG
        return piece in markers or (piece.left > edge - reach * piece.size and piece.middle[0] > edge)

    return [piece for piece in pieces if not is_right(piece)], list(filter(is_right, pieces))


def _evidence(rows: Sequence[Row], edge: float) -> int:
    """How many long lines stand on each side of the edge, multiplied, or 0 if they are no columns."""
    left, right = _sides(rows, edge)
    if not left or not right:
        return 0
    baselines = [piece.baseline for piece in left if is_long(piece) and not piece.text.endswith(":")]
    if _are_drawn_as_columns(left, right):
        return max(len(baselines), 1) * max(sum(map(is_long, right)), 1)
    if len(baselines) <= 1:
        return 0
    # An address at the right of a letter's head stands above the text, and not beside it.
    top, bottom = baselines[0], baselines[-1]
    beside = [piece for piece in right if is_long(piece) and top - piece.size < piece.baseline < bottom + piece.size]
    evidence = len(baselines) * len(beside)
    is_narrow = edge - min(piece.left for piece in left) < _WIDTH_OF_SURE_COLUMN * left[0].size
    least = _LEAST_EVIDENCE_IF_NARROW if is_narrow else _LEAST_EVIDENCE
    return evidence if evidence >= least and not _is_table(left, right) else 0


def _are_drawn_as_columns(left: Sequence[Piece], right: Sequence[Piece]) -> bool:
    """Whether prose, and a table or a few last words at its side, are drawn one after the other."""
    if joined(left).drawn.stop > joined(right).drawn.start or right[0].baseline > left[-1].baseline:
        return False
    if _is_prose(right) and sum(len(row) > 1 and is_figure(row[-1]) for row in rows_of(left)) > 1:
        return True
    # A wrapped cell has the other cells of its row beside it.
    is_cell = len(left) <= _MOST_LINES_OF_CELL and len(rows_of(right)) == 1 and not ends_sentence(right[-1].text)
    return _is_prose(left) and not is_cell and right[0].baseline < left[0].baseline + 2 * left[0].size


def _is_prose(lines: Sequence[Piece]) -> bool:
    return len(lines) >= _FEWEST_LINES_OF_PROSE and sum(map(is_mid_sentence, lines)) > 1


def _is_table(left: Sequence[Piece], right: Sequence[Piece]) -> bool:
    baselines = {round(piece.baseline) for piece in right}
    top, bottom = min(baselines), max(baselines)
    lines = [joined(row) for row in rows_of(left) if top <= round(row[0].baseline) <= bottom]
    level = sum(round(line.baseline) in baselines for line in lines)
    is_padded = not any(is_close(line, lower) for line, lower in pairwise(lines))
    prose = sum(is_mid_sentence(line) or (ends_sentence(line.text) and not is_padded) for line in lines)
    return level >= _LEAST_LEVEL_SHARE * len(lines) and prose < _LEAST_PROSE_SHARE * len(lines)
