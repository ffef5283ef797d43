"""The sentences that cover a cluster's story within a budget."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from bartgraphsumm.selection.chances import chances_of
from bartgraphsumm.selection.concepts import Concepts
from bartgraphsumm.selection.coverage import Coverage
from bartgraphsumm.selection.excerpts import Excerpt, excerpts_of
from bartgraphsumm.selection.full_names import full_names, introduce
from bartgraphsumm.selection.sentences import Kind, Sentence, sentences_of
from bartgraphsumm.text.places import Place
from bartgraphsumm.text.prose import count_words

# With a smaller share of its words in plain reporting, a cluster is of another sort, such as a letter or notes.
_LEAST_STORY_SHARE = 1 / 3


def most_salient(
    documents: Mapping[int, str], budget: int, cost: Callable[[str], int], required: Sequence[Place] = ()
) -> list[Excerpt]:
    """Sentences whose costs fit the budget, document by document, and in the order of the source within each.

    The document that best opens the story comes first.

    Args:
        documents: The texts, by their places in the cluster.
        budget: The most that the sentences may cost together.
        cost: A text's words or tokens. It is never less than its words.
        required: Places whose sentences are added, beyond the budget.
    """
    sentences = list(sentences_of(documents))
    if not sentences:
        return []
    concepts = Concepts.of([each.text for each in sentences])
    coverage = Coverage(sentences, concepts, chances_of(sentences, concepts))
    names = full_names(sentences)
    cost = cache(cost)

    def most_cost(number: int) -> int:
        sentence = sentences[number]
        return cost(introduce(sentence.text, names.get(sentence.place.document, {}), known=set()))

    def excerpts() -> list[Excerpt]:
        return excerpts_of(_in_reading_order(list(coverage.chosen), sentences), sentences, names)

    def left() -> int:
        return budget - sum(cost(excerpt.text) for excerpt in excerpts())

    coverage.add_gist(budget, most_cost)
    coverage.add_detail(Kind.STORY, left(), most_cost)
    # Each sentence was charged for full names that only the first to have them needs.
    coverage.add_detail(Kind.STORY, left(), most_cost)
    if not coverage.chosen or (left() > budget / 2 and _story_share(sentences) < _LEAST_STORY_SHARE):
        coverage.add_detail(Kind.ROUGH, left(), most_cost)
    if all(each.kind is Kind.FURNITURE for each in sentences):
        coverage.add_detail(Kind.FURNITURE, budget, most_cost)
    # A sentence gets its "But" back when the one before it is chosen, which nothing was charged for.
    while coverage.chosen and left() < 0:
        coverage.chosen.popitem()
    added = [number for number, each in enumerate(sentences) if any(map(each.place.overlaps, required))]
    return excerpts_of(_in_reading_order(list(dict.fromkeys([*coverage.chosen, *added])), sentences), sentences, names)


def untold(documents: Mapping[int, str], told: Sequence[Place], words: int) -> list[Excerpt]:
    """Up to so many words of the sentences that add most to those at the places that are `told`."""
    sentences = list(sentences_of(documents))
    if not sentences:
        return []
    concepts = Concepts.of([each.text for each in sentences])
    coverage = Coverage(sentences, concepts, chances_of(sentences, concepts))
    known = {number for number, each in enumerate(sentences) if any(map(each.place.overlaps, told))}
    for number in sorted(known):
        coverage.take_as_told(number)
    coverage.add_detail(Kind.STORY, words, lambda number: count_words(sentences[number].text))
    return excerpts_of(sorted(coverage.chosen.keys() - known), sentences, names={})


def _story_share(sentences: Sequence[Sentence]) -> float:
    story = sum(count_words(each.text) for each in sentences if each.kind is Kind.STORY)
    rough = sum(count_words(each.text) for each in sentences if each.kind is Kind.ROUGH)
    return story / max(story + rough, 1)


def _in_reading_order(chosen: Sequence[int], sentences: Sequence[Sentence]) -> list[int]:
    """The document of the first choice leads, and all else keeps the order of the source."""
    leading = sentences[chosen[0]].place.document if chosen else None
    return sorted(chosen, key=lambda number: (sentences[number].place.document != leading, number))
