"""The Python API for summarizing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.screenplay.script import parse_screenplay
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.strategies import plan_for, require_strategy
from bartgraphsumm.summarize.summary import Summary
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.base import AnyWriter, Loading
from bartgraphsumm.summarize.writing import Written, write_plans

# One text, several, or several by name.
Documents = str | Sequence[str] | Mapping[str, str]


class Summarizer:
    """Summarizes documents about one story, or a screenplay. Make one with `Summarizer.load`.

    Example:
        >>> summarizer = Summarizer.load(dtype="auto")
        >>> text = summarizer.summarize([first_article, second_article], words=150)
        >>> summary = summarizer.summary({"ap": first_article, "bbc": second_article}, nbest=3)
        >>> summary.sentences, summary.score, summary.read, summary.candidates
    """

    def __init__(self, writer: AnyWriter) -> None:
        self._writer = writer

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        *,
        device: str = "auto",
        dtype: str = "float32",
        max_source_tokens: int | None = None,
        clean: bool | None = None,
        keep: str | None = None,
        prompt: str | None = None,
        endpoint: str | None = None,
        timeout: float | None = None,
    ) -> "Summarizer":
        """Load a model, or connect to a server.

        Args:
            model: A hub name, a transformers folder, a fairseq BART, or this project's checkpoint, adapter or run.
                The default is facebook/bart-large-cnn. With `endpoint`, it is the server's name for a model.
            device: `auto`, `cpu`, `cuda` or `cuda:N`.
            dtype: `float32`, `auto` for the fastest, `bfloat16`, `float16` or `int8`.
            max_source_tokens: How much text the model reads in one pass.
            clean: Whether to remove crawl notices, boilerplate and duplicate documents.
            keep: What is read of a screenplay: `heuristic`, `all` or `dialogue`. Where this or one of the two
                before it is left out, a trained checkpoint's own recipe counts.
            prompt: An instruction in place of the usual one. It may have the fields `{documents}` and `{words}`.
            endpoint: The address of a server with OpenAI's chat API, which is then sent the documents. Its key is
                taken from OPENAI_API_KEY.
            timeout: Seconds to wait for each answer of that server.

        Raises:
            InputError: The model cannot be had or used, or a setting is wrong or would have no effect.
        """
        name = None if model is None else fspath(model)
        return cls(load_writer(Loading(name, device, dtype, max_source_tokens, clean, keep, prompt, endpoint, timeout)))

    def summarize(
        self,
        documents: Documents,
        *,
        words: int | None = None,
        beam: int | None = None,
        min_len: int | None = None,
        max_len: int | None = None,
        lenpen: float | None = None,
        no_repeat_ngram: int | None = None,
        **options: Any,
    ) -> str:
        """The text of one summary. The arguments are those of `summary`, without `nbest`."""
        summaries = self.summarize_many(
            [documents],
            words=words,
            beam=beam,
            min_len=min_len,
            max_len=max_len,
            lenpen=lenpen,
            no_repeat_ngram=no_repeat_ngram,
            **options,
        )
        return next(summaries)

    def summarize_many(
        self,
        clusters: Iterable[Cluster | Documents],
        *,
        words: int | None = None,
        beam: int | None = None,
        min_len: int | None = None,
        max_len: int | None = None,
        lenpen: float | None = None,
        no_repeat_ngram: int | None = None,
        batch_size: int | None = None,
        **options: Any,
    ) -> Iterator[str]:
        """The text of each cluster's summary, in order. The arguments are those of `summaries`, without `nbest`."""
        request = Request.from_options(
            words=words,
            beam=beam,
            min_len=min_len,
            max_len=max_len,
            lenpen=lenpen,
            no_repeat_ngram=no_repeat_ngram,
            batch_size=batch_size,
            **options,
        )
        if request.nbest > 1:
            raise InputError("A string holds one summary; for the n best, call `summary` or `summaries`")
        return (written.text for written in self._write(clusters, request))

    def summary(self, documents: Documents, **options: Any) -> Summary:
        """One summary, with its score, its candidates and what was read.

        Args:
            documents: One text, a list of texts about one story, or a mapping from names to such texts. A single
                text that looks like a screenplay is read as one.
            words: At most this many words, ending with a sentence.
            min_len, max_len: The fewest and the most tokens.
            beam, lenpen, no_repeat_ngram: As in fairseq. One that is left out is the model's own where it has any,
                and else 4, 2 and 3. An instruction-tuned model is decoded greedily.
            nbest: How many candidates to return.
            sampling: Draw tokens at random, in place of beam search.
            temperature, top_k, top_p: The shape of those draws. Each implies `sampling`.
            seed: Of those draws; the default is 1. The same seed and documents give the same summary.
            strategy: `auto`, `one-pass`, `parts`, `plot` or `extract`.

        Returns:
            The summary. For empty documents, its text is empty.

        Raises:
            InputError: A document is no string, a setting is wrong, or a server gives no answer.
        """
        return next(self.summaries([documents], **options))

    def summaries(self, clusters: Iterable[Cluster | Documents], **options: Any) -> Iterator[Summary]:
        """A summary for each cluster, in order, written as they are asked for.

        Args:
            clusters: The documents of each cluster, as `summary` takes them. A lone string is one cluster.
            batch_size: How many texts the model reads at once. A summary in parts has several.
            options: Those of `summary`.
        """
        request = Request.from_options(wants_scores=True, **options)
        return (written.summary() for written in self._write(clusters, request))

    def _write(self, clusters: Iterable[Cluster | Documents], request: Request) -> Iterator[Written]:
        require_strategy(request.strategy)
        if isinstance(clusters, str | Cluster):
            clusters = [clusters]
        if isinstance(clusters, Mapping):
            raise InputError("Give a list of clusters; a mapping from names to texts is one cluster")
        numbered = (_as_cluster(documents, number) for number, documents in enumerate(clusters, 1))
        return write_plans((plan_for(cluster, self._writer, request) for cluster in numbered), self._writer, request)


def _as_cluster(documents: Cluster | Documents, number: int) -> Cluster:
    if isinstance(documents, Cluster):
        return documents
    names: tuple[str, ...] = ()
    if isinstance(documents, Mapping):
        names, texts = tuple(map(str, documents)), tuple(documents.values())
    elif isinstance(documents, Iterable) and not isinstance(documents, str):
        texts = tuple(documents)
    else:
        texts = (documents,)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"Each document of cluster {number} must be a string that holds its text")
    screenplay = parse_screenplay(texts[0]) if len(texts) == 1 else None
    return Cluster(str(number), texts, screenplay=screenplay, names=names)
