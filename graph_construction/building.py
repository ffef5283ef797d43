"""From documents to annotations, and from annotations to a graph."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from graph_construction.annotations import AnnotatedDocument, Triple
from graph_construction.budget import leading_parts
from graph_construction.graph import Edge, Graph
from graph_construction.lines import unwrapped_sentence_spans
from graph_construction.merging import merge
from graph_construction.ordering import by_coverage
from graph_construction.resolution import resolve
from graph_construction.settings import DEFAULT_SETTINGS, GraphSettings

# The sentence of the last triple ends within this many characters of it.
_SENTENCE_REACH = 2000


def build_graph(documents: str | Sequence[str], settings: GraphSettings = DEFAULT_SETTINGS) -> Graph:
    """The graph of documents about one story."""
    return graph_from_annotations(annotate(documents, settings), settings)


def annotate(documents: str | Sequence[str], settings: GraphSettings = DEFAULT_SETTINGS) -> list[AnnotatedDocument]:
    """Each whole document, with the triples and coreference of the part that fits `settings.max_words`."""
    documents = [documents] if isinstance(documents, str) else documents
    annotated = annotate_whole(leading_parts(documents, settings), settings)
    return [replace(part, text=text) for part, text in zip(annotated, documents, strict=True)]


def annotate_whole(texts: Sequence[str], settings: GraphSettings) -> list[AnnotatedDocument]:
    if settings.backend == "allennlp":
        from graph_construction.allennlp_backend.client import worker_for

        return list(map(worker_for(settings.coreference_archive, settings.openie_archive).annotate, texts))

    from graph_construction.english.coreference import find_chains
    from graph_construction.english.parsing import parse
    from graph_construction.english.triples import find_triples

    return [
        AnnotatedDocument(each.text, find_triples(each), find_chains(each)) for each in parse(texts, settings.pipeline)
    ]


def graph_from_annotations(documents: Sequence[AnnotatedDocument], settings: GraphSettings = DEFAULT_SETTINGS) -> Graph:
    """Needs no parser, so trying another threshold is quick."""
    resolved = [list(resolve(document)) for document in documents]
    names = merge(
        Counter(phrase for triples in resolved for *pair, _ in triples for phrase in pair), settings.threshold
    )
    edges = []
    for number, (document, triples) in enumerate(zip(documents, resolved, strict=True)):
        sentences = _Sentences(document)
        for subject, object_, triple in triples:
            if names[subject] != names[object_]:
                fact = (names[subject], " ".join(triple.predicate.text.split()), names[object_])
                edges.append(Edge(*fact, number, triple.start, triple.end, sentences.around(triple)))
    connected = {node for component in Graph(tuple(edges)).components() if len(component) > 2 for node in component}
    graph = Graph(tuple(edge for edge in edges if edge.subject in connected))
    if settings.order == "paper":
        return graph
    return replace(graph, ordered_facts=by_coverage(graph.facts(), [document.text for document in documents]))


class _Sentences:
    def __init__(self, document: AnnotatedDocument) -> None:
        self._text = document.text[: max((triple.end for triple in document.triples), default=0) + _SENTENCE_REACH]
        self._starts = [0, *(start for start, _ in unwrapped_sentence_spans(self._text)), len(self._text)]

    def around(self, triple: Triple) -> str:
        first, last = (
            bisect_right(self._starts, at, hi=len(self._starts) - 1) for at in (triple.start, triple.end - 1)
        )
        return " ".join(self._text[self._starts[first - 1] : self._starts[last]].split())
