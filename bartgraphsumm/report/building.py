"""A report: the evidence for every summary of every cluster, as JSON or as a page."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from bartgraphsumm.corpus.annotating import annotated_clusters, holds_annotations
from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.evaluation import rouge, significance
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.report.pages import write_page
from bartgraphsumm.report.reading import Reading, reading_of_documents, reading_of_screenplay
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import open_output
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.summarize.strategies.in_parts import Digest
from bartgraphsumm.summarize.strategies.plot import reads_in_parts
from graph_construction import AnnotatedDocument, Graph, annotate, graph_from_annotations
from graph_construction.drawing import draw
from graph_construction.english.parsing import is_installed

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.entailment import Entailment

FORMAT_VERSION = 1
MAX_CLUSTERS = 500
_METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


@dataclass(frozen=True)
class Reader:
    """The model whose input the page shows. `in_parts` and `words` say how it goes through a screenplay."""

    name: str
    encoder: InputEncoder
    in_parts: bool = False
    words: int | None = None
    digest: Digest | None = None

    @classmethod
    def of(cls, model: str | None) -> "Reader":
        if model is None:
            name = "the default recipe (1,000 tokens of text and 500 of graph), since no model was named"
            return cls(name, InputEncoder(Recipe(), Vocabulary.load()), in_parts=True)
        from bartgraphsumm.checkpoints.pretrained import load_pretrained
        from bartgraphsumm.checkpoints.usage import input_of

        pretrained = load_pretrained(model)
        encoder = InputEncoder(*input_of(pretrained, model))
        digest = Digest(encoder) if pretrained.writes_short and not pretrained.recipe else None
        return cls(Path(model).name, encoder, reads_in_parts(encoder.recipe, bool(pretrained.recipe)), None, digest)


def chosen_clusters(count: int, sample: int | None, seed: int) -> Sequence[int]:
    if sample is None:
        if count > MAX_CLUSTERS:
            raise InputError(f"{count} clusters are past a page's limit of {MAX_CLUSTERS}; choose some with --sample N")
        return range(count)
    require_integer("--sample", sample, 1, MAX_CLUSTERS)
    return sorted(Random(seed).sample(range(count), min(sample, count)))


@dataclass(frozen=True)
class Report:
    """`systems` has a summary, and `references` a group, for each of the corpus's clusters."""

    corpus: Corpus
    systems: Mapping[str, Sequence[str]]
    references: Sequence[Sequence[str]] | None
    reader: Reader
    has_graphs: bool = True
    nli_model: str | None = None

    def write(self, chosen: Sequence[int], page: Path | None, evidence: Path | None) -> None:
        scores = {
            name: rouge(texts, self.references, metrics=_METRICS)
            for name, texts in self.systems.items()
            if self.references
        }
        clusters, pictures = [], []
        for index, cluster, graph, reading in track(self._readings(set(chosen)), "Finding evidence", len(chosen)):
            sources = Sources(reading.documents)
            summaries = {}
            for name, texts in self.systems.items():
                claims = sources.claims(texts[index])
                claims = sources.checked(claims, self._nli) if self.nli_model else claims
                own = {metric: each[index].f1 for metric, each in scores[name].examples.items()} if scores else None
                summaries[name] = {"sentences": list(map(asdict, claims)), "scores": own}
            record = {"id": cluster.id, **asdict(reading), "sentences": list(map(asdict, sources.sentences))}
            clusters.append(
                record | {"summaries": summaries, "references": self.references[index] if self.references else []}
            )
            pictures.append(draw(graph, background=None) if graph and graph.edges else None)
        first = next(iter(scores.values()), None)
        table = {
            name: each.to_json() | {"p_values": significance(each, first)} for name, each in scores.items() if first
        }
        data = {"format": FORMAT_VERSION, "systems": list(self.systems), "scores": table, "read_by": self.reader.name}
        data |= {"checked_by": self.nli_model, "clusters": clusters}
        if evidence:
            with open_output(evidence) as stream:
                print(json.dumps(data), file=stream)
        if page:
            write_page("report", ", ".join(self.systems), data | {"graphs": pictures}, page)

    def _readings(self, chosen: set[int]) -> Iterator[tuple[int, Cluster, Graph | None, Reading]]:
        reader, recipe = self.reader, self.reader.encoder.recipe
        # Documents are cleaned here, once, so that offsets into them hold.
        encoder = InputEncoder(replace(recipe, clean=False), reader.encoder.vocabulary)
        is_stored = all(map(holds_annotations, self.corpus.paths))
        stored = annotated_clusters(self.corpus, recipe.graph, False, 1) if is_stored else None
        builds = self.has_graphs and (recipe.needs_graph or is_installed(recipe.graph.pipeline))
        for index, cluster in enumerate(self.corpus.clusters(warns=False)):
            annotations: list[AnnotatedDocument] | None = next(stored)[1] if stored else None
            if index not in chosen:
                continue
            if cluster.screenplay:
                yield (
                    index,
                    cluster,
                    None,
                    reading_of_screenplay(cluster, reader.encoder, reader.in_parts, reader.words),
                )
                continue
            documents = (
                documents_of(cluster, recipe.clean) if annotations is None else [each.text for each in annotations]
            )
            if annotations is None and builds:
                annotations = annotate(documents, recipe.graph)
            graph = graph_from_annotations(annotations, recipe.graph) if annotations and self.has_graphs else None
            yield index, cluster, graph, reading_of_documents(documents, graph, encoder, reader.digest)

    @cached_property
    def _nli(self) -> "Entailment":
        from bartgraphsumm.faithfulness.entailment import Entailment

        return Entailment(self.nli_model or "", exact=False)
