"""The Python API for summarizing."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike, fspath
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.given import Documents, as_cluster
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.summarize.notices import with_notices
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.strategies import plan_for, require_strategy
from bartgraphsumm.summarize.summary import Summary
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.base import AnyWriter, Loading
from bartgraphsumm.summarize.writing import Written, write_plans


class Summarizer:
    """Summarizes documents about one story, or a screenplay. Make one with `Summarizer.load`.

    Example:
        >>> summarizer = Summarizer.load(dtype="auto")
        >>> text = summarizer.summarize([first_article, second_article], words=150)
        >>> summary = summarizer.summary({"ap": first_article, "bbc": second_article}, nbest=3)
        >>> summary.sentences, summary.score, summary.read, summary.candidates
    """

    def __init__(self, writer: AnyWriter, nli_model: str = CHECK_MODEL, device: str = "auto") -> None:
        self._writer = writer
        self._nli_model = nli_model
        self._device = device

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
        nli_model: str | PathLike[str] | None = None,
    ) -> "Summarizer":
        """Load a model, or connect to a server.

        Args:
            model: A hub name, a transformers folder, a fairseq BART, or this project's checkpoint, adapter or run.
                The default is the shipped adapter. With `endpoint`, it is the server's name for a model.
            device: `auto`, `cpu`, `cuda` or `cuda:N`.
            dtype: `float32`, `auto` for the fastest, `bfloat16`, `float16` or `int8`.
            max_source_tokens: How much text the model reads in one pass.
            clean: Whether to remove crawl notices, boilerplate and duplicate documents.
            keep: What is read of a screenplay: `heuristic`, `salient`, `all` or `dialogue`. Where this or one of
                the two before it is left out, a trained checkpoint's own recipe counts.
            prompt: An instruction in place of the usual one. It may have the fields `{documents}` and `{words}`.
            endpoint: The address of a server with OpenAI's chat API, which is then sent the documents. Its key is
                taken from OPENAI_API_KEY.
            timeout: Seconds to wait for each answer of that server.
            nli_model: The entailment model for `cite` and `repair`, as a hub name or a folder.

        Raises:
            InputError: The model cannot be had or used, or a setting is wrong or would have no effect.
        """
        name = None if model is None else fspath(model)
        loading = Loading(name, device, dtype, max_source_tokens, clean, keep, prompt, endpoint, timeout)
        return cls(load_writer(loading), fspath(nli_model or CHECK_MODEL), device)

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
            query: A question or a topic. Only what bears on it is summarized, and the summary's `addresses_query`
                says whether anything does.
            min_len, max_len: The fewest and the most tokens.
            beam, lenpen, no_repeat_ngram: As in fairseq. One that is left out is the model's own where it has any,
                and else 4, 2 and 3. An instruction-tuned model is decoded greedily.
            nbest: How many candidates to return.
            sampling: Draw tokens at random, in place of beam search.
            temperature, top_k, top_p: The shape of those draws. Each implies `sampling`.
            seed: Of those draws; the default is 1. The same seed and documents give the same summary.
            strategy: `auto`, `one-pass`, `parts`, `plot` or `extract`.
            repair: Whether a sentence that fails the check gives way to the source's own, or goes. Left out, that is
                done for the default model alone.
            cite: Also check each sentence and find its sources, for the summary's `citations`.

        Returns:
            The summary. For empty documents, its text is empty.

        Raises:
            InputError: A document is no string, a setting is wrong, or a server gives no answer.
        """
        return next(self.summaries([documents], **options))

    def summaries(
        self, clusters: Iterable[Cluster | Documents], *, cite: bool = False, **options: Any
    ) -> Iterator[Summary]:
        """A summary for each cluster, in order, written as they are asked for.

        Args:
            clusters: The documents of each cluster, as `summary` takes them. A lone string is one cluster.
            batch_size: How many texts the model reads at once. A summary in parts has several.
            cite, options: Those of `summary`.
        """
        request = Request.from_options(wants_scores=True, **options)
        checker = shared_checker(self._nli_model, self._device) if cite else None
        return (written.summary(checker, self._writer.profile.clean) for written in self._write(clusters, request))

    def _write(self, clusters: Iterable[Cluster | Documents], request: Request) -> Iterator[Written]:
        require_strategy(request.strategy)
        if isinstance(clusters, str | Cluster):
            clusters = [clusters]
        if isinstance(clusters, Mapping):
            raise InputError("Give a list of clusters; a mapping from names to texts is one cluster")
        numbered = (as_cluster(documents, number) for number, documents in enumerate(clusters, 1))
        plans = with_notices(plan_for(cluster, self._writer, request, self._device) for cluster in numbered)
        return write_plans(plans, self._writer, request, partial(shared_checker, self._nli_model, self._device))
