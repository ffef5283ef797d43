"""Where the tables are: between rules, or where cells stand one under another."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from bartgraphsumm.corpus.readers.pdf.cells import (
    FLUSH,
    WIDEST_SPACE,
    WIDEST_STEP,
    cells_of,
    gaps_in,
    is_close,
    is_figure,
)
from bartgraphsumm.corpus.readers.pdf.figures import CAPTION
from bartgraphsumm.corpus.readers.pdf.pages import Area, Page, Piece, Row, joined, rows_of
from bartgraphsumm.corpus.readers.pdf.table_rows import CELL_SEPARATOR, RUNS_ON, table_rows
from bartgraphsumm_english.boxes import BOX

_LEADER = re.compile(r" ?(?<!\.)(?<!\. )(?:\. ?){5,}(?=[^\w\s]{0,2} ?\d)")
_FEWEST_CELLS_OF_LONE_ROW = 3
# A taller space between two rules holds a page's columns.
_MOST_LINES_OF_ROW = 25
# In points.
_HEIGHT_OF_HEAD = 30


def with_ruled_tables(page: Page) -> Page:
    """With a piece for each row of the tables whose cells are ruled off."""
    downwards = sorted(page.pieces, key=lambda piece: piece.middle[1])
    heights = [piece.middle[1] for piece in downwards]
    taken: set[Piece] = set()
    rows: list[Piece] = []

    def pieces_in(strip: Area) -> list[Piece]:
        level = downwards[bisect(heights, strip.top) : bisect(heights, strip.bottom)]
        return [piece for piece in level if strip.holds(*piece.middle) and piece not in taken]

    for grid in _grids(page):
        strips = [(strip, walls, rows_of(pieces_in(strip))) for strip, walls in grid]
        # With rules between only some of its columns, a table is found as one without any.
        if any(sum(map(is_figure, line)) > len(walls) + 1 for _, walls, lines in strips for line in lines):
            continue
        top, walls = grid[0]
        above = top._replace(top=top.top - _HEIGHT_OF_HEAD, bottom=top.top)
        if head := _unruled_head(rows_of(pieces_in(above)), walls):
            strips.insert(0, (above._replace(top=head[0][0].baseline - head[0][0].size), walls, head))
        for strip, walls, lines in strips:
            if 0 < len(lines) <= _MOST_LINES_OF_ROW:
                taken.update(pieces_in(strip))
                # A table with a rule under its head alone has many rows in one strip.
                is_one_row = len(grid) > 2 or any(_is_wrapped_prose(piece) for line in lines[1:] for piece in line)
                rows += [
                    replace(row, left=strip.left, right=strip.right) for row in table_rows(lines, walls, is_one_row)
                ]
    return replace(page, pieces=[piece for piece in page.pieces if piece not in taken] + rows)


def lines_of(rows: Sequence[Row]) -> list[Piece]:
    """A piece for each line of a column, or for each row of a table in it that has no rules."""
    cells = cells_of(rows)
    lines: list[Piece] = []
    start = 0
    while start < len(cells):
        table = cells[start : _end_of_table(cells, start)]
        # Under heads, a box says what its column says. Without any, it ticks the words before it.
        if all(len(line) == 1 or (len(line) == 2 and BOX.fullmatch(line[1].text)) for line in table):
            lines += map(joined, table)
        elif len(table) > 1 or _is_lone_row(table[0]):
            lines += table_rows(table, _walls(table))
        else:
            lines += _beside_note(table[0])
        start += len(table)
    return list(map(_with_leader_as_wall, lines))


def _grids(page: Page) -> Iterator[list[tuple[Area, list[float]]]]:
    """For each ruled table, the strips between its level rules and the places of the rules that part their cells."""
    stacks: dict[tuple[int, int], list[Area]] = defaultdict(list)
    for rule in page.level_rules:
        alike = (ends for ends in stacks if abs(ends[0] - rule.left) + abs(ends[1] - rule.right) < 3 * FLUSH)
        stacks[next(alike, (round(rule.left), round(rule.right)))].append(rule)
    for rules in stacks.values():
        strips = [Area(rule.left, rule.middle[1], rule.right, lower.middle[1]) for rule, lower in pairwise(rules)]
        walled = [(strip, walls) for strip in strips if (walls := _walls_in(strip, page.upright_rules))]
        if len(walled) > 1:
            yield walled


def _walls_in(strip: Area, upright_rules: Sequence[Area]) -> list[float]:
    inner = strip.grown(-2 * FLUSH)
    spanning = (rule for rule in upright_rules if rule.top <= inner.top < inner.bottom <= rule.bottom)
    return [rule.middle[0] for rule in spanning if inner.left < rule.left < inner.right]


def _unruled_head(lines: Sequence[Row], walls: Sequence[float]) -> list[Row]:
    """The last of the lines above a table, if they have words for several columns and none across a wall."""

    def fits(line: Row) -> bool:
        return not any(cell.left < wall < cell.right or CAPTION.match(cell.text) for cell in line for wall in walls)

    head = list(takewhile(fits, reversed(lines)))[::-1]
    return list(dropwhile(lambda line: len({bisect(walls, cell.left) for cell in line}) < 2, head))


def _is_wrapped_prose(piece: Piece) -> bool:
    return bool(RUNS_ON.match(piece.text)) and piece.text.count(" ") > 2


def _end_of_table(lines: Sequence[Row], start: int) -> int:
    """Past the last line that is in one table with this one."""
    model, end = lines[start], start + 1
    if len(model) == 1:
        return end
    is_table = False
    latest = model[-1].drawn.start
    for number in range(start + 1, len(lines)):
        line, above = lines[number], lines[number - 1]
        first = line[0]
        is_heading = len(line) == 1 and first.size > max(cell.size for cell in model)
        is_far = first.baseline - above[0].baseline > WIDEST_STEP * first.size
        if is_far or is_heading or first.is_row or CAPTION.match(first.text):
            break
        is_tight = is_close(above[0], first)
        is_next = is_tight and end == number
        if len(line) > 1 and _is_aligned(line, model):
            model, end, is_table = max(line, model, key=len), number + 1, True
        elif not all(_is_within_cell(cell, model) for cell in line) or (len(line) > 1 and not is_tight):
            # A heading that opens its paragraph's first line has a gap after it too.
            opens_prose = is_next and first.text[:1].islower() and not any(map(is_figure, above))
            return max(end - 1, start + 1) if opens_prose else end
        elif first.drawn.start < latest and is_tight:
            end, is_table = number + 1, True
        elif is_table and is_next and (not first.text[:1].isupper() or first.left > model[0].right):
            end = number + 1
        latest = max(latest, line[-1].drawn.start)
    return end


def _is_aligned(line: Row, model: Row) -> bool:
    """Whether most gaps of one line go on in the other, and some cell after the first lies over one of the other's."""
    fewer, more = sorted((line, model), key=len)
    gaps = gaps_in(more)
    shared = sum(any(left < end and start < right for start, end in gaps) for left, right in gaps_in(fewer))
    is_stacked = any(cell.left < other.right and other.left < cell.right for cell in fewer[1:] for other in more[1:])
    return 2 * shared >= len(fewer) - 1 and shared > 0 and (is_stacked or len(fewer) > 2)


def _is_within_cell(piece: Piece, model: Row) -> bool:
    return sum(piece.left < cell.right and cell.left < piece.right for cell in model) <= 1


def _is_lone_row(cells: Row) -> bool:
    wide_gaps = sum(end - start > WIDEST_SPACE * cells[0].size for start, end in gaps_in(cells))
    figures = sum(any(map(str.isdigit, cell.text)) for cell in cells[1:])
    return max(wide_gaps, figures) + 1 >= _FEWEST_CELLS_OF_LONE_ROW


def _walls(lines: Sequence[Row]) -> list[float]:
    """The middles of the gaps that run through the fullest lines."""
    most = max(map(len, lines))
    gaps = zip(*(gaps_in(line) for line in lines if len(line) == most), strict=True)
    return [(max(start for start, _ in each) + min(end for _, end in each)) / 2 for each in gaps]


def _with_leader_as_wall(line: Piece) -> Piece:
    """A line in which dots lead to a figure, as a row."""
    if line.is_row or not _LEADER.search(line.text):
        return line
    text, kept = (_LEADER.sub(CELL_SEPARATOR, each) for each in (line.text, line.kept))
    return replace(line, text=text, kept=kept, is_row=True)


def _beside_note(cells: Row) -> list[Piece]:
    """A line as one piece, or as two if it is a note or a heading in the margin and the text beside it."""
    if len(cells) == 2 and cells[0].size != cells[1].size and min(len(cell.text) for cell in cells) > 3:
        return cells if cells[1].left - cells[0].right > WIDEST_SPACE * cells[0].size else [joined(cells)]
    return [joined(cells)]
