"""The Python API for summarizing, with a model or with an extractive baseline."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike, fspath
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.given import Documents, as_cluster, is_one_document
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice
from bartgraphsumm.selection.baselines import METHODS
from bartgraphsumm.summarize.declaring import with_keywords_of
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Summary
from bartgraphsumm.summarize.system import System
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.base import AnyWriter


class Summarizer:
    """Summarizes documents about one story, or a screenplay. Make one with `Summarizer.load`.

    Example:
        >>> summarizer = Summarizer.load()
        >>> summary = summarizer.summary({"storm": Path("data/articles/storm.txt")}, words=30)
        >>> "lighthouse" in summary.text, summary.strategy, summary.read[0].document
        (True, 'extract', 'storm')
    """

    def __init__(self, writer: AnyWriter) -> None:
        self._writer = writer

    @with_keywords_of(Loading)
    @classmethod
    def load(cls, model: str | PathLike[str] | None = None, **options: Any) -> "Summarizer":
        """Load a model, or connect to a server.

        Args:
            model: A hub name, a transformers folder, a fairseq BART, or this project's checkpoint, adapter or run.
                The default is the shipped adapter. With `endpoint`, it is the server's name for a model.
            **options: How the model is loaded and what it reads, such as `device` or `dtype`.

        Returns:
            The summarizer. Threads can share it.

        Raises:
            InputError: The model cannot be had or used, or an option is wrong or would have no effect.
        """
        name = fspath(model) if isinstance(model, PathLike) else model
        writer = load_writer(Loading.from_keywords({"model": name, **options}, "Summarizer.load"))
        writer.load()
        return cls(writer)

    @with_keywords_of(Request)
    def summarize(self, documents: Documents, **options: Any) -> str:
        """The text of one summary. It takes what `summary` does, but for `nbest` and `cite`."""
        return next(self.summarize_many([documents], **options))

    @with_keywords_of(Request)
    def summarize_many(self, clusters: Iterable[Cluster | Documents], **options: Any) -> Iterator[str]:
        """The text of each cluster's summary, in order. It takes what `summaries` does, but for `nbest` and `cite`."""
        system = self._system(options)
        if system.request.candidates > 1 or system.request.cite:
            raise InputError("A string holds one summary's text; for `nbest` or `cite`, call `summary` or `summaries`")
        return (written.text for written in system.write(_as_clusters(clusters)))

    @with_keywords_of(Request)
    def summary(self, documents: Documents, **options: Any) -> Summary:
        """One summary, with its score, its candidates and what was read.

        Args:
            documents: A text, a `Path` or a `Document`; a list of those about one story; or a mapping from names to
                those. A `str` is always text. A single document that looks like a screenplay is read as one.
            **options: What is asked of the summary, such as `words`, `query` or `cite`.

        Returns:
            The summary. For empty documents, its text is empty.

        Raises:
            InputError: A document cannot be read, an option is wrong, or a server gives no answer.
        """
        return next(self.summaries([documents], **options))

    @with_keywords_of(Request)
    def summaries(self, clusters: Iterable[Cluster | Documents], **options: Any) -> Iterator[Summary]:
        """A summary for each cluster.

        Args:
            clusters: The documents of each cluster, as `summary` takes them. A lone document is one cluster.
            **options: Those of `summary`.

        Returns:
            The summaries, in order. They are written as they are asked for.

        Raises:
            InputError: A document cannot be read, an option is wrong, or a server gives no answer.
        """
        system = self._system(options)
        return map(system.summary_of, system.write(_as_clusters(clusters), wants_scores=True))

    def _system(self, options: Mapping[str, Any]) -> System:
        request = Request.from_keywords(options, "A summary")
        return System("model", self._writer.profile.loading, request, self._writer)


def _as_clusters(clusters: Any) -> Iterator[Cluster]:
    if is_one_document(clusters) or isinstance(clusters, Cluster):
        clusters = [clusters]
    if isinstance(clusters, Mapping):
        raise InputError("Give a list of clusters; a mapping from names to texts is one cluster")
    return (as_cluster(documents, number) for number, documents in enumerate(clusters, 1))


def baseline_summary(
    documents: Documents, method: str = "salient", *, words: int | None = None, clean: bool = True, cite: bool = False
) -> Summary:
    """Summarize in the documents' own sentences, as `summarize --method` does. It needs no model.

    Args:
        documents: A text, a `Path` or a `Document`; a list of those about one story; or a mapping from names to those.
        method: `salient`, `lead`, `lexrank`, `textrank` or `mmr`.
        words: At most this many words.
        clean: Whether to remove crawl notices, boilerplate and duplicate documents.
        cite: Also check each sentence and find its sources, for the summary's `citations`.

    Returns:
        The summary, which has no score.

    Raises:
        InputError: A document cannot be read, or an option is wrong.

    Example:
        >>> baseline_summary(["The ferry sank off Skarrow. All were saved."], "lead", words=5).text
        'The ferry sank off Skarrow.'
    """
    require_choice("method", method, METHODS)
    system = System(method, Loading(clean=clean), Request(words=words, cite=bool(cite)))
    (written,) = system.write([as_cluster(documents)])
    return system.summary_of(written)
