"""A file of summaries, from documents or from prepared data. A stopped run resumes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.records import is_json_lines
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.resuming import shard_range, write_resumably
from bartgraphsumm.runtime.settings import given
from bartgraphsumm.screenplay import extraction

if TYPE_CHECKING:
    from bartgraphsumm.summarize.summarizer import Summarizer


@dataclass(frozen=True)
class System:
    """`loading` goes to `Summarizer.load`, and `decoding` to `summarize_many`. Both hold only what the user set."""

    method: str
    loading: dict[str, Any]
    decoding: dict[str, Any]

    def __post_init__(self) -> None:
        unused = (self.loading.keys() | self.decoding.keys()) - {"words", "clean", "keep"}
        if self.method != "model" and unused:
            raise InputError(f"--{min(unused).replace('_', '-')} has no effect with --method {self.method}")

    @cached_property
    def summarizer(self) -> "Summarizer":
        from bartgraphsumm.summarize.summarizer import Summarizer

        return Summarizer.load(**self.loading)

    def summarize(self, clusters: Iterable[Cluster]) -> Iterator[str]:
        if self.method == "model":
            return self.summarizer.summarize_many(clusters, **self.decoding)
        from bartgraphsumm.summarize.selection.baselines import extract

        clean, budget = self.loading.get("clean", True), given(words=self.decoding.get("words"))
        keep = self.loading.get("keep")

        def documents(cluster: Cluster) -> list[str]:
            if cluster.screenplay and keep:
                return [extraction.text_of(extraction.extract(cluster.screenplay, extraction.Extraction(keep)))]
            return documents_of(cluster, clean)

        return (extract(documents(cluster), self.method, **budget) for cluster in clusters)

    def job(self, inputs: Sequence[Path], *settings: object) -> Callable[[], str]:
        # A checkpoint is known by its size and date, since reading gigabytes would delay every start.
        model = Path(self.loading.get("model", ""))
        files = sorted(model.glob("**/*")) if "model" in self.loading and model.is_dir() else [model]
        stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
        return lambda: fingerprint([asdict(self), stamps, settings], inputs)


def summarize_files(system: System, corpus: Corpus, output: Path | None, shard: str | None = None) -> None:
    share = shard_range(shard, corpus.count())

    def lines_from(done: int) -> Iterator[str]:
        clusters, named = tee(islice(corpus, share.start + done, share.stop))
        summaries = track(system.summarize(clusters), "Summarizing", len(share) - done)
        return (_line(cluster.id, summary, output) for summary, cluster in zip(summaries, named, strict=True))

    write_resumably(output, system.job(corpus.paths, shard, corpus.columns, corpus.screenplay), lines_from)


def summarize_prepared(system: System, folder: Path, split: str, output: Path | None, shard: str | None) -> None:
    from bartgraphsumm.inputs.prepared import Prepared

    prepared = Prepared.load(folder)
    split = prepared.split_name(split)
    share = shard_range(shard, prepared.counts[split])

    def lines_from(done: int) -> Iterator[str]:
        system.summarizer._require_reads(prepared)
        rest = share[done:]
        summaries = system.summarizer._summarize_sources(prepared.sources(split, rest), **system.decoding)
        numbered = zip(track(summaries, f"Decoding {split}", len(rest)), rest, strict=True)
        return (_line(str(index + 1), summary, output) for summary, index in numbered)

    write_resumably(output, system.job(prepared.files(split), shard), lines_from)


def _line(cluster_id: str, summary: str, output: Path | None) -> str:
    return json.dumps({"id": cluster_id, "summary": summary}) if output and is_json_lines(output) else summary
