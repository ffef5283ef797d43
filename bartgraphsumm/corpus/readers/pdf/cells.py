"""Which gaps in a line may part a table's cells, and which are only an indent or a stretched space."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bartgraphsumm.corpus.readers.pdf.pages import Piece, Row, joined
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.labels import label_of
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.wrapping import is_closed

_BULLET = re.compile(r"[^\w\s]|o")
_ITEM_NUMBER = re.compile(r"[(\[]?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})[.)\]]")
_CLAUSE_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2}){2,}\.?")
_TURN_OR_NOTE = re.compile("[QA]|[⁰¹²³⁴-⁹]+")
_SECTION_NUMBER = re.compile(r"[\dA-Z]\d?(?:\.\d{1,2})*\.?")
_EQUATION_NUMBER = re.compile(r"\(\d{1,2}(?:\.\d{1,2})?[a-z]?\)")
_PAUSE = re.compile(r"[a-z][.,:;?!][”\")]?$")
FIGURE = re.compile(r"[^\w]*\d[\d,.]*[^\w]*")
# In font sizes: the widest space of a justified line or after a full stop, and the widest step between rows.
WIDEST_SPACE = 2
WIDEST_STEP = 4
_STEP_WITHIN_CELL = 1.45
DEEPEST_INDENT = 3
# In points: how far two edges that are meant to be flush may differ.
FLUSH = 2
_WORDS_OF_SENTENCE = 7
# A column's lines are longer than a table's cells or a list's labels.
FEWEST_CHARACTERS_OF_LINE = 16
# TeX stretches the space after a full stop this many times as much as the others.
_MOST_STRETCH_AFTER_STOP = 3


def with_justified_lines(pieces: Sequence[Piece]) -> list[Piece]:
    """With one piece for each line whose spaces are stretched so wide that its words look like cells."""
    beside = Counter(
        round(piece.left)
        for last, piece in pairwise(pieces)
        if last.baseline == piece.baseline and is_long(last) and is_long(piece)
    )
    edges = {edge for edge, count in beside.items() if count > 1}
    lines: list[Row] = []
    for piece in pieces:
        # Some programs draw a line of each column at a time.
        goes_on = lines and piece.baseline == lines[-1][-1].baseline and round(piece.left) not in edges
        if goes_on and piece.left > lines[-1][-1].right:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    margins = _margins(lines)
    whole = []
    for line in lines:
        has_columns = sum(piece.text.count(" ") > 2 for piece in line) > 1
        whole += [joined(line)] if _is_justified(line, margins) and not has_columns else line
    return whole


def cells_of(rows: Sequence[Row]) -> list[Row]:
    """Each line of a column, with a piece for each stretch that may be a cell."""
    neighbours = zip([[], *rows], rows, [*rows[1:], []], strict=False)
    margins = _margins(rows)
    return [
        [joined(row)]
        if _is_justified(row, margins) or _is_within_paragraph(above, row, below)
        else _cells(row, above[1:] + below[1:])
        for above, row, below in neighbours
    ]


def is_figure(piece: Piece) -> bool:
    return bool(FIGURE.fullmatch(piece.text))


def is_long(piece: Piece) -> bool:
    return len(piece.text) >= FEWEST_CHARACTERS_OF_LINE


def is_mid_sentence(piece: Piece) -> bool:
    """Whether a piece looks like a line from the middle of a sentence."""
    return is_long(piece) and " " in piece.text and piece.text[0].islower()


def is_close(line: Piece, lower: Piece) -> bool:
    """Whether two lines are as near as those of one cell."""
    return lower.baseline - line.baseline < _STEP_WITHIN_CELL * lower.size


def gaps_in(line: Row) -> list[tuple[float, float]]:
    return [(cell.right, following.left) for cell, following in pairwise(line)]


def _cells(row: Row, neighbours: Row) -> Row:
    """A line's pieces, of which those are joined that only a marker's indent or a stretched space parts."""
    first, *others = row
    if others and (_is_labelled(row) or _is_formula(row)):
        return [joined(row)]
    cells = [[first]]
    for piece in others:
        last = cells[-1][-1]
        is_marker = _is_marker(last) and len(cells) == len(cells[0]) == 1
        is_near = piece.left - last.right < WIDEST_SPACE * last.size
        follows_pause = _PAUSE.search(last.text) and piece.is_drawn_after(last) and not is_figure(piece)
        is_spaced_sentence = follows_pause and not any(_is_cell_above(piece, other) for other in neighbours)
        is_boxed = BOX.fullmatch(last.text) and piece.text[:1].isalpha()
        is_space = is_near and (last.text in "$£€" or is_boxed or is_spaced_sentence)
        if is_marker or is_space or piece.left < last.right:
            cells[-1].append(piece)
        else:
            cells.append([piece])
    return list(map(joined, cells))


def _is_marker(piece: Piece) -> bool:
    """Whether a piece belongs to the words after it, however far off they are."""
    return any(marker.fullmatch(piece.text) for marker in (_BULLET, _ITEM_NUMBER, _CLAUSE_NUMBER, _TURN_OR_NOTE))


def _is_cell_above(piece: Piece, other: Piece) -> bool:
    """Whether one of two pieces is flush over the other, with the room between them that a table's rows have."""
    is_flush = abs(piece.left - other.left) < FLUSH / 4
    return is_flush and _STEP_WITHIN_CELL < abs(piece.baseline - other.baseline) / piece.size < WIDEST_STEP


def _margins(rows: Sequence[Row]) -> Counter[int]:
    """How many lines of prose end at each place."""
    prose = (row for row in rows if (len(row) == 1 and " " in row[0].text) or _is_justified(row, Counter()))
    return Counter(round(row[-1].right) for row in prose)


def _is_justified(row: Row, margins: Counter[int]) -> bool:
    """Whether these are words whose spaces were all stretched alike."""
    words = row[1:] if len(row) > 2 and _is_marker(row[0]) else row
    gaps = [end - start for start, end in gaps_in(words)]
    if not gaps or max(gaps) - min(gaps) > FLUSH or (max(gaps) > row[0].size and any(map(_has_words, row))):
        return False
    if sum(margins[round(row[-1].right) + play] for play in (-1, 0, 1)) > 1:
        return not is_figure(row[-1]) or len(row) > 2
    return len(gaps) > 1 and 2 * sum(piece.text[:1].islower() for piece in row) >= len(row)


def _has_words(piece: Piece) -> bool:
    first, _, rest = piece.text.partition(" ")
    return " " in rest if _BULLET.fullmatch(first) or _ITEM_NUMBER.fullmatch(first) else bool(rest)


def _is_within_paragraph(above: Row, row: Row, below: Row) -> bool:
    """Whether a line with like gaps ends flush with a line of prose next to it, and a sentence runs through both."""
    gaps = [end - start for start, end in gaps_in(row)]
    if not gaps or max(gaps) > _MOST_STRETCH_AFTER_STOP * min(gaps):
        return False
    line = joined(row)
    pairs = [(each, line) for each in above if len(above) == 1] + [(line, each) for each in below if len(below) == 1]
    return any(
        is_close(upper, lower)
        and abs(upper.right - lower.right) < FLUSH
        and abs(upper.left - lower.left) < DEEPEST_INDENT * line.size
        and not is_closed(upper.text)
        for upper, lower in pairs
    )


def _is_formula(row: Row) -> bool:
    is_numbered = _EQUATION_NUMBER.fullmatch(row[-1].text) and len(row) == 2 and not row[0].text[:1].isupper()
    return bool(is_numbered) or any(piece.text.startswith("=") or piece.text.endswith(" =") for piece in row)


def _is_labelled(row: Row) -> bool:
    """Whether these are words after their number, their speaker or their label."""
    *before, last = row
    opening = " ".join(piece.text for piece in before)
    if len(row) == 2 and opening.endswith(":"):
        return True
    is_sentence = last.text[:1].isupper() and (ends_sentence(last.text) or last.text.count(" ") >= _WORDS_OF_SENTENCE)
    if (last.is_bold or is_sentence) and _SECTION_NUMBER.fullmatch(opening):
        return True
    label = label_of(f"{opening} {last.text}")
    return label is not None and label.length >= len(opening) and not last.text.isdecimal()
