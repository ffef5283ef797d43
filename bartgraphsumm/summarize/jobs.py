"""A file of summaries, from documents or from prepared data. A stopped run resumes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.held import HeldCorpus
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import suffix_of
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.formats import holds_records, require_known_format
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.resuming import shard_range, write_resumably
from bartgraphsumm.runtime.streams import is_stream
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.lengths import Lengths, lengths_for
from bartgraphsumm.summarize.strategies.plan import Plan, task_of
from bartgraphsumm.summarize.system import System
from bartgraphsumm.summarize.writers.base import Input
from bartgraphsumm.summarize.writing import Written, write_plans


@dataclass(frozen=True)
class Job:
    """`output` is None for standard output. With `as_json`, each line is a whole summary, and not only its text."""

    system: System
    output: Path | None
    shard: str | None = None
    as_json: bool = False

    def __post_init__(self) -> None:
        require_known_format(self.output)
        # The commands that read summaries would take each line of JSON for a summary's text.
        writes_json = self.as_json or self.system.request.cite
        if writes_json and self.output and not (holds_records(self.output) or is_stream(self.output)):
            raise InputError(
                f"--json, --nbest and --cite write JSON Lines, so end the name of {self.output} with .jsonl"
            )

    def summarize_corpus(self, corpus: HeldCorpus, observe: Callable[[Written], None] | None = None) -> None:
        """`corpus` holds this job's shard alone. `observe` sees each summary that this run writes."""

        def lines_from(done: int) -> Iterator[str]:
            summaries = self.system.write(corpus.after(done), wants_scores=self.as_json)
            for written in track(summaries, "Summarizing", len(corpus) - done):
                if observe:
                    observe(written)
                yield self._line(written, is_alone=len(corpus) == 1 and not self.shard)

        with self.system.writer.job(self.output) if self.system.method == "model" else nullcontext():
            self._write(lines_from, (), corpus.fingerprint)

    def summarize_prepared(self, folder: Path, split: str) -> None:
        from bartgraphsumm.summarize.writers.bart import BartWriter

        prepared = Prepared.load(folder)
        split = prepared.split_name(split)
        share = shard_range(self.shard, prepared.counts[split])

        def lines_from(done: int) -> Iterator[str]:
            writer, request, rest = BartWriter(self.system.loading), self.system.request, share[done:]
            writer.require_reads(prepared)
            lengths = lengths_for(request, writer.profile)
            sources = zip(rest, prepared.sources(split, rest), strict=True)
            plans = (_plan_of_source(place, source, lengths) for place, source in sources)
            summaries = track(write_plans(plans, writer, request), f"Decoding {split}", len(rest))
            return (self._line(written, knows_documents=False) for written in summaries)

        self._write(lines_from, prepared.files(split))

    def _write(self, lines_from: Callable[[int], Iterable[str]], inputs: Sequence[Path], *settings: object) -> None:
        # A run that stopped for want of patience, a key or memory goes on with another limit, key, batch or device.
        loading = replace(self.system.loading, timeout=None, api_key_env=None)
        if loading.dtype == "float32":
            loading = replace(loading, device="auto")
        request = replace(self.system.request, batch_size=None)
        options = [self.system.method, asdict(loading), asdict(request), self.shard, self.as_json]
        identity = [options, self.system.model_stamps(), settings]
        write_resumably(self.output, lambda: fingerprint(identity, inputs), lines_from)

    def _line(self, written: Written, knows_documents: bool = True, is_alone: bool = False) -> str:
        name = written.plan.cluster.id
        if self.as_json or self.system.request.cite:
            summary = self.system.summary_of(written)
            record = (summary if knows_documents else replace(summary, read=None)).to_json()
            keys = record if self.as_json else ("summary", "sentences")
            return json.dumps({"id": name} | {key: record[key] for key in keys})
        if holds_records(self.output):
            return json.dumps({"id": name, "summary": written.text})
        if is_alone and not (self.output and suffix_of(self.output) == ".hypo"):
            return written.text
        # Here each cluster has one line. Markdown needs its line breaks, and whatever reads summaries restores them.
        return written.text.replace("\n", " NEWLINE_CHAR " if written.plan.brief else " ")


def _plan_of_source(place: int, source: Source, lengths: Lengths) -> Plan:
    task = task_of(Input(source, len(source.text)), lengths)
    return Plan("one-pass", Cluster.of_texts(str(place + 1), ()), Selector({}), tasks=[task])
