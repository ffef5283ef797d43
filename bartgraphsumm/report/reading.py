"""Which parts of a cluster reach a model: as text, only through the graph, or not at all."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.model.tokens import MARKER_IDS
from bartgraphsumm.screenplay.extraction import Extraction, extract, text_of
from bartgraphsumm.summarize.strategies.in_parts import Digest
from bartgraphsumm.summarize.strategies.plot import runs_of_scenes
from bartgraphsumm.text.places import Place
from graph_construction import Graph


@dataclass(frozen=True)
class Scene:
    """`kept` is the share of its characters that the model reads."""

    title: str
    start: int
    length: int
    kept: float


@dataclass(frozen=True)
class Reading:
    documents: Sequence[str]
    as_text: list[Place]
    as_graph: list[Place] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)


def reading_of_documents(
    documents: Sequence[str], graph: Graph | None, encoder: InputEncoder, digest: Digest | None = None
) -> Reading:
    if digest and (runs := digest.runs(documents)):
        return Reading(documents, [Place(each.document, each.start, each.end) for run in runs for each in run])
    cluster = Cluster("", tuple(documents), graph=graph.linearize() if graph else "")
    source, as_text = encoder.source(cluster), []
    if encoder.recipe.graph_input != "only":
        bounds = pairwise([*source.text.document_starts, len(source.text)])
        number = -1
        for document, (start, end) in zip(encoder.documents(cluster), bounds, strict=False):
            number = documents.index(document, number + 1)
            # The tokens hold the document's opening, but for its spacing.
            count = len(encoder.vocabulary.decode(source.text.ids[start:end]).replace(" ", ""))
            last = max((match.end() for match in islice(re.finditer(r"\S", document), count)), default=0)
            as_text.append(Place(number, 0, last))
    written = sum(token in MARKER_IDS[2:] for token in (source.graph or source.text).ids)
    return Reading(
        documents, as_text, [Place(e.document, e.start, e.end) for e in (graph.facts() if graph else [])[:written]]
    )


def reading_of_screenplay(cluster: Cluster, encoder: InputEncoder, in_parts: bool, words: int | None) -> Reading:
    screenplay = cluster.screenplay or ()
    runs = (
        runs_of_scenes(cluster, encoder, words)
        if in_parts
        else [encoder.passages(screenplay, encoder.recipe.max_source_tokens - 2)]
    )
    chosen = Counter(passage for run in runs for passage in run)
    everything = extract(screenplay, Extraction("all"))
    as_text, scenes, offset = [], [], 0
    for _, group in groupby(everything, lambda passage: passage.scene):
        passages, start, kept = list(group), offset, 0
        for passage in passages:
            if chosen[passage] > 0:
                chosen[passage] -= 1
                as_text.append(Place(0, offset, offset + len(passage.text)))
                kept += len(passage.text) + 1
            offset += len(passage.text) + 1
        title = passages[0].text if passages[0].is_heading else "Opening"
        scenes.append(Scene(title, start, offset - start, round(kept / (offset - start), 2)))
    return Reading([text_of(everything)], as_text, scenes=scenes)
