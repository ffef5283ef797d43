from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.inputs import corpus_of
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm.runtime.settings import given, require_choice


def summarize(
    inputs: options.Inputs,
    output: options.Output = None,
    model: Annotated[
        str | None, Option(help="A hub name, a checkpoint or a run's folder (default facebook/bart-large-cnn).")
    ] = None,
    method: Annotated[
        str, Option(help="model, or a baseline: lead, first, salient, lexrank, textrank, mmr.")
    ] = "model",
    words: options.Words = None,
    beam: options.Beam = None,
    min_len: options.MinLen = None,
    max_len: options.MaxLen = None,
    lenpen: options.Lenpen = None,
    no_repeat_ngram: options.NoRepeatNgram = None,
    max_source_tokens: Annotated[int | None, Option(help="Tokens of text that the model reads.")] = None,
    batch_size: options.BatchSize = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    no_clean: options.NoClean = False,
    report: Annotated[Path | None, Option(metavar="PAGE.html", help="Also show the source of each sentence.")] = None,
    check: options.Check = False,
    screenplay: options.IsScreenplay = None,
    keep: options.Keep = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
    shard: options.Shard = None,
) -> None:
    """Write a summary of each cluster, one per line."""
    from bartgraphsumm.summarize.jobs import System, summarize_files
    from bartgraphsumm.summarize.selection.baselines import METHODS

    claim(output, report)
    require_choice("--method", method.lower(), ("model", *METHODS))
    loading = given(model=model, device=device, dtype=dtype, max_source_tokens=max_source_tokens, keep=keep)
    decoding = given(words=words, beam=beam, min_len=min_len, max_len=max_len, lenpen=lenpen)
    decoding |= given(no_repeat_ngram=no_repeat_ngram, batch_size=batch_size)
    system = System(method.lower(), loading | ({"clean": False} if no_clean else {}), decoding)
    corpus = corpus_of(inputs, document_column, None, id_column, screenplay)
    if report is None:
        if check:
            raise InputError("--check marks sentences on a page; add --report PAGE.html")
        summarize_files(system, corpus, output, shard)
        return

    from bartgraphsumm.report.summarizing import summarize_and_report

    if shard:
        raise InputError("A page covers a whole corpus; merge the shards, and then run `bartgraphsumm report`")
    summarize_and_report(system, corpus, output, report, check)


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
    batch_size: options.BatchSize = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    shard: options.Shard = None,
) -> None:
    """Decode prepared data: fairseq-generate's summaries, faster and in order."""
    from bartgraphsumm.summarize.jobs import System, summarize_prepared

    claim(output)
    decoding = given(words=words, beam=beam, min_len=min_len, max_len=max_len, lenpen=lenpen)
    decoding |= given(no_repeat_ngram=no_repeat_ngram, batch_size=batch_size)
    system = System("model", given(model=model, device=device, dtype=dtype), decoding)
    summarize_prepared(system, data, split, output, shard)
