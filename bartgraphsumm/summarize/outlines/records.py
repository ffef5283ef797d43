"""The outline of a meeting or of a report: its moments in order, each with its speaker and its time or page.

No moment is called a decision or a finding, since too many such labels would be false. In the source's order, a plan
that was changed at least comes before the one that replaced it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from bartgraphsumm.moments.lines import Genre, Lines
from bartgraphsumm.selection.excerpts import as_sentence
from bartgraphsumm.selection.frames import UNATTRIBUTED
from bartgraphsumm.selection.sentences import Sentence
from bartgraphsumm.summarize.outlines.choosing import Choice, Outline, joined_with_gaps
from bartgraphsumm.text.locations import page_or_time, shift_at
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.leaning import leans_back
from bartgraphsumm_english.terms import terms_in

# "Saturday, then." has too few terms to say what it settles. That is mostly within so many lines before it.
_FEWEST_TERMS = 4
_REACH_OF_SUBJECT = 8
_FADING = 0.85


def record_outline(
    text: Lines, sentences: Sequence[Sentence], documents: Mapping[int, Document], worth: np.ndarray, words: int
) -> Outline:
    """`sentences` and `worth` have an entry for each line."""
    wording = _Wording(text, sentences, documents, worth)
    choice = Choice(text, worth, wording.needs, lambda numbers: "\n".join(wording.of(numbers)))
    choice.fill(words, range(len(worth)))
    return Outline(choice.text, [sentences[number].place for number in choice.numbers])


class _Wording:
    def __init__(
        self, text: Lines, sentences: Sequence[Sentence], documents: Mapping[int, Document], worth: np.ndarray
    ) -> None:
        self._text, self._sentences, self._documents, self._worth = text, sentences, documents, worth
        self._terms = [set(terms_in(line.text)) for line in text.lines]

    def needs(self, number: int) -> list[int]:
        """With what it is about, and with the reply to a question or a claim."""
        has_reply = self._sentences[number].needs_next and number + 1 < len(self._terms)
        return [*self._subject_of(number), number, *[number + 1] * has_reply]

    def of(self, numbers: Sequence[int]) -> Iterator[str]:
        """A line for each speaker's turn or paragraph."""
        lines = self._text.lines
        for _, own in groupby(numbers, lambda number: lines[number].turn):
            moment = list(own)
            place, speaker = self._sentences[moment[0]].place, lines[moment[0]].speaker
            shift = shift_at(self._documents[place.document], place.start)
            where = shift and page_or_time(shift)
            who = f"{speaker}:" if speaker else UNATTRIBUTED * (self._text.genre is Genre.MEETING)
            yield " ".join(
                filter(None, (where and f"[{where}]", who, as_sentence(joined_with_gaps(self._text, moment))))
            )

    def _subject_of(self, number: int) -> list[int]:
        line, terms = self._text.lines[number], self._terms
        if not line.speaker:
            is_in_paragraph = number > 0 and self._text.lines[number - 1].turn == line.turn
            return [number - 1] if is_in_paragraph and leans_back(line.text) else []

        def fit(earlier: int) -> float:
            return (0.1 + self._worth[earlier] + len(terms[earlier] & terms[number])) * _FADING ** (number - earlier)

        before = range(max(number - _REACH_OF_SUBJECT, 0), number)
        full = [each for each in before if len(terms[each]) >= _FEWEST_TERMS]
        return [max(full, key=fit)] if full and len(terms[number]) < _FEWEST_TERMS else []
