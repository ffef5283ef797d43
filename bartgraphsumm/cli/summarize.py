"""`summarize` and `generate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.group import stories_of
from bartgraphsumm.cli.inputs import corpus_of
from bartgraphsumm.runtime.command import set_aside
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document, readable
from bartgraphsumm.runtime.outputs import claim


def summarize(
    inputs: options.Inputs,
    output: options.Output = None,
    model: Annotated[
        str | None,
        Option(help="A hub name, a folder, a checkpoint, or a server's model (default: the shipped adapter)."),
    ] = None,
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="Send the text to this OpenAI-compatible server; key: OPENAI_API_KEY.")
    ] = None,
    timeout: Annotated[float | None, Option(help="Seconds to wait for each of its answers (default 300).")] = None,
    prompt: Annotated[
        Path | None, Option(metavar="FILE", help="Your own instruction, which may have {documents} and {words}.")
    ] = None,
    method: Annotated[
        str, Option(help="model, or a baseline: lead, first, salient, lexrank, textrank, mmr.")
    ] = "model",
    strategy: Annotated[
        str | None, Option(help="What the model reads: auto (default), one-pass, parts, plot or extract.")
    ] = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="A question or a topic: summarize only what bears on it.")
    ] = None,
    group: Annotated[
        bool, Option("--group", help="Sort all the documents into stories first, and summarize each story.")
    ] = False,
    words: options.Words = None,
    beam: options.Beam = None,
    min_len: options.MinLen = None,
    max_len: options.MaxLen = None,
    lenpen: options.Lenpen = None,
    no_repeat_ngram: options.NoRepeatNgram = None,
    nbest: options.Nbest = None,
    sampling: options.Sampling = False,
    temperature: options.Temperature = None,
    top_k: options.TopK = None,
    top_p: options.TopP = None,
    seed: options.SamplingSeed = None,
    max_source_tokens: Annotated[int | None, Option(help="Tokens of text that the model reads.")] = None,
    batch_size: options.BatchSize = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    no_clean: options.NoClean = False,
    as_json: options.AsJson = False,
    report: Annotated[Path | None, Option(metavar="PAGE.html", help="Also show the source of each sentence.")] = None,
    check: options.Check = False,
    cite: Annotated[bool, Option("--cite", help="Write JSON Lines with each sentence's verdict and sources.")] = False,
    repair: Annotated[
        bool | None, Option(help="Replace or drop sentences that fail the check (default: only for the default model).")
    ] = None,
    nli_model: options.NliModel = None,
    screenplay: options.IsScreenplay = None,
    keep: options.Keep = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
    shard: options.Shard = None,
) -> None:
    """Write a summary of each cluster, one per line."""
    from bartgraphsumm.corpus.held import HeldCorpus
    from bartgraphsumm.summarize.jobs import Job
    from bartgraphsumm.summarize.system import System

    claim(output, report)
    set_aside(prompt)
    as_json = as_json or nbest is not None
    system = System.from_options(
        method,
        wants_scores=as_json,
        nli_model=nli_model,
        repair=repair,
        model=model,
        endpoint=endpoint,
        timeout=timeout,
        prompt=read_document(prompt) if prompt else None,
        device=device,
        dtype=dtype,
        max_source_tokens=max_source_tokens,
        clean=False if no_clean else None,
        keep=keep,
        query=query and readable(query),
        strategy=strategy.lower() if strategy else None,
        words=words,
        beam=beam,
        min_len=min_len,
        max_len=max_len,
        lenpen=lenpen,
        no_repeat_ngram=no_repeat_ngram,
        nbest=nbest,
        sampling=sampling or None,
        temperature=temperature,
        top_k=top_k,
        top_p=top_p,
        seed=seed,
        batch_size=batch_size,
    )
    job = Job(system, output, shard, as_json, cite)
    if report is None and nli_model and not (cite or system.repairs):
        raise InputError("--nli-model has no effect without --cite, --repair or --report")
    if report is None and check and not cite:
        raise InputError("A check needs a place for its verdicts; add --report PAGE.html or --cite")
    if report and shard:
        raise InputError("A page covers a whole corpus; merge the shards, and then run `bartgraphsumm report`")
    corpus = corpus_of(inputs, document_column, None, id_column, screenplay)
    if group:
        stories = stories_of(corpus)
        held = HeldCorpus.shard_of(stories, len(stories), shard)
    else:
        held = HeldCorpus.read(corpus, shard)
    if report is None:
        job.summarize_corpus(held)
        return

    from bartgraphsumm.report.summarizing import summarize_and_report

    summarize_and_report(job, held, report, nli_model or (CHECK_MODEL if check or cite else None))


def generate(
    data: Annotated[Path, Argument(help="The folder that `prepare` wrote.")],
    model: Annotated[str, Option(help="A checkpoint or a run's folder.")],
    split: Annotated[str, Option(help="train, val or test.")] = "test",
    output: options.Output = None,
    words: options.Words = None,
    beam: options.Beam = None,
    min_len: options.MinLen = None,
    max_len: options.MaxLen = None,
    lenpen: options.Lenpen = None,
    no_repeat_ngram: options.NoRepeatNgram = None,
    nbest: options.Nbest = None,
    sampling: options.Sampling = False,
    temperature: options.Temperature = None,
    top_k: options.TopK = None,
    top_p: options.TopP = None,
    seed: options.SamplingSeed = None,
    batch_size: options.BatchSize = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    as_json: options.AsJson = False,
    shard: options.Shard = None,
) -> None:
    """Decode prepared data: fairseq-generate's summaries, faster and in order."""
    from bartgraphsumm.summarize.jobs import Job
    from bartgraphsumm.summarize.system import System

    claim(output)
    system = System.from_options(
        model=model,
        device=device,
        dtype=dtype,
        words=words,
        beam=beam,
        min_len=min_len,
        max_len=max_len,
        lenpen=lenpen,
        no_repeat_ngram=no_repeat_ngram,
        nbest=nbest,
        sampling=sampling,
        temperature=temperature,
        top_k=top_k,
        top_p=top_p,
        seed=seed,
        batch_size=batch_size,
    )
    Job(system, output, shard, as_json or nbest is not None).summarize_prepared(data, split)
