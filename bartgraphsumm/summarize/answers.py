"""The sentences of a cluster that answer a question."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

import numpy as np

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.screenplay.script import Screenplay
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.selection.chances import rarity
from bartgraphsumm.selection.coverage import runs_of
from bartgraphsumm.selection.excerpts import Excerpt, as_sentence, excerpts_of
from bartgraphsumm.selection.grades import Grade
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.selection.sentences import Sentence, sentences_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.repeats import Told
from bartgraphsumm_english.sentences import CLOSING_MARKS
from bartgraphsumm_english.terms import terms_in
from bartgraphsumm_english.words import count_words

# The figures here were chosen on the validation questions of `benchmarks/questions.tsv`.
# With no sentence this relevant, the sources do not address a question, and only the nearest few are given.
ADDRESSED = 0.19
_NEAREST_SENTENCES = 2
# A sentence belongs to the answer if it is this relevant, or that share as relevant as the best one.
_RELEVANT = 0.3
_RELEVANT_SHARE = 0.5
# An answer often follows the sentence that raises its subject.
_CARRIED_SHARE = 0.7
# A headline or an item of a list may hold the answer, but a sentence tells it better.
_SHARES = {Grade.STORY: 1.0, Grade.ASIDE: 0.85, Grade.ROUGH: 0.85, Grade.FURNITURE: 0.0}
# About 12,000 words, which take the ranker ten seconds or so.
_MOST_RANKED = 600
# Of a longer text, it reads the passages that have most of the question's words, since an answer may have none.
_PASSAGE_SENTENCES = 3


class Answer:
    """A cluster's sentences, ranked for a query. `selector` holds its documents, or its screenplay as one."""

    def __init__(self, cluster: Cluster, query: str, clean: bool, device: str) -> None:
        self._is_screenplay = bool(cluster.screenplay)
        if cluster.screenplay:
            script = ScriptText(cluster.screenplay)
            self.selector = Selector({0: script.document})
            self._sentences = list(_statements_of(cluster.screenplay, script))
        else:
            self.selector = Selector(numbered_documents(cluster, clean))
            self._sentences = list(sentences_of(self.selector.documents, keeps_voice=True))
        self._runs = [run or [number] for number, run in enumerate(runs_of(self._sentences))]
        self._scores = _scores_of(self._sentences, query, device)
        self.is_addressed = bool(self._scores.max(initial=0) >= ADDRESSED)

    def excerpts(
        self,
        budget: int,
        cost: Callable[[str], int] = count_words,
        only_relevant: bool = True,
        enough: float = math.inf,
    ) -> list[Excerpt]:
        """The most relevant sentences that fit, each fact once, or else the best one alone.

        None is added once they cost `enough`. The best leads, and the others keep the order of the source. In a
        screenplay all of them do.
        """
        chosen: set[int] = set()
        leading: list[int] = []
        told = Told()
        ranked = self._ranked(only_relevant)
        for number in ranked:
            if min(budget, enough) <= 0:
                break
            if number in chosen or told.has(self._sentences[number].text):
                continue
            needed = [each for each in self._runs[number] if each not in chosen]
            price = sum(cost(self._sentences[each].text) for each in needed)
            if price > budget:
                continue
            chosen.update(needed)
            leading = leading or needed
            budget -= price
            enough -= price
            # A question tells nothing, so its reply may have the same words.
            for sentence in filterfalse(_is_question, (self._sentences[each] for each in needed)):
                told.add(sentence.text)
        order = sorted(chosen) if self._is_screenplay else self._in_order(chosen, leading)
        excerpts = excerpts_of(order or ranked[:1], self._sentences, names={})
        return [replace(each, text=as_sentence(each.text)) for each in excerpts]

    def _ranked(self, only_relevant: bool) -> list[int]:
        """The numbers of the sentences that may be part of the answer, the most relevant first."""
        ranked = [each for each in np.argsort(-self._scores, kind="stable").tolist() if self._scores[each] > 0]
        if not only_relevant:
            return ranked
        if not self.is_addressed:
            return ranked[:_NEAREST_SENTENCES]
        relevant = is_relevant(self._scores)
        return [each for each in ranked if relevant[each]]

    def _in_order(self, chosen: set[int], leading: list[int]) -> list[int]:
        """The best sentence and any that lean on it, then the rest of its document, and then the others."""
        while leading and leading[-1] + 1 in chosen and self._sentences[leading[-1] + 1].needs_previous:
            leading = [*leading, leading[-1] + 1]
        first_document = self._sentences[leading[0]].place.document if leading else None
        return sorted(
            chosen, key=lambda each: (each not in leading, self._sentences[each].place.document != first_document, each)
        )


def is_relevant(scores: np.ndarray) -> np.ndarray:
    return scores >= min(_RELEVANT, _RELEVANT_SHARE * scores.max(initial=0))


def _statements_of(screenplay: Screenplay, script: ScriptText) -> Iterator[Sentence]:
    statements = Story(screenplay).statements
    places = iter(script.places_of([passage for each in statements for passage in each.passages]))
    for statement in statements:
        own = [next(places) for _ in statement.passages]
        yield Sentence(Place(0, own[0].start, own[-1].end), statement.text, Grade.STORY)


def _scores_of(sentences: Sequence[Sentence], query: str, device: str) -> np.ndarray:
    if not sentences:
        return np.zeros(0)
    scores = relevance_of([each.text for each in sentences], query, device)
    carried = 0.0
    for number, sentence in enumerate(sentences):
        if number and sentences[number - 1].place.document != sentence.place.document:
            carried = 0
        own = scores[number]
        scores[number] = max(own, carried)
        # What a question was given goes on to its reply.
        carried = _CARRIED_SHARE * (scores[number] if _is_question(sentence) else own)
        scores[number] *= _SHARES[sentence.grade]
    return scores


def _is_question(sentence: Sentence) -> bool:
    return sentence.text.rstrip(CLOSING_MARKS).endswith("?")


def relevance_of(sentences: Sequence[str], query: str, device: str) -> np.ndarray:
    """How much each sentence bears on a question, from 0 to 1, by the ranker."""
    from bartgraphsumm.summarize.ranker import shared_ranker

    shares = _shares_of_words(sentences, query)
    in_passage = np.convolve(shares, np.ones(_PASSAGE_SENTENCES))[: len(shares)]
    numbers = np.argsort(-(shares + in_passage), kind="stable")[:_MOST_RANKED]
    relevance = np.zeros(len(sentences))
    relevance[numbers] = shared_ranker(device).relevance(query, [sentences[number] for number in numbers])
    return relevance


def _shares_of_words(sentences: Sequence[str], query: str) -> np.ndarray:
    terms = sorted(terms_in(query))
    # [sentences, terms]
    matches = np.array([[term in own for term in terms] for own in map(terms_in, sentences)], dtype=float)
    # A word that is all over these sentences, such as their subject's name, tells none from another.
    weights = np.array(list(map(rarity, terms))) * np.log((len(sentences) + 1) / (matches.sum(axis=0) + 0.5))
    return matches @ (weights / weights.sum())
