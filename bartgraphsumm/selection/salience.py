"""The sentences that cover a cluster's story within a budget."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import groupby

from bartgraphsumm.selection.chances import Chances, chances_of
from bartgraphsumm.selection.concepts import Concepts
from bartgraphsumm.selection.coverage import Coverage
from bartgraphsumm.selection.excerpts import Excerpt, excerpts_of, joined
from bartgraphsumm.selection.full_names import full_names, introduce
from bartgraphsumm.selection.grades import Grade
from bartgraphsumm.selection.manners import is_long
from bartgraphsumm.selection.outline import Outline
from bartgraphsumm.selection.sentences import Sentence, sentences_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.repeats import Told
from bartgraphsumm_english.words import count_words

# With a smaller share of its words in whole sentences, a cluster is of another sort, such as notes or a table.
_LEAST_STORY_SHARE = 1 / 3
# Of a long document's summary, the conclusions get about this share, up to so many words.
_CLOSING_SHARE = 0.25
_MOST_CLOSING_WORDS = 300
# One that draws no conclusions still has its last words told.
_ENDING_SHARE = 0.1
# A chosen sentence counts against others up to about twice as far off as the next one would be, were all evenly spread.
_WORDS_FOR_TWO_SENTENCES = 50


class Selector:
    """Chooses among a cluster's sentences, which it sorts and weighs once, when first asked.

    Attributes:
        documents: The documents, by their places in the cluster.
        replaced: From the place of a fact that no longer holds to that of the present one. The old facts are chosen
            only if there is nothing else, and the present ones before all else.
    """

    def __init__(self, documents: Mapping[int, Document], replaced: Mapping[Place, Place] | None = None) -> None:
        self.documents, self.replaced = documents, replaced or {}

    @cached_property
    def is_long(self) -> bool:
        return is_long(self.documents)

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences, is_out = [], False
        for each in sentences_of(self.documents):
            is_out = any(map(each.place.overlaps, self.replaced)) or (is_out and each.needs_previous)
            sentences.append(replace(each, grade=Grade.FURNITURE, needs_previous=False) if is_out else each)
        return sentences

    @cached_property
    def names(self) -> dict[int, Mapping[str, str]]:
        """For each document, from surname to full name."""
        return full_names(self.sentences)

    def most_salient(
        self, budget: int, cost: Callable[[str], int] = count_words, required: Sequence[Place] = ()
    ) -> list[Excerpt]:
        """Sentences whose costs fit the budget, document by document, and in the order of the source within each.

        The document that best opens the story comes first. Of a long document, they are its lead, its conclusions, and
        others from all along it.

        Args:
            budget: The most that the sentences may cost together.
            cost: A text's words or tokens. It is never less than its words.
            required: Places whose sentences are added, beyond the budget.
        """
        if not self.sentences:
            return []
        # Tokens are dear to count, and each sentence's are asked for again and again.
        cost = cost if cost is count_words else cache(cost)
        chosen = self._whole(budget)
        if not chosen or self._cost_of(chosen, cost) > budget:
            chosen = self._covering(budget, cost)
        return self._worded(list(dict.fromkeys([*chosen, *self._numbers_at(required)])))

    def untold(self, told: Sequence[Place], words: int) -> list[Excerpt]:
        """Up to so many words of the sentences that add most to those at the places that are `told`."""
        if not self.sentences:
            return []
        coverage = Coverage(self.sentences, self._concepts, self._chances)
        known = self._numbers_at(told)
        for number in known:
            coverage.take(number)

        def cost(number: int) -> int:
            return count_words(self.sentences[number].text)

        whole = words + sum(map(cost, known))
        if self._outline:
            _add_conclusions(coverage, self._outline, whole, words, cost)
        left = whole - sum(map(cost, coverage.chosen))
        coverage.add_detail([Grade.STORY], left, cost, _weight_for(coverage, self._outline, whole))
        return excerpts_of(sorted(coverage.chosen.keys() - known), self.sentences, names={})

    def _whole(self, budget: int) -> list[int]:
        """Each real sentence that no other document has told, if they might all fit and are most of the text."""
        real = {number: each for number, each in enumerate(self.sentences) if each.grade in (Grade.STORY, Grade.ASIDE)}
        if sum(count_words(each.said) for each in real.values()) > budget:
            return []
        if _story_share(self.sentences, (Grade.STORY, Grade.ASIDE)) < _LEAST_STORY_SHARE:
            return []
        numbers: list[int] = []
        told = Told()
        for _, group in groupby(real, lambda number: real[number].place.document):
            own = [number for number in group if real[number].frame or not told.has(real[number].text)]
            numbers += {real[number].text: number for number in reversed(own)}.values()
            for number in own:
                told.add(real[number].text)
        return sorted(numbers)

    def _covering(self, budget: int, cost: Callable[[str], int]) -> list[int]:
        """The lead and the gist, then detail, and lesser sentences only if there is little else."""
        sentences, outline = self.sentences, self._outline
        coverage = Coverage(sentences, self._concepts, self._chances)

        def most_cost(number: int) -> int:
            sentence = sentences[number]
            return cost(introduce(sentence.text, self.names.get(sentence.place.document, {}), known=set()))

        def left() -> int:
            return budget - self._cost_of(list(coverage.chosen), cost)

        if outline:
            coverage.add_gist(budget // 2, most_cost, words=0)
            _add_conclusions(coverage, outline, budget, left(), most_cost)
        else:
            coverage.add_in_order(self._numbers_at(list(self.replaced.values())), budget // 2, most_cost)
            coverage.add_gist(left(), most_cost)
        weight = _weight_for(coverage, outline, budget)
        coverage.add_detail([Grade.STORY], left(), most_cost, weight)
        # Each sentence was charged for full names that only the first to have them needs.
        coverage.add_detail([Grade.STORY], left(), most_cost, weight)
        # In a conversation, what is left over is small talk, which would seem to answer whatever was chosen.
        is_spoken = all(each.kind is Kind.CONVERSATION for each in self.documents.values())
        has_little = not is_spoken and left() > budget / 2 and _story_share(sentences) < _LEAST_STORY_SHARE
        if has_little or not coverage.chosen:
            coverage.add_detail([Grade.ASIDE, Grade.ROUGH], left(), most_cost, weight)
        if all(each.grade is Grade.FURNITURE for each in sentences):
            coverage.add_detail([Grade.FURNITURE], budget, most_cost)
        # A sentence gets its "But" back when the one before it is chosen, which nothing was charged for.
        while coverage.chosen and left() < 0:
            coverage.chosen.popitem()
        return list(coverage.chosen)

    def _cost_of(self, chosen: Sequence[int], cost: Callable[[str], int]) -> int:
        """A reader, who counts words, gets a list's lead-in once. A writer gets it with each item."""
        excerpts = self._worded(chosen)
        return count_words(joined(excerpts)) if cost is count_words else sum(cost(each.text) for each in excerpts)

    @cached_property
    def _outline(self) -> Outline | None:
        return Outline(self.sentences) if self.is_long else None

    @cached_property
    def _concepts(self) -> Concepts:
        return Concepts.of([each.said for each in self.sentences])

    @cached_property
    def _chances(self) -> Chances:
        """The chances were learnt from news, where only a document's start counts. So each section is given as one."""
        return chances_of(self._outline.in_sections if self._outline else self.sentences, self._concepts)

    def _numbers_at(self, places: Sequence[Place]) -> list[int]:
        return [number for number, each in enumerate(self.sentences) if any(map(each.place.overlaps, places))]

    def _worded(self, chosen: Sequence[int]) -> list[Excerpt]:
        """The document of the first choice leads, and all else keeps the order of the source."""
        leading = self.sentences[chosen[0]].place.document if chosen else None
        order = sorted(chosen, key=lambda number: (self.sentences[number].place.document != leading, number))
        return excerpts_of(order, self.sentences, self.names)


def _add_conclusions(coverage: Coverage, outline: Outline, whole: int, left: int, cost: Callable[[int], int]) -> None:
    """Give a long document's conclusions their share of the `whole` budget, of which so much is `left`."""
    share = _CLOSING_SHARE if outline.has_conclusions else _ENDING_SHARE
    # A lesser one that is told does not use up the share of a greater one.
    best_untold = max((weight for each, weight in outline.closing.items() if each not in coverage.chosen), default=0)
    told = sum(cost(each) for each in coverage.chosen if outline.closing.get(each, -1) >= best_untold)
    wanted = min(round(share * whole), _MOST_CLOSING_WORDS) - told
    coverage.add_detail([Grade.STORY], left, cost, lambda number: outline.closing.get(number, 0), enough_words=wanted)


def _weight_for(coverage: Coverage, outline: Outline | None, whole: int) -> Callable[[int], float]:
    return outline.spread(coverage.chosen, whole / _WORDS_FOR_TWO_SENTENCES) if outline else lambda number: 1


def _story_share(sentences: Sequence[Sentence], grades: Sequence[Grade] = (Grade.STORY,)) -> float:
    """The share of the words, furniture aside, that have one of these grades."""
    own = sum(count_words(each.said) for each in sentences if each.grade in grades)
    return own / max(sum(count_words(each.said) for each in sentences if each.grade is not Grade.FURNITURE), 1)
