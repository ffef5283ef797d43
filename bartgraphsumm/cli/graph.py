"""The commands `annotate` and `graph`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.idle import warn_of_idle
from bartgraphsumm.cli.inputs import corpus_of
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm.runtime.settings import given
from graph_construction import GraphSettings


def annotate(
    inputs: options.Inputs,
    output: options.Output = None,
    backend: options.Backend = None,
    pipeline: options.Pipeline = None,
    coreference_archive: options.CoreferenceArchive = None,
    openie_archive: options.OpenieArchive = None,
    max_words: options.MaxWords = None,
    workers: options.Workers = 1,
    shard: options.Shard = None,
    no_clean: options.NoClean = False,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Find each document's triples and coreference, as JSON Lines."""
    from bartgraphsumm.corpus.annotating import annotate_corpus

    claim(output)
    chosen = given(
        backend=backend,
        pipeline=pipeline,
        coreference_archive=coreference_archive,
        openie_archive=openie_archive,
        max_words=max_words,
    )
    settings = GraphSettings(**chosen)
    corpus = corpus_of(inputs, document_column, id_column=id_column, screenplay=False)
    failures = annotate_corpus(corpus, output, settings, clean=not no_clean, workers=workers, shard=shard)
    if failures:
        raise InputError(f'The output is complete, but {failures} of its documents have an "error" and no annotations')


def graph(
    inputs: options.Inputs,
    output: options.Output = None,
    form: Annotated[
        str | None, Option("--format", help="linear, json or graphml (default: by the output's name, or linear).")
    ] = None,
    draw: Annotated[Path | None, Option(metavar="PICTURE.svg", help="Also draw one cluster's graph.")] = None,
    cluster: Annotated[str | None, Option(metavar="ID", help="Only this cluster; a line's id is its number.")] = None,
    stats: Annotated[bool, Option("--stats", help="Print the graphs' sizes against the input's length.")] = False,
    threshold: options.Threshold = None,
    order: options.Order = None,
    qualifiers: options.Qualifiers = None,
    backend: options.Backend = None,
    pipeline: options.Pipeline = None,
    coreference_archive: options.CoreferenceArchive = None,
    openie_archive: options.OpenieArchive = None,
    max_words: options.MaxWords = None,
    workers: options.Workers = 1,
    no_clean: options.NoClean = False,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Write each cluster's graph as a line, from documents or from the output of `annotate`."""
    from bartgraphsumm.corpus.annotating import annotated_clusters, holds_annotations
    from bartgraphsumm.corpus.graph_output import size_table, write_graphs

    claim(output, draw)
    parsing = given(
        backend=backend,
        pipeline=pipeline,
        coreference_archive=coreference_archive,
        openie_archive=openie_archive,
        max_words=max_words,
    )
    settings = GraphSettings(**parsing, **given(threshold=threshold, order=order, qualifiers=qualifiers))
    corpus = corpus_of(inputs, document_column, id_column=id_column, screenplay=False)
    # With --stats, --max-words says how much was read.
    idle = [name for name in parsing if not (stats and name == "max_words")]
    is_stored = all(map(holds_annotations, corpus.paths))
    if idle and is_stored:
        raise InputError(f"--{idle[0].replace('_', '-')} has no effect on stored triples; give it to `annotate`")
    if is_stored:
        warn_of_idle("on stored triples; give it to `annotate`", no_clean=no_clean)
    clusters = annotated_clusters(corpus, settings, clean=not no_clean, workers=workers, only=cluster)
    sizes_only = stats and output is None
    if sizes_only:
        warn_of_idle("with --stats, unless -o names a file for the graphs", format=form)
    sizes = write_graphs(clusters, settings, output, form, draw, sizes_only)
    if stats:
        print(size_table(sizes))
