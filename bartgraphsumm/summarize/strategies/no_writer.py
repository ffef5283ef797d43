"""Plans with nothing for a writer to do: a text that is too short to summarize, and the extractive baselines."""

from collections.abc import Mapping
from dataclasses import replace

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.screenplay import extraction
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.selection.baselines import DEFAULT_WORDS, OPENING_METHODS, RANKERS, extract, ranked
from bartgraphsumm.selection.excerpts import Excerpt, fitting, joined, places_of
from bartgraphsumm.selection.openings import within
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.answers import Answer
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan, leading_words
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.words import count_words

# The share of a baseline's answer that goes to the most relevant sentences, whatever its method would choose.
_SURE_SHARE = 2 / 3


def as_it_is(assignment: Assignment) -> Plan:
    """The text itself is the summary."""
    selector = assignment.selector
    text = extract(list(selector.documents.values()), "first", assignment.request.words or DEFAULT_WORDS)
    return Plan("as-it-is", assignment.cluster, selector, _whole(selector.documents), text=text)


def plan_baseline(cluster: Cluster, method: str, loading: Loading, request: Request) -> Plan:
    """A baseline's summary. All that the method could choose from counts as read."""
    words, clean = request.words or DEFAULT_WORDS, loading.cleans
    if request.query:
        return _answer_of_baseline(cluster, Answer(cluster, request.query, clean, loading.device), method, words)
    if cluster.screenplay and loading.keep:
        script = ScriptText(cluster.screenplay)
        passages = extraction.extract(cluster.screenplay, extraction.Extraction(loading.keep))
        selector, read = Selector({0: script.document}), script.places_of(passages)
        summary = extract([Document(extraction.text_of(passages))], method, words)
    else:
        selector = Selector(numbered_documents(cluster, clean))
        read = _whole(selector.documents)
        if method in OPENING_METHODS and selector.is_long and not cluster.screenplay:
            read = [opening for whole in read for opening in leading_words([whole], selector.documents, words)]
        summary = extract(list(selector.documents.values()), method, words)
    return Plan("extract", cluster, selector, read, text=summary)


def answer_as_it_is(cluster: Cluster, answer: Answer, sentences: list[Excerpt], words: int | None = None) -> Plan:
    """These sentences themselves are the answer. If none fits into `words`, it is the start of the first."""
    text, read = joined(sentences, words), places_of(sentences)
    if words and not text:
        text = within([(each.frame.label, each.said) for each in sentences], words)
    return Plan("extract", cluster, answer.selector, read, text=text, addresses_query=answer.is_addressed)


def _answer_of_baseline(cluster: Cluster, answer: Answer, method: str, words: int) -> Plan:
    """The most relevant sentences take most of the words, and the method chooses among the other relevant ones."""
    sure = answer.excerpts(words, enough=round(words * _SURE_SHARE))
    left = words - count_words(joined(sure))
    others = [each for each in answer.excerpts(words * 2) if not any(each.place.overlaps(own.place) for own in sure)]
    rest = ranked(RANKERS[method], others, left) if method in RANKERS else fitting(others, left)
    plan = answer_as_it_is(cluster, answer, [*sure, *rest], words)
    return replace(plan, read=places_of([*sure, *others]))


def _whole(documents: Mapping[int, Document]) -> list[Place]:
    return [Place(number, 0, len(each.text)) for number, each in documents.items()]
