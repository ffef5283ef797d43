"""A set of sentences that covers as many as it can of the concepts that a summary is expected to have."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby

import numpy as np

from bartgraphsumm.selection.chances import GIST_WORDS, Chances
from bartgraphsumm.selection.concepts import Concepts
from bartgraphsumm.selection.frames import Frame
from bartgraphsumm.selection.grades import Grade
from bartgraphsumm.selection.manners import Manner
from bartgraphsumm.selection.sentences import Sentence
from bartgraphsumm_english.greedy import best_first
from bartgraphsumm_english.repeats import Told
from bartgraphsumm_english.words import count_words

# The figures here were chosen on Multi-News's training and validation clusters.
_PAIR_WEIGHT = 2
# Under 1, so that a full sentence beats a scrap that is as dense.
_LENGTH_POWER = 0.85
# A concept's next use is worth its last one times its chance times this.
_REPEAT_DISCOUNT = 0.9
# The main event is told in plain words. This is a matter of style, which costs some ROUGE-2 on Multi-News.
_QUOTATION_DISCOUNT_IN_GIST = 0.3
# A summary opens with one of a document's first sentences, and rather a full one than a dense one.
_LEAD_SENTENCES = 3
_LEAD_LENGTH_POWER = 0.7
_MOST_QUOTED_LEAD = 0.4
# A sentence and those that it needs.
_LONGEST_RUN = 5


class Coverage:
    """Greedy budgeted coverage: each step takes the sentence that adds the most expected concepts for each word.

    Taking the best single sentences, whatever is covered, loses 2.0 of ROUGE-1 and 1.0 of ROUGE-2 on Multi-News.
    `chosen` has the sentences' numbers in the order of choice, each after those that it needs.
    """

    def __init__(self, sentences: Sequence[Sentence], concepts: Concepts, chances: Chances) -> None:
        self.chosen: dict[int, None] = {}
        self._sentences = sentences
        self._words = [count_words(each.text) for each in sentences]
        self._runs = runs_of(sentences)
        # A sentence is rough if those that it needs cannot be had.
        self._grades = [each.grade if run else Grade.ROUGH for each, run in zip(sentences, self._runs, strict=True)]
        self._rows = [concepts.in_sentence(number) for number in range(len(sentences))]
        # The same words under another heading or box tell another fact, and a shared lead-in makes no two alike.
        told: dict[tuple[str, str, bool], Told] = defaultdict(Told)
        self._told = [told[each.frame.heading, each.frame.lead_in, each.is_unticked] for each in sentences]
        self._facts = [Frame(each.frame.speaker).label + each.said for each in sentences]

        weights = np.where(concepts.is_pair, _PAIR_WEIGHT, 1)
        self._worth = weights * chances.in_summary
        self._worth_in_gist = weights * (chances.in_gist + chances.in_summary) / 2
        self._decay = _REPEAT_DISCOUNT * chances.in_summary
        self._unsaid = np.ones(len(concepts.names))

    def add_in_order(self, numbers: Sequence[int], budget: int, cost: Callable[[int], int]) -> None:
        """Choose those of these sentences that are part of the story and fit."""
        for number in numbers:
            needed = self._missing(number)
            if self._grades[number] is Grade.STORY and sum(map(cost, needed)) <= budget:
                for each in needed:
                    self.take(each)
                    budget -= cost(each)

    def add_gist(self, budget: int, cost: Callable[[int], int], words: int = GIST_WORDS) -> None:
        """Choose a lead, and about so many words in all on the main event. `cost` takes a sentence's number."""
        leads = [
            each
            for each in _leads(self._sentences)
            if self._runs[each] and self._words[each] <= budget and sum(map(cost, self._missing(each))) <= budget
        ]
        if leads:
            lead = max(leads, key=lambda number: self._gist_value(number) / self._words[number] ** _LEAD_LENGTH_POWER)
            for each in self._missing(lead):
                self.take(each)
                budget -= cost(each)
                words -= self._words[each]
        self._add([Grade.STORY], self._gist_value, budget, cost, enough_words=words)

    def add_detail(
        self,
        grades: Collection[Grade],
        budget: int,
        cost: Callable[[int], int],
        weight: Callable[[int], float] = lambda number: 1,
        enough_words: int | None = None,
    ) -> None:
        """Spend the budget on sentences of these grades.

        `weight` scales a sentence's value, and may fall as others are chosen. One of no value is not chosen.
        """

        def value(number: int) -> float:
            return weight(number) * self._value(number, self._worth)

        self._add(grades, value, budget, cost, budget if enough_words is None else enough_words)

    def _add(
        self,
        grades: Collection[Grade],
        value: Callable[[int], float],
        budget: int,
        cost: Callable[[int], int],
        enough_words: int,
    ) -> None:
        def density(numbers: Sequence[int]) -> float:
            return sum(map(value, numbers)) / sum(self._words[number] ** _LENGTH_POWER for number in numbers)

        def gain(number: int) -> float:
            # The lower of the two, since `best_first` needs gains that do not rise once a needed sentence is in.
            needed = self._missing(number)
            return min(density([number]), density(needed)) if len(needed) > 1 else density([number])

        candidates = [
            number for number, own in enumerate(self._grades) if own in grades and self._words[number] <= budget
        ]
        for number in best_first(candidates, gain):
            if budget <= 0 or enough_words <= 0:
                return
            if not value(number):
                continue
            needed = self._missing(number)
            words = sum(self._words[each] for each in needed)
            # Counting words is cheaper than counting tokens, and never gives more.
            if words > budget or any(self._told[each].has(self._facts[each]) for each in needed):
                continue
            tokens = sum(map(cost, needed))
            if tokens > budget:
                continue
            for each in needed:
                self.take(each)
            budget -= tokens
            enough_words -= words

    def _missing(self, number: int) -> list[int]:
        """The sentence and those that it needs, less any that are chosen."""
        return [each for each in self._runs[number] or [number] if each not in self.chosen]

    def _gist_value(self, number: int) -> float:
        """What a sentence would add to the telling of the main event."""
        discount = _QUOTATION_DISCOUNT_IN_GIST * self._sentences[number].quoted_share
        return (1 - discount) * self._value(number, self._worth_in_gist)

    def _value(self, number: int, worth: np.ndarray) -> float:
        concepts, counts = self._rows[number]
        decay = self._decay[concepts]
        # Each further use within the sentence is discounted too, which makes a geometric series.
        uses = (1 - decay**counts) / (1 - decay)
        unsaid = self._unsaid[concepts]
        if self._told[number].may_have(self._facts[number]):
            # A likely paraphrase is worth only what has not been said at all.
            unsaid = unsaid == 1
        return self._sentences[number].emphasis * float((worth[concepts] * unsaid * uses).sum())

    def take(self, number: int) -> None:
        """Choose this sentence, after which its concepts are worth less and its fact nothing."""
        self.chosen[number] = None
        concepts, counts = self._rows[number]
        self._unsaid[concepts] *= self._decay[concepts] ** counts
        self._told[number].add(self._facts[number])


def _leads(sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentences that may open a summary."""
    story = [number for number, sentence in enumerate(sentences) if sentence.grade is Grade.STORY]
    for _, numbers in groupby(story, lambda number: sentences[number].place.document):
        for rank, number in enumerate(numbers):
            sentence = sentences[number]
            # A letter or a talk may come to its point late.
            may_lead = rank < _LEAD_SENTENCES or sentence.manner is Manner.UNPUNCTUATED
            is_point = sentence.manner is Manner.NOTE and sentence.emphasis > 1
            if (is_point or (may_lead and not sentence.needs_previous)) and sentence.quoted_share <= _MOST_QUOTED_LEAD:
                yield number


def runs_of(sentences: Sequence[Sentence]) -> list[list[int]]:
    """For each sentence, itself and those that it needs, in order. It is empty if they cannot be had."""
    runs: list[list[int]] = []
    for number, sentence in enumerate(sentences):
        if not sentence.needs_previous:
            runs.append([number])
        elif number > 0 and _can_be_leant_on(sentences[number - 1], sentence) and 0 < len(runs[-1]) < _LONGEST_RUN:
            runs.append([*runs[-1], number])
        else:
            runs.append([])
    return [[*run, run[-1] + 1] if run and sentences[run[-1]].needs_next else run for run in runs]


def _can_be_leant_on(previous: Sentence, sentence: Sentence) -> bool:
    return previous.grade is Grade.STORY and previous.place.document == sentence.place.document
