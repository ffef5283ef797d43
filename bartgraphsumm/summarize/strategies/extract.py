"""An extract: the most salient sentences for a writer to rewrite in one pass, or a baseline's as they are."""

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.screenplay import extraction
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.summarize.lengths import lengths_for
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.selection.baselines import DEFAULT_WORDS, extract
from bartgraphsumm.summarize.selection.excerpts import texts_by_document
from bartgraphsumm.summarize.selection.salience import most_salient
from bartgraphsumm.summarize.strategies import one_pass
from bartgraphsumm.summarize.strategies.plan import Plan, places_within, task_of
from bartgraphsumm.summarize.writers.base import AnyWriter
from bartgraphsumm.text.places import Place

# The rest of the input limit is for what a writer puts around each document.
_FILL = 0.95


def plan(cluster: Cluster, writer: AnyWriter, request: Request) -> Plan | None:
    """None for a screenplay, of which one pass reads an extract in any case, and where no sentence fits."""
    if cluster.screenplay:
        return None
    texts = numbered_documents(cluster, writer.profile.clean)
    sentences = most_salient(texts, int(writer.profile.input_limit * _FILL), writer.cost)
    if not sentences:
        return None
    documents = texts_by_document(sentences)
    given = writer.read(list(documents.values()))
    read = []
    for (number, document), reach in zip(documents.items(), given.reach, strict=True):
        places = [sentence.place for sentence in sentences if sentence.place.document == number]
        read += places_within(reach, document, places, texts)
    task = task_of(given, lengths_for(request, writer.profile))
    return Plan("extract", cluster, [task], one_pass.join, texts, read)


def plan_baseline(cluster: Cluster, method: str, words: int | None, clean: bool, keep: str | None) -> Plan:
    """A plan with nothing for a writer to do. What was read is all that the method could choose from."""
    if cluster.screenplay and keep:
        script = ScriptText(cluster.screenplay)
        passages = extraction.extract(cluster.screenplay, extraction.Extraction(keep))
        texts, read = {0: script.text}, script.places_of(passages)
        documents = [extraction.text_of(passages)]
    else:
        texts = numbered_documents(cluster, clean)
        read = [Place(number, 0, len(text)) for number, text in texts.items()]
        documents = list(texts.values())
    summary = extract(documents, method, words or DEFAULT_WORDS)
    return Plan("extract", cluster, [], lambda written: summary, texts, read)
