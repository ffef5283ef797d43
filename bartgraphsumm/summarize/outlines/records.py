"""The outline of a meeting or of a report: its moments by their roles, each with its speaker and its time or page."""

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

# A moment that is not clearly a decision, say, is given under the role that claims the least.
_LEAST_CHANCE_OF_ROLE = {Genre.MEETING: 0.4, Genre.REPORT: 0.12}
_PLAINEST_ROLE = {Genre.MEETING: "point", Genre.REPORT: "detail"}


def record_outline(
    text: Lines,
    sentences: Sequence[Sentence],
    documents: Mapping[int, Document],
    chances: np.ndarray,
    worth: np.ndarray,
    words: int,
) -> Outline:
    """`sentences`, `chances` and `worth` have an entry for each line."""
    wording = _Wording(text, sentences, documents, chances)
    choice = Choice(text, worth, wording.needs, lambda numbers: "\n".join(wording.of(numbers)))
    choice.fill(words, range(len(worth)))
    return Outline(choice.text, [sentences[number].place for number in choice.numbers])


class _Wording:
    def __init__(
        self, text: Lines, sentences: Sequence[Sentence], documents: Mapping[int, Document], chances: np.ndarray
    ) -> None:
        self._text, self._sentences, self._documents, self._chances = text, sentences, documents, chances
        self._roles = list(text.genre.roles)

    def needs(self, number: int) -> list[int]:
        """With what a report's pronoun stands for, and with the reply to a question or a claim."""
        line, lines = self._text.lines[number], self._text.lines
        before = number > 0 and not line.speaker and lines[number - 1].turn == line.turn and leans_back(line.text)
        after = self._sentences[number].needs_next and number + 1 < len(lines)
        return list(range(number - before, number + after + 1))

    def of(self, numbers: Sequence[int]) -> list[str]:
        """A line for each moment, by role, and then in the order of the source."""
        moments = sorted(((self._role_of(each), each) for each in self._moments(numbers)), key=lambda each: each[0])
        return [f"[{self._label(self._roles[role], own[0])}] {self._told(own)}" for role, own in moments]

    def _moments(self, numbers: Sequence[int]) -> Iterator[list[int]]:
        moment: list[int] = []
        for number in numbers:
            if moment and not self._goes_on(moment, number):
                yield moment
                moment = []
            moment.append(number)
        if moment:
            yield moment

    def _goes_on(self, moment: list[int], number: int) -> bool:
        last = moment[-1]
        if number in self.needs(last) or last in self.needs(number):
            return True
        is_next = number == last + 1 and (self._text.lines[number].speaker or self._is_same_turn(last, number))
        return bool(is_next) and self._role_of(moment) == self._role_of([number])

    def _is_same_turn(self, one: int, other: int) -> bool:
        return self._text.lines[one].turn == self._text.lines[other].turn

    def _role_of(self, moment: Sequence[int]) -> int:
        chances = self._chances[moment].max(axis=0) * np.sign(list(self._text.genre.roles.values()))
        is_clear = chances.max() >= _LEAST_CHANCE_OF_ROLE[self._text.genre]
        return int(chances.argmax()) if is_clear else self._roles.index(_PLAINEST_ROLE[self._text.genre])

    def _label(self, role: str, number: int) -> str:
        place = self._sentences[number].place
        shift = shift_at(self._documents[place.document], place.start)
        return ", ".join(filter(None, (role.capitalize(), shift and page_or_time(shift))))

    def _told(self, moment: Sequence[int]) -> str:
        unlabelled = f"{UNATTRIBUTED} " if self._text.genre is Genre.MEETING else ""
        return " ".join(
            (f"{speaker}: " if speaker else unlabelled) + as_sentence(joined_with_gaps(self._text, list(run)))
            for speaker, run in groupby(moment, lambda number: self._text.lines[number].speaker)
        )
