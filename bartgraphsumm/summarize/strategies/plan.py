"""What a strategy is given and what it makes of it, and the steps that strategies share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.selection.excerpts import Excerpt, fitting
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.answers import Answer
from bartgraphsumm.summarize.briefing.brief import Brief
from bartgraphsumm.summarize.lengths import Lengths
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.writers.base import AnyWriter, Input, Profile, Task
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.times_of_writing import may_be_overtaken
from bartgraphsumm_english.words import count_words

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker


@dataclass(frozen=True)
class Assignment:
    """A cluster for a writer to summarize. The strategies that are tried on it share what is worked out here.

    Attributes:
        checker: Loads the checker, if the plan is to heed where the documents disagree.
    """

    cluster: Cluster
    writer: AnyWriter
    request: Request
    checker: "Callable[[], Checker] | None" = None

    @property
    def profile(self) -> Profile:
        return self.writer.profile

    @cached_property
    def documents(self) -> Mapping[int, Document]:
        """By their places in the cluster."""
        return numbered_documents(self.cluster, self.profile.clean)

    @cached_property
    def selector(self) -> Selector:
        documents = self.documents
        if not (self.checker and may_be_overtaken(documents.values())):
            return Selector(documents)
        checker, numbers = self.checker(), list(documents)
        found = checker.disagreements(checker.sources(list(documents.values())), only_overtaken=True)

        def in_cluster(place: Place) -> Place:
            return Place(numbers[place.document], place.start, place.end)

        settled = [each for each in found if each.is_settled]
        return Selector(documents, {in_cluster(each.sentence): in_cluster(each.against[0]) for each in settled})

    @cached_property
    def answer(self) -> Answer:
        """The sentences that bear on the request's query."""
        return Answer(self.cluster, str(self.request.query), self.profile.clean, self.profile.loading.device)


@dataclass(frozen=True)
class Plan:
    """What a writer is to read and write for one cluster.

    Attributes:
        strategy: Its name, as `Summary.strategy` gives it.
        selector: Holds the documents as the strategy prepared them, and chooses among their sentences.
        read: The places in those documents that the writer gets as text.
        tasks: The writer's passes.
        join: Makes a summary from one text for each task.
        text: The summary, if there are no tasks.
        facts: The places that the writer gets through a graph.
        excerpts: The extract that the writer draws on, if any.
        complete_to: The words up to which a repair adds what the writer left out of the story.
        writer: Who writes it. A baseline's plan has none.
        addresses_query: Whether the sources bear on the user's question. None if there is no question.
        brief: What the writer is told, if it follows instructions.
        parts: The runs of places that such a writer first takes notes on. Its task is made from the `notes`.
    """

    strategy: str
    cluster: Cluster
    selector: Selector
    read: Sequence[Place] = ()
    tasks: Sequence[Task] = ()
    join: Callable[[Sequence[str]], str] = "".join
    text: str = ""
    facts: Sequence[Place] = ()
    excerpts: Sequence[Excerpt] = ()
    complete_to: int = 0
    writer: AnyWriter | None = None
    addresses_query: bool | None = None
    brief: Brief | None = None
    parts: Sequence[Sequence[Place]] = ()
    notes: Sequence[str] = ()

    @property
    def documents(self) -> Mapping[int, Document]:
        """By their places in the cluster."""
        return self.selector.documents

    def best_sentences(self, words: int) -> list[Excerpt]:
        """What stands in where nothing that was written will do. An answer gets its best sentence, however long."""
        if self.addresses_query is None:
            return self.selector.most_salient(words)
        return fitting(self.excerpts, words) or list(self.excerpts[:1])

    def additions(self, told: Sequence[Place], words: int) -> list[Excerpt]:
        """Up to so many words that a summary of the places `told` lacks. An answer gains nothing off its question."""
        if self.addresses_query is None:
            return self.selector.untold(told, words)
        return fitting([each for each in self.excerpts if not any(map(each.place.overlaps, told))], words)


def task_of(given: Input, lengths: Lengths) -> Task:
    return Task(given, lengths.min_len_for(given.tokens), lengths.max_len, lengths.words)


def places_within(reach: int, text: str, places: Sequence[Place], documents: Mapping[int, Document]) -> list[Place]:
    """Of the places that make up `text`, what lies in its first `reach` characters."""
    if reach >= len(text.rstrip()):
        return list(places)
    own_words = sum(count_words(documents[each.document].text[each.start : each.end]) for each in places)
    # The text may have gained first names, which stand for no word of these places.
    gained = max(0, count_words(text) - own_words)
    return list(leading_words(places, documents, max(0, count_words(text[:reach]) - gained)))


def leading_words(places: Sequence[Place], documents: Mapping[int, Document], count: int) -> Iterator[Place]:
    """As much of these places as holds their first `count` words."""
    for place in places:
        passage = documents[place.document].text[place.start : place.end]
        words = list(islice(re.finditer(r"\S+", passage), count))
        if words:
            yield Place(place.document, place.start, place.start + words[-1].end())
        count -= len(words)
