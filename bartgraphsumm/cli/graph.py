from bartgraphsumm.cli import options
from bartgraphsumm.errors import InputError
from bartgraphsumm.settings import given
from graph_construction import GraphSettings, graph_from_annotations


def annotate(
    inputs: options.Inputs,
    output: options.Output = None,
    backend: options.Backend = None,
    pipeline: options.Pipeline = None,
    max_words: options.MaxWords = None,
    workers: options.Workers = 1,
    shard: options.Shard = None,
    no_clean: options.NoClean = False,
) -> None:
    """Find each document's triples and coreference, as JSON Lines."""
    from bartgraphsumm.corpus.annotating import annotate_corpus

    settings = GraphSettings(**given(backend=backend, pipeline=pipeline, max_words=max_words))
    if failures := annotate_corpus(inputs, output, settings, not no_clean, workers, shard):
        raise InputError(f'The output is complete, but {failures} of its documents have an "error" and no annotations')


def graph(
    inputs: options.Inputs,
    output: options.Output = None,
    threshold: options.Threshold = None,
    backend: options.Backend = None,
    pipeline: options.Pipeline = None,
    max_words: options.MaxWords = None,
    workers: options.Workers = 1,
    no_clean: options.NoClean = False,
) -> None:
    """Write each cluster's graph as a line, from documents or from the output of `annotate`."""
    from bartgraphsumm.corpus.annotating import annotated_clusters
    from bartgraphsumm.files import open_output
    from bartgraphsumm.progress import track

    settings = GraphSettings(**given(backend=backend, pipeline=pipeline, max_words=max_words, threshold=threshold))
    with open_output(output) as stream:
        for _, documents in track(annotated_clusters(inputs, settings, not no_clean, workers), "Building graphs"):
            print(graph_from_annotations(documents, settings).linearize(), file=stream)
