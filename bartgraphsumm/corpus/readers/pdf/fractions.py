"""Stacked fractions, as they would be typed: 3/4, or (a+b)/c."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile

from bartgraphsumm.corpus.readers.pdf.letters import Letter
from bartgraphsumm.corpus.readers.pdf.pages import MIDDLE_HEIGHT, Area
from bartgraphsumm.corpus.readers.pdf.pieces import pieces_of

# In font sizes: how far a bar is from the letters over and under it, and from the middle of the one beside it.
_REACH = 1.2
_PLAY = 0.2
_SCRIPT_SCALE = 0.8
_ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]\w*")


def with_fractions(letters: Sequence[Letter], rules: Sequence[Area]) -> list[Letter]:
    """With one letter for each fraction. Unlike an underline or the rule over a total, its bar stands in a line."""
    heights = [rule.middle[1] for rule in rules]
    read: list[Letter] = []
    number = 0
    while number < len(letters):
        letter, fraction = letters[number], None
        if read and letter.left < read[-1].right and letter.baseline - read[-1].baseline < 2 * _REACH * letter.size:
            bars = rules[bisect(heights, read[-1].baseline) : bisect(heights, letter.middle[1])]
            fraction = next(filter(None, (_fraction(letters, number, bar) for bar in bars)), None)
        over, under, letter = fraction or (0, 1, letter)
        read[len(read) - over :] = [letter]
        number += under
    return read


def _fraction(letters: Sequence[Letter], turn: int, bar: Area) -> tuple[int, int, Letter] | None:
    """How many letters before `turn` are over the bar and how many from there on are under it, and all as one."""
    height = bar.middle[1]

    def side(numbers: range, sign: int) -> list[Letter]:
        def is_at_bar(letter: Letter) -> bool:
            x, y = letter.middle
            return bar.left < x < bar.right and 0 < sign * (y - height) < _REACH * letter.size

        return list(takewhile(is_at_bar, map(letters.__getitem__, numbers)))

    over, under = side(range(turn - 1, -1, -1), -1)[::-1], side(range(turn, len(letters)), 1)
    start, end = turn - len(over), turn + len(under)
    neighbours = [*letters[start - 1 : start], *letters[end : end + 1]]
    if not (over and under and neighbours):
        return None
    beside = next((each for each in neighbours if _is_beside(each, bar)), None)
    if beside is None:
        # Alone in a table's cell, it is told by its small digits.
        size = neighbours[0].size
        if not all(each.text.isdecimal() and each.size < _SCRIPT_SCALE * size for each in over + under):
            return None
        beside = neighbours[0]._replace(baseline=height + MIDDLE_HEIGHT * size)
    text = f"{_term(over)}/{_term(under)}"
    fraction = beside._replace(text=text, left=bar.left, right=bar.right, is_struck=over[0].is_struck)
    return len(over), len(under), fraction._replace(follows_gap=not start or letters[start - 1].text not in "([-−")


def _is_beside(letter: Letter, bar: Area) -> bool:
    gap = max(bar.left - letter.right, letter.left - bar.right)
    return -_PLAY < gap / letter.size < _REACH and abs(letter.middle[1] - bar.middle[1]) < _PLAY * letter.size


def _term(letters: Sequence[Letter]) -> str:
    text = " ".join(piece.text for piece in pieces_of(letters, page=0))
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
