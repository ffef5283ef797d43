"""A training pair in which the input supports all of the target. A model taught otherwise learns to invent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.faithfulness.credits import without_credits
from bartgraphsumm.faithfulness.evidence import Trace
from bartgraphsumm.faithfulness.names import SourceNames
from bartgraphsumm.faithfulness.premises import close_window
from bartgraphsumm.faithfulness.quantities import SourceNumbers
from bartgraphsumm.faithfulness.revising import Checked, Draft, Passage, in_passages, stand_ins_at, text_of
from bartgraphsumm.faithfulness.supports import strongest
from bartgraphsumm.selection.excerpts import texts_by_document
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.furniture import may_point_to_link
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.terms import terms_of
from bartgraphsumm_english.words import count_words

# The share of a sentence that its closest source sentences must hold, by words or by their meaning.
_LEAST_HELD = 0.5
# A shorter opening is mostly a teaser.
_FEWEST_OPENING_WORDS = 16
# The input's share that is chosen without the reference, as all of it will be in use.
_UNGUIDED_SHARE = 0.25


def grounded(
    reference: str, documents: Mapping[int, Document], budget: int, cost: Callable[[str], int]
) -> tuple[list[str], str]:
    """An extract of the documents, and the reference revised to say nothing that the extract lacks.

    Credits to outlets go, and a sentence that the sources do not support gives way to their own closest one. The
    extract has the sentences behind the target, and the most salient few.
    """
    selector, unguided = Selector(documents), int(_UNGUIDED_SHARE * budget)
    target = _Target(selector, budget - unguided, cost)
    checked = list(target.checked(_without_asides(reference, documents)))
    lead = [Passage(each.text, {each.place}) for each in selector.most_salient(unguided, cost)[:1]]
    if checked:
        opening = checked[0].passage
        is_sound = checked[0].is_sound and count_words(opening.text) >= _FEWEST_OPENING_WORDS
        checked[0] = Checked(opening, is_sound, stand_ins=lead)
    passages = target.revise(checked) or lead

    behind = [place for passage in passages for place in passage.origin]
    texts = list(texts_by_document(selector.most_salient(unguided, cost, behind)).values())
    extract = list(map(Document, texts))
    names, quantities = SourceNames(extract), SourceNumbers(extract)
    held = [
        each
        for each in passages
        if not any(names.doubts(Document(each.text), 0, len(each.text))) and not any(quantities.doubts(each.text))
    ]
    return texts or [each.text for each in documents.values()], text_of(held) or reference


def _without_asides(reference: str, documents: Mapping[int, Document]) -> str:
    """The reference without its credits to outlets, its pointers to other pages, and its sentences in brackets."""
    known = set(terms_of(" ".join(each.text for each in documents.values())))
    sentences = [each for each in split_sentences(reference) if not (each.startswith("(") or may_point_to_link(each))]
    return " ".join(without_credits(each, known) for each in sentences)


class _Target(Draft[set[Place]]):
    """A passage's origin is the source sentences behind it, all of which the input must have room for."""

    def __init__(self, selector: Selector, budget: int, cost: Callable[[str], int]) -> None:
        super().__init__()
        self._selector, self._budget, self._cost = selector, budget, cost
        self._sources = shared_checker(None, "auto").sources(list(selector.documents.values()))
        numbers = list(selector.documents)
        self._places = [replace(place, document=numbers[place.document]) for place in self._sources.sentences]

    def admits(self, passage: Passage[set[Place]]) -> bool:
        places = passage.origin.union(*(each.origin for each in self.passages))
        documents = self._selector.documents
        return sum(self._cost(documents[each.document].text[each.start : each.end]) for each in places) <= self._budget

    def checked(self, reference: str) -> Iterator[Checked[set[Place]]]:
        for run in in_passages(self._sources.trace(reference)):
            behind = list(map(self._places_behind, run))
            passage = Passage(text_of(run), {place for places in behind for place in places})
            yield Checked(passage, is_sound=all(behind), stand_ins=self._stand_ins(run[0]))

    def _places_behind(self, trace: Trace) -> Sequence[Place]:
        """The source sentences that hold this one. There are none if it is not supported."""
        if trace.match is None or trace.marks or trace.hints - {"quantity"}:
            return []
        window = close_window(self._sources.index, trace.match)
        is_held = trace.match.alike[window].max(axis=0) @ trace.match.weights >= _LEAST_HELD
        return [self._places[number] for number in window] if is_held else []

    def _stand_ins(self, trace: Trace) -> Iterator[Passage[set[Place]]]:
        supports = strongest(trace.features, self._places, self._sources.index.has_meaning) if trace.match else []
        for own in stand_ins_at(supports, self._selector.sentences):
            yield Passage(own.text, {own.place})
