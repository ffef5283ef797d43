"""The passages that might overturn a sentence, set out with its support in order of time for a model to read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bartgraphsumm.faithfulness.fitted import Regression, fitted
from bartgraphsumm.faithfulness.matching import Index, Match
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.points import is_amendment
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.times_of_writing import is_only_a_time, time_of_writing
from bartgraphsumm_english.words import count_words, one_line

_WORDS = 110
# Talk takes more words to say a thing, and comes back to it more often.
_WORDS_OF_TALK = 240
_WORDS_OF_TURN = 30
_LEAST_PASSAGES = 3
# The cosine from which two sentences may be on one matter.
_SAME_MATTER = 0.35
_MOST_COMPARED = 200


@dataclass(frozen=True)
class Account:
    """What the sources say on one matter.

    Attributes:
        stretches: Each passage's offsets in `text`.
        may_oppose: For each, that it is not older than the best support, nor only its neighbour in an early article.
        are_later: For each, that a date, the order of turns or a word like "Correction:" puts it after another.
    """

    text: str
    places: list[Place]
    stretches: list[tuple[int, int]]
    may_oppose: list[bool]
    are_later: list[bool]


class _Passage(NamedTuple):
    """A sentence, or a short turn, since "No. Make it noon." belongs together. `first` numbers its first sentence."""

    place: Place
    block: Block
    first: int


class Rivals:
    """A cluster's passages, with what is known of their order."""

    def __init__(self, documents: Sequence[Document], index: Index) -> None:
        self._documents, self._index = documents, index
        self._times = list(map(time_of_writing, documents))
        passages = _passages_of(documents)
        self.places = [each.place for each in passages]
        self._blocks = [each.block for each in passages]
        self._firsts = np.array([each.first for each in passages], dtype=int)
        self._owners = np.array([place.document for place in self.places], dtype=int)
        self._lengths = np.array([count_words(self.text_at(number)) for number in range(len(passages))])
        self._are_turns = np.array([documents[owner].kind is Kind.CONVERSATION for owner in self._owners])
        self._are_amendments = np.array([is_amendment(block.text) for block in self._blocks])

    @property
    def are_possible(self) -> bool:
        """A lone article or script is taken to agree with itself, unless it carries a correction."""
        return len(set(self._owners)) > 1 or bool(self._are_turns.any() or self._are_amendments.any())

    def retold(self, only_overtaken: bool) -> Iterator[int]:
        """The sentences, as a `Match` numbers them, whose matter another document or a correction takes up.

        Each document's first comes before any second. Turns are left out, since few state a fact by themselves.
        With `only_overtaken`, the other document must be known to be the later one.
        """
        depths = np.arange(len(self.places)) - np.searchsorted(self._owners, self._owners)
        for passage in np.argsort(depths, kind="stable")[:_MOST_COMPARED].tolist():
            owner, number = self._owners[passage], int(self._firsts[passage])
            orders = self._orders_against(owner)
            may_oppose = orders > 0 if only_overtaken else orders >= 0
            may_oppose[self._owners == owner] = self._are_amendments[self._owners == owner]
            is_fact = not (self._are_turns[passage] or is_only_a_time(self.text_at(passage)))
            if is_fact and may_oppose.any() and not self._are_amendments[passage]:
                cosines = self._best_of(self._index.match(self._index.passages[number]).cosines)
                if cosines[may_oppose].max() >= _SAME_MATTER:
                    yield number

    def text_at(self, number: int) -> str:
        place, speaker = self.places[number], self._blocks[number].speaker
        words = one_line(self._documents[place.document].text[place.start : place.end])
        return f"{speaker}: {words}" if speaker else words

    def features(self, match: Match) -> dict[str, np.ndarray]:
        """For each passage, what tells whether it speaks against the sentence."""
        fit, held = self._best_of(match.fit), self._best_of(match.alike) @ match.weights
        support = int(fit.argmax())
        like_support = self._index.match(self._index.passages[int(match.fit.argmax())])
        steps = np.arange(len(fit)) - support
        is_own = self._owners == self._owners[support]
        orders = self._orders_against(self._owners[support])
        return {
            "fit": fit,
            "held": held,
            "meaning": self._best_of(match.cosines),
            "like_support": self._best_of(like_support.cosines) * (steps != 0),
            "rank": np.log1p(np.argsort(np.argsort(-fit, kind="stable"))),
            "fit_of_turn_before": np.pad(fit, 1)[:-2] * self._are_turns,
            "word_of_its_own": (self._best_of(match.same) * match.weights).max(axis=1) * len(match.weights),
            "is_support": steps == 0,
            "same_article": is_own & ~self._are_turns & ~self._are_amendments,
            "later_document": orders > 0,
            "earlier_document": orders < 0,
            "later_turn": self._are_turns & is_own & (steps > 0),
            "earlier_turn": self._are_turns & is_own & (steps < 0),
            "length": np.log(self._lengths),
        }

    def account(self, match: Match, model: Regression | None = None) -> Account:
        """The best support and the likeliest rivals. `model` replaces the shipped one while a new one is fitted."""
        model = model or fitted("rivals")
        features = self.features(match)
        chances = model.probability(features)
        # A sentence's best match may be the very passage that corrects it, so the next best is read too.
        chosen = set(np.argsort(-features["fit"], kind="stable")[:2].tolist())
        most_words = _WORDS_OF_TALK if self._are_turns[features["fit"].argmax()] else _WORDS
        for number in np.argsort(-chances, kind="stable").tolist():
            is_full = chances[number] < model.threshold or self._lengths[list(chosen | {number})].sum() > most_words
            if is_full and len(chosen) >= _LEAST_PASSAGES:
                break
            chosen.add(number)
        numbers = sorted(sorted(chosen), key=cmp_to_key(self._order_of_passages))
        text, stretches = self._set_out(numbers)
        are_later = [any(self._is_later(number, other) for other in numbers) for number in numbers]
        is_older = (features["earlier_document"] | features["earlier_turn"])[numbers]
        is_beside = (features["same_article"] & ~features["is_support"])[numbers]
        may_oppose = (~is_older & (~is_beside | are_later)).tolist()
        return Account(text, [self.places[number] for number in numbers], stretches, may_oppose, are_later)

    def _set_out(self, numbers: list[int]) -> tuple[str, list[tuple[int, int]]]:
        text, stretches = "", []
        for last, number in pairwise([numbers[0], *numbers]):
            if self._owners[last] != self._owners[number]:
                text += " Later: " if self._order_of_passages(number, last) > 0 else " Elsewhere: "
            elif text:
                text += " "
            start = len(text)
            text += self.text_at(number)
            stretches.append((start, len(text)))
        return text, stretches

    def _is_later(self, one: int, other: int) -> bool:
        if self._owners[one] != self._owners[other]:
            return self._order_of_passages(one, other) > 0
        return bool(one > other if self._are_turns[one] else self._are_amendments[one])

    def _order_of_passages(self, one: int, other: int) -> int:
        return self._order(self._owners[one], self._owners[other])

    def _orders_against(self, other: int) -> np.ndarray:
        """The `_order` of each passage's document."""
        return np.array([self._order(each, other) for each in range(len(self._documents))])[self._owners]

    def _order(self, document: int, other: int) -> int:
        """1 if it was written after the other, -1 if before, and 0 if that is not known."""
        return self._times[document].is_after(self._times[other]) - self._times[other].is_after(self._times[document])

    def _best_of(self, of_sentences: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(of_sentences, self._firsts)


def _passages_of(documents: Sequence[Document]) -> list[_Passage]:
    passages: list[_Passage] = []
    sentences = [(owner, each) for owner, document in enumerate(documents) for each in document.sentences]
    for number, (owner, sentence) in enumerate(each for each in sentences if has_words(each[1].text)):
        if passages and sentence.block.speaker and sentence.block is passages[-1].block:
            start = passages[-1].place.start
            if count_words(documents[owner].text[start : sentence.end]) <= _WORDS_OF_TURN:
                passages[-1] = passages[-1]._replace(place=Place(owner, start, sentence.end))
                continue
        passages.append(_Passage(Place(owner, sentence.start, sentence.end), sentence.block, number))
    return passages
