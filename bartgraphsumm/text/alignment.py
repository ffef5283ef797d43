"""From offsets in one version of a text to offsets in another, such as a cleaned document and its original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

Stretch = tuple[int, int]
_WORD = re.compile(r"\S+")
# The search starts within so many edits, and widens as it must.
_EXPECTED_EDITS = 64


def carry_over(stretches: Iterable[Stretch], text: str, other: str) -> list[Stretch]:
    """Where `other` has the words that lie in these stretches of `text`, as runs of whole words in order.

    Words that only `other` has, such as an advertisement that cleaning removed, belong to no run.
    """
    words, other_words = list(_WORD.finditer(text)), list(_WORD.finditer(other))
    starts, ends = [word.start() for word in words], [word.end() for word in words]
    wanted = {
        number for start, end in stretches for number in range(bisect_right(ends, start), bisect_left(starts, end))
    }
    runs: list[Stretch] = []
    previous = None
    for number, other_number in _matching_words(words, other_words):
        if number not in wanted:
            continue
        start, end = other_words[other_number].span()
        if previous == other_number - 1:
            start, _ = runs.pop()
        runs.append((start, end))
        previous = other_number
    return runs


class Alignment:
    """For looking up many stretches of `text` in `other`."""

    def __init__(self, text: str, other: str) -> None:
        self.text = text
        self.other = other
        words, other_words = list(_WORD.finditer(text)), list(_WORD.finditer(other))
        self._pairs = [(words[at].span(), other_words[to].span()) for at, to in _matching_words(words, other_words)]

    def stretch_for(self, start: int, end: int) -> Stretch:
        """From the first of its words to the last, with whatever `other` has between them."""
        first = bisect_right(self._pairs, start, key=lambda pair: pair[0][1])
        last = bisect_left(self._pairs, end, key=lambda pair: pair[0][0]) - 1
        around = (self._pairs[first][1][0], self._pairs[last][1][1]) if first <= last else (0, len(self.other))
        # A stretch may start or end inside a word, as in "ended.Then".
        exact = self.other.find(self.text[start:end], *around)
        if exact >= 0:
            return exact, exact + end - start
        return around if first <= last else (0, 0)


def _matching_words(words: list[re.Match[str]], others: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """Pairs of numbers, in order. A word that was respelt, as `&amp;` to `&`, still has its partner."""
    from rapidfuzz.distance import Levenshtein

    edits = Levenshtein.opcodes(list(map(_key, words)), list(map(_key, others)), score_hint=_EXPECTED_EDITS)
    for edit in edits:
        if edit.tag in ("equal", "replace"):
            yield from zip(range(edit.src_start, edit.src_end), range(edit.dest_start, edit.dest_end), strict=True)


def _key(word: re.Match[str]) -> str:
    """The cue "ANN" of a screenplay is the "Ann:" of its extract."""
    return word[0].casefold().removesuffix(":")
