"""A report: the evidence for every summary of every cluster, as JSON or as a page."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from bartgraphsumm.corpus.annotating import holds_annotations, stored_annotations
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.held import HeldCorpus
from bartgraphsumm.corpus.stored_layouts import stored_block
from bartgraphsumm.evaluation import Scores, rouge, significance
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.faithfulness.verdicts import Finding
from bartgraphsumm.report.copied import copies_unread_text, with_copies_from_supports
from bartgraphsumm.report.pages import write_page
from bartgraphsumm.report.reading import Reading, ShownCluster
from bartgraphsumm.report.titles import title_of
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import open_output
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.summarize.summary import Candidate, Summary
from bartgraphsumm.summarize.system import System
from bartgraphsumm.summarize.writing import Written
from bartgraphsumm.text.locations import page_or_time
from bartgraphsumm_english.blocks import Block
from graph_construction import AnnotatedDocument, GraphSettings, annotate, graph_from_annotations

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
MAX_CLUSTERS = 500
_METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


def chosen_clusters(count: int, sample: int | None, seed: int) -> Sequence[int]:
    if sample is None:
        if count > MAX_CLUSTERS:
            raise InputError(f"{count} clusters are past a page's limit of {MAX_CLUSTERS}; choose some with --sample N")
        return range(count)
    require_integer("--sample", sample, 1, MAX_CLUSTERS)
    return sorted(Random(seed).sample(range(count), min(sample, count)))


@dataclass(frozen=True)
class Report:
    """The evidence for a corpus's summaries.

    Attributes:
        systems: For each system, a summary of each cluster.
        references: For each cluster, its references.
        reader: The model that wrote the summaries of the system `written_by_reader`. Where one of those does not say
            what was read, the model's plan for its cluster says that.
        device: Where to check, if there is no reader to say so.
        clean: Whether to clean the documents, if there is no reader to say so.
    """

    corpus: HeldCorpus
    systems: Mapping[str, Sequence[Summary]]
    references: Sequence[Sequence[str]] | None
    reader: System | None = None
    has_graphs: bool = True
    nli_model: str | None = None
    written_by_reader: str | None = None
    device: str = "auto"
    clean: bool = True
    # The clusters whose summaries belie the reader's plan.
    _misread: list[str] = field(default_factory=list, init=False)

    def write(self, chosen: Sequence[int], page: Path | None, evidence: Sequence[Path]) -> None:
        clusters, pictures = [], []
        for index, cluster, stored in track(self._clusters(set(chosen)), "Finding evidence", len(chosen)):
            # The offsets of stored annotations hold only in their own text.
            shown = ShownCluster(cluster, clean=stored is None and (self.reader.cleans if self.reader else self.clean))
            clusters.append(self._record(index, cluster, shown))
            wants_graph = page and self.has_graphs and not cluster.screenplay
            pictures.append(self._picture(shown, stored) if wants_graph else None)
        self._warn_of_misreading()
        data = {
            "format": FORMAT_VERSION,
            "systems": list(self.systems),
            "scores": self._score_table(),
            "read_by": self.reader.name if self.reader else "",
            "checked_by": self.nli_model,
            "clusters": clusters,
        }
        for path in evidence:
            with open_output(path) as stream:
                print(json.dumps(data), file=stream)
        if page:
            graphs = {"graphs": pictures, "has_graphs": self.has_graphs}
            write_page("report", ", ".join(self.systems), data | graphs, page)

    def _clusters(self, chosen: set[int]) -> Iterator[tuple[int, Cluster, list[AnnotatedDocument] | None]]:
        """The chosen clusters, each with its place, and its annotations if the corpus is the output of `annotate`."""
        paths = self.corpus.paths
        annotated = stored_annotations(paths) if paths and all(map(holds_annotations, paths)) else None
        for index, cluster in enumerate(self.corpus):
            stored = next(annotated)[1] if annotated else None
            if index in chosen:
                yield index, cluster, stored

    def _record(self, index: int, cluster: Cluster, shown: ShownCluster) -> dict[str, Any]:
        documents = list(shown.documents.values())
        summaries = {name: self._summary_record(name, index, cluster, shown) for name in self.systems}
        # The cluster's own as_text, as_graph and scenes are those of the first system that has any.
        readings = (summary["reading"] for summary in summaries.values())
        return {
            "id": cluster.id,
            "title": title_of(cluster) if cluster.screenplay else None,
            "cast": shown.cast,
            "documents": [document.text for document in documents],
            "names": shown.names,
            **next(filter(None, readings), asdict(Reading(scenes=shown.scenes()))),
            "blocks": [list(map(_block_record, document.blocks)) for document in documents],
            "sentences": list(map(asdict, shown.sentences)),
            "summaries": summaries,
            "references": self.references[index] if self.references else [],
        }

    def _summary_record(self, name: str, index: int, cluster: Cluster, shown: ShownCluster) -> dict[str, Any]:
        documents, summary = list(shown.documents.values()), self.systems[name][index]
        checker = shared_checker(self.nli_model, self.reader.loading.device if self.reader else self.device)
        findings = checker.findings(checker.sources(documents), summary.text)
        texts = [document.text for document in documents]
        reading, read_by = shown.reading_of(summary), None
        if reading is None and self.reader and name == self.written_by_reader:
            planned = shown.reading_of(Written(self.reader.plan(cluster), [Candidate("")]).summary())
            if planned and any(copies_unread_text(finding, texts, planned) for finding in findings):
                self._misread.append(cluster.id)
            else:
                reading, read_by = planned, self.reader.name
        return {
            "sentences": [_located(with_copies_from_supports(finding, texts, reading), shown) for finding in findings],
            "scores": self._example_scores(name, index),
            "reading": asdict(reading) if reading else None,
            "read_by": read_by,
        }

    def _warn_of_misreading(self) -> None:
        if self._misread:
            logger.warning(
                "%s copies text that the model would not read, so what it read is not shown for %d of the clusters, "
                "such as %s. Summaries from `summarize --json` say what was read",
                self.written_by_reader,
                len(self._misread),
                self._misread[0],
            )

    def _picture(self, shown: ShownCluster, stored: list[AnnotatedDocument] | None) -> str | None:
        settings = (
            self.reader.writer.profile.graph if self.reader and self.reader.method == "model" else GraphSettings()
        )
        annotations = annotate([each.text for each in shown.documents.values()], settings) if stored is None else stored
        graph = graph_from_annotations(annotations, settings) if annotations else None
        return graph.to_svg(background=None) if graph and graph.edges else None

    def _example_scores(self, name: str, index: int) -> dict[str, float] | None:
        if not self._scores:
            return None
        return {metric: examples[index].f1 for metric, examples in self._scores[name].examples.items()}

    def _score_table(self) -> dict[str, Any]:
        """Each system's scores, with a test of its difference from the first."""
        if not self._scores:
            return {}
        first = next(iter(self._scores.values()))
        return {name: each.to_json() | {"p_values": significance(each, first)} for name, each in self._scores.items()}

    @cached_property
    def _scores(self) -> dict[str, Scores]:
        if not self.references:
            return {}
        return {
            name: rouge([summary.text for summary in summaries], self.references, metrics=_METRICS)
            for name, summaries in self.systems.items()
        }


def _block_record(block: Block) -> dict[str, Any]:
    # The offsets of its shifts count in its text before cleaning.
    record = stored_block(replace(block, shifts=()))
    margin = page_or_time(block.shift_at(block.start))
    return record | {"margin": margin} if margin else record


def _located(finding: Finding, shown: ShownCluster) -> dict[str, Any]:
    """A finding as JSON, in which each passage says where it is."""
    passages = {"supports": finding.supports, "replaced_by": finding.replaced_by, "disputed_by": finding.disputed_by}
    return asdict(finding) | {
        name: [asdict(place) | asdict(shown.location_of(place)) for place in places]
        for name, places in passages.items()
    }
