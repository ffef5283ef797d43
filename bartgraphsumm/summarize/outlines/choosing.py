"""The lines that tell the most within a budget of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bartgraphsumm.moments.features import Wording
from bartgraphsumm.moments.lines import Lines
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.greedy import best_first
from bartgraphsumm_english.words import count_words

# Words added to each line's length, so that the very shortest do not always win.
_LENGTH_OFFSET = 20
# A line that has this share of its terms from one chosen line tells nothing new.
_REPEAT = 0.7
_MOST_CONSIDERED = 600


@dataclass(frozen=True)
class Outline:
    """`text` has a line for each moment. `places` are where its words stand."""

    text: str
    places: Sequence[Place]


class Choice:
    """The `numbers` of the lines that are chosen so far.

    Args:
        worth: What each line adds to an outline, if nothing else has told it.
        needs: From a line's number to those that it cannot be given without, its own among them.
        worded: From some lines' numbers, in order, to their outline.
    """

    def __init__(
        self,
        text: Lines,
        worth: np.ndarray,
        needs: Callable[[int], Sequence[int]],
        worded: Callable[[Sequence[int]], str],
    ) -> None:
        self.numbers: list[int] = []
        self._worth, self._needs, self._worded = worth, needs, worded
        wording = Wording(text)
        self._terms = [terms | set(map(str, named)) for terms, named in zip(wording.terms, wording.named, strict=True)]
        self._lengths = [count_words(line.text) for line in text.lines]

    @property
    def text(self) -> str:
        return self._worded(self.numbers)

    def fill(self, words: int, among: Sequence[int]) -> None:
        """Add the best of these lines while the whole outline has at most so many words."""
        candidates = sorted((each for each in among if self._worth[each] > 0), key=lambda at: -self._worth[at])
        left = words - count_words(self.text)
        for number in best_first(candidates[:_MOST_CONSIDERED], self._gain):
            if number not in self.numbers and self._lengths[number] <= left and self._new_worth(number) > 0:
                more = sorted({*self.numbers, *self._needs(number)})
                if (rest := words - count_words(self._worded(more))) >= 0:
                    self.numbers, left = more, rest

    def _gain(self, number: int) -> float:
        needed = self._needs(number)
        return sum(map(self._new_worth, needed)) / (sum(self._lengths[each] for each in needed) + _LENGTH_OFFSET)

    def _new_worth(self, number: int) -> float:
        terms = self._terms[number]
        shared = max((len(terms & self._terms[each]) for each in self.numbers), default=0) / (len(terms) + 0.5)
        return self._worth[number] * max(0, 1 - (shared / _REPEAT) ** 2)


def joined_with_gaps(text: Lines, numbers: Sequence[int]) -> str:
    """Lines of one speaker, with "…" where some between them are left out."""
    gaps = ["", *("" if one + 1 == other else "… " for one, other in pairwise(numbers))]
    return " ".join(gap + text.lines[number].text for gap, number in zip(gaps, numbers, strict=True))
