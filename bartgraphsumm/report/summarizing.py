"""`summarize --report`: the summaries as usual, and then their page."""

from dataclasses import replace
from pathlib import Path

from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.corpus.held import HeldCorpus
from bartgraphsumm.faithfulness.statements import stated_in
from bartgraphsumm.report.building import MAX_CLUSTERS, Report
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.summarize.jobs import Job
from bartgraphsumm.summarize.summary import Summary


def summarize_and_report(job: Job, corpus: HeldCorpus, page: Path, nli_model: str | None) -> None:
    count = len(corpus)
    if count > MAX_CLUSTERS:
        raise InputError(
            f"{count} clusters are past a page's limit of {MAX_CLUSTERS}; "
            "summarize with -o, and then run `bartgraphsumm report --sample N`"
        )
    references = [[text for text in (cluster.summary, *cluster.other_summaries) if text] for cluster in corpus]
    summaries: list[Summary] = []
    job.summarize_corpus(corpus, lambda written: summaries.append(replace(written.summary(), text=written.stated)))
    if job.output and len(summaries) < count:
        # This run went on from a stopped one.
        earlier = read_summaries(job.output)[: count - len(summaries)]
        summaries = [*(Summary(stated_in(text) if "\n" in text else text) for text in earlier), *summaries]
    report = Report(
        corpus,
        {job.system.name: summaries},
        references if all(references) else None,
        reader=job.system,
        written_by_reader=job.system.name,
        nli_model=nli_model,
    )
    report.write(range(count), page, [])
