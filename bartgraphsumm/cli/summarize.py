"""`summarize` and `generate`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.flags import flag, with_flags
from bartgraphsumm.cli.group import stories_of
from bartgraphsumm.cli.inputs import corpus_of, text_in
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import readable
from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm.summarize.options import CommandOptions, Decoding, Loading, Request

AsJson = Annotated[bool, Option("--json", help="Write JSON Lines with each summary's sentences, score and sources.")]


@with_flags
def summarize(
    inputs: options.Inputs,
    *,
    output: options.Output = None,
    group: Annotated[
        bool, Option("--group", help="Sort all the documents into stories first, and summarize each story.")
    ] = False,
    as_json: AsJson = False,
    command: CommandOptions,
    loading: Loading,
    request: Request,
) -> None:
    """Write a summary of each cluster, one per line."""
    from bartgraphsumm.corpus.corpora import has_columns
    from bartgraphsumm.corpus.held import HeldCorpus
    from bartgraphsumm.corpus.tables import ColumnsWithQuery
    from bartgraphsumm.summarize.jobs import Job
    from bartgraphsumm.summarize.system import System

    claim(output, command.report)
    if loading.prompt:
        loading = replace(loading, prompt=text_in(Path(loading.prompt)))
    if request.query:
        request = replace(request, query=readable(request.query))
    system = System(command.method.lower(), loading, request)
    job = Job(system, output, command.shard, as_json or request.nbest is not None)
    if loading.nli_model and not (command.report or request.cite or system.repairs):
        raise InputError("--nli-model has no effect without --cite, --repair or --report")
    if command.check and not (command.report or request.cite):
        raise InputError("A check needs a place for its verdicts; add --report PAGE.html or --cite")
    if command.report and command.shard:
        raise InputError("A page covers a whole corpus; merge the shards, and then run `bartgraphsumm report`")
    corpus = corpus_of(inputs, command.document_column, None, command.id_column, command.screenplay)
    if command.query_column:
        request.refuse("query", beside="--query-column")
        loading.refuse("keep", beside="--query-column")
        if group or not all(map(has_columns, corpus.paths)):
            raise InputError("--query-column takes each row's question from a table or JSON, and not with --group")
        corpus = replace(corpus, columns=ColumnsWithQuery(**asdict(corpus.columns), query=command.query_column))
    if group:
        stories = stories_of(corpus)
        held = HeldCorpus.shard_of(stories, len(stories), command.shard)
    else:
        held = HeldCorpus.read(corpus, command.shard)
    if command.query_column:
        # A question that cannot be asked shows now, and not after hours of work.
        for cluster in held:
            system.request_for(cluster)
    if command.report is None:
        job.summarize_corpus(held)
        return

    from bartgraphsumm.report.summarizing import summarize_and_report

    has_verdicts = command.check or request.cite or loading.nli_model
    summarize_and_report(job, held, command.report, system.nli_model if has_verdicts else None)


@with_flags
def generate(
    data: Annotated[Path, Argument(help="The folder that `prepare` wrote.")],
    *,
    model: Annotated[str, Option(help="A checkpoint or a run's folder.")],
    split: Annotated[str, Option(help="train, val or test.")] = "test",
    output: options.Output = None,
    decoding: Decoding,
    device: options.Device = None,
    dtype: Annotated[str, flag(Loading, "dtype")] = Loading.dtype,
    as_json: AsJson = False,
    shard: options.Shard = None,
) -> None:
    """Decode prepared data: fairseq-generate's summaries, faster and in order."""
    from bartgraphsumm.summarize.jobs import Job
    from bartgraphsumm.summarize.system import System

    claim(output)
    loading = Loading.from_keywords({"model": model, "device": device, "dtype": dtype}, "generate")
    system = System("model", loading, Request(**asdict(decoding)))
    Job(system, output, shard, as_json or decoding.nbest is not None).summarize_prepared(data, split)
