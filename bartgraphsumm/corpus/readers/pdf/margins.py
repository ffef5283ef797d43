"""Notes in the margin of a page that has one wide column."""

from collections.abc import Sequence
from itertools import pairwise

from bartgraphsumm.corpus.readers.pdf.cells import is_close, is_mid_sentence
from bartgraphsumm.corpus.readers.pdf.pages import Page, Piece, joined, rows_of

_LEAST_SHARE_OF_WIDTH = 0.45
_MOST_LINES_OF_NOTE = 8


def margin_notes(page: Page) -> list[list[Piece]]:
    """The pieces of each note. They are told from a table's cells by being fewer than the paragraphs beside them.

    What stands at the left of a paragraph's first line is its heading, its number or its speaker, and stays there.
    """
    wide = {piece for piece in page.pieces if piece.right - piece.left > _LEAST_SHARE_OF_WIDTH * page.area.width}
    if not any(map(is_mid_sentence, wide)):
        return []
    column = joined(list(wide))
    text = [piece for piece in page.pieces if piece.left < column.right and column.left < piece.right]
    lines = [joined(row) for row in rows_of(text)]
    later_lines = [lower for line, lower in pairwise(lines) if is_close(line, lower) and line in wide]

    def is_beside(note: Sequence[Piece], others: Sequence[Piece]) -> bool:
        return any(abs(line.baseline - note[0].baseline) < line.size / 2 for line in others)

    left = _stacks([piece for piece in page.pieces if piece.right < column.left - piece.size])
    right = _stacks([piece for piece in page.pieces if piece.left > column.right + piece.size])
    notes = []
    for stacks, neighbours in ((left, later_lines), (right, [*wide, *later_lines])):
        are_few = len(stacks) < max(len(lines) - len(later_lines), 2)
        if are_few and all(map(_may_be_note, stacks)):
            notes += [stack for stack in stacks if is_beside(stack, neighbours)]
    return notes


def _stacks(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces that stand close under one another."""
    stacks: list[list[Piece]] = []
    for row in rows_of(pieces):
        if not stacks or not is_close(stacks[-1][-1], row[0]):
            stacks.append([])
        stacks[-1] += row
    return stacks


def _may_be_note(stack: Sequence[Piece]) -> bool:
    return len(rows_of(stack)) <= _MOST_LINES_OF_NOTE and any(map(str.isalpha, joined(stack).text))
