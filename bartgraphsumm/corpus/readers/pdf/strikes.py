"""Letters that are struck out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from bartgraphsumm.corpus.readers.pdf.letters import Letter
from bartgraphsumm.corpus.readers.pdf.pages import Area

# In font sizes: how far a strike may be from the middle of the small letters. An underline and a bar are further.
_PLAY_OF_STRIKE = 0.16
# A table's or a chart's line that happens to cross some words is much longer than they are.
_LEAST_SHARE_OF_STRIKE = 0.6
# In points: how far from a line letters are sought.
_REACH = 8


def with_strikes(letters: Sequence[Letter], rules: Sequence[Area], marks: Sequence[Area]) -> list[Letter]:
    """The letters, of which those are struck that have a rule through their middle or lie in a reviewer's mark."""
    if not rules and not marks:
        return list(letters)
    middles = [letter.middle for letter in letters]
    downwards = sorted(range(len(letters)), key=lambda number: middles[number][1])
    heights = [middles[number][1] for number in downwards]

    def within(area: Area) -> list[int]:
        near = downwards[bisect_left(heights, area.top) : bisect_right(heights, area.bottom)]
        return [number for number in near if area.holds(*middles[number])]

    struck = {number for mark in marks for number in within(mark)}
    for rule in rules:
        height = rule.middle[1]
        near = within(rule._replace(top=height - _REACH, bottom=height + _REACH))
        # A line's area reaches a little past its ends, where a narrow letter may start the next word.
        end = rule.right - rule.height / 2
        near = [n for n in near if middles[n][0] < end or _ends_word(letters, n)]
        crossed = [n for n in near if abs(middles[n][1] - height) < _PLAY_OF_STRIKE * letters[n].size]
        width = sum(letters[n].right - letters[n].left for n in crossed)
        if crossed and width + letters[crossed[0]].size / 2 >= _LEAST_SHARE_OF_STRIKE * rule.width:
            # A note's raised mark goes with its words.
            struck.update(n for n in near if 0 <= letters[crossed[0]].baseline - letters[n].baseline < letters[n].size)
            struck.update(crossed)
    return [letter._replace(is_struck=True) if number in struck else letter for number, letter in enumerate(letters)]


def _ends_word(letters: Sequence[Letter], number: int) -> bool:
    return all(after.follows_space or after.follows_gap for after in letters[number + 1 : number + 2])
