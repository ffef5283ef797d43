"""Summaries from any BART, without fairseq."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from os import PathLike, fspath
from typing import Any

from bartgraphsumm.checkpoints.compatibility import require_fit, require_same_input
from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.checkpoints.stored import Description
from bartgraphsumm.checkpoints.usage import habits_of, input_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.decoding.batching import in_batches
from bartgraphsumm.decoding.beam import beam_search
from bartgraphsumm.decoding.habits import Habits
from bartgraphsumm.decoding.precision import DTYPES, choose_device, place
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Search
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given, require_choice, require_integer
from bartgraphsumm.screenplay.script import parse_screenplay
from bartgraphsumm.summarize.lengths import LengthPolicy
from bartgraphsumm.summarize.strategies.in_parts import Digest
from bartgraphsumm.summarize.strategies.plot import plot_in_parts, reads_in_parts

DEFAULT_MODEL = "facebook/bart-large-cnn"


class Summarizer:
    """Make one with `Summarizer.load`."""

    def __init__(
        self,
        model: Bart,
        encoder: InputEncoder,
        description: Description | None,
        is_trained_here: bool,
        writes_digests: bool = False,
        habits: Habits | None = None,
    ) -> None:
        self._model = model
        self._encoder = encoder
        self._description = description
        self._is_trained_here = is_trained_here
        self._writes_digests = writes_digests
        self._habits = habits

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] = DEFAULT_MODEL,
        *,
        device: str = "auto",
        dtype: str = "float32",
        max_source_tokens: int | None = None,
        clean: bool | None = None,
        keep: str | None = None,
    ) -> "Summarizer":
        """Load a hub name, a transformers folder, a fairseq BART, or a checkpoint or run folder of this project.

        A trained checkpoint brings its own input recipe, which `max_source_tokens`, `clean` and, for screenplays,
        `keep` override.
        """
        require_choice("dtype", dtype, DTYPES)
        chosen_device = choose_device(device)
        name = fspath(model)
        pretrained = load_pretrained(name)
        recipe, vocabulary = input_of(pretrained, name)
        recipe = replace(recipe, **given(max_source_tokens=max_source_tokens, clean=clean))
        recipe = replace(recipe, screenplay=replace(recipe.screenplay, **given(keep=keep)))
        require_fit(recipe, pretrained.config)
        bart = place(Bart.from_weights(pretrained.config, pretrained.weights, name), chosen_device, dtype)
        writes_digests = pretrained.writes_short and not pretrained.recipe and max_source_tokens is None
        encoder = InputEncoder(recipe, vocabulary)
        habits = habits_of(pretrained, vocabulary, name)
        return cls(bart, encoder, pretrained.description, bool(pretrained.recipe), writes_digests, habits)

    def summarize(
        self,
        documents: str | Sequence[str],
        *,
        words: int | None = None,
        beam: int | None = None,
        min_len: int | None = None,
        max_len: int | None = None,
        lenpen: float | None = None,
        no_repeat_ngram: int | None = None,
    ) -> str:
        """One summary of documents about one story. `words` asks for about that many, ending with a sentence.

        A setting that is left out is the model's own where it has any, and else beam 4, length penalty 2 and no
        repeated trigram.
        """
        options = given(words=words, min_len=min_len, max_len=max_len)
        return next(
            self.summarize_many([documents], beam=beam, lenpen=lenpen, no_repeat_ngram=no_repeat_ngram, **options)
        )

    def summarize_many(
        self,
        clusters: Iterable[Cluster | str | Sequence[str]],
        *,
        words: int | None = None,
        beam: int | None = None,
        min_len: int | None = None,
        max_len: int | None = None,
        lenpen: float | None = None,
        no_repeat_ngram: int | None = None,
        batch_size: int = 8,
    ) -> Iterator[str]:
        """A summary for each cluster, in order. An empty cluster gets an empty string."""
        options: dict[str, Any] = {"beam": beam, "lenpen": lenpen, "no_repeat_ngram": no_repeat_ngram}
        decode: Callable[..., Iterator[str]] = partial(self._summarize_sources, **options, batch_size=batch_size)
        numbered = (_as_cluster(cluster, number) for number, cluster in enumerate(clusters, 1))
        for is_screenplay, group in groupby(numbered, lambda cluster: bool(cluster.screenplay)):
            if is_screenplay and self._reads_in_parts:
                yield from (plot_in_parts(each, self._encoder, decode, words, min_len, max_len) for each in group)
            elif not is_screenplay and (digest := self._digest(words, min_len, max_len)):
                yield from self._digests(group, digest, options, batch_size)
            else:
                yield from decode(map(self._encoder.source, group), words, min_len, max_len, is_plot=is_screenplay)

    def _digest(self, words: int | None, min_len: int | None, max_len: int | None) -> Digest | None:
        """A length in tokens is that of one pass."""
        return Digest(self._encoder, words) if self._writes_digests and min_len is None and max_len is None else None

    def _digests(
        self, clusters: Iterator[Cluster], digest: Digest, options: dict[str, Any], batch_size: int
    ) -> Iterator[str]:
        require_integer("batch_size", batch_size, 1)
        lengths, source = digest.lengths, self._encoder.source
        search = self._search(lengths, **options)
        while batch := list(islice(clusters, batch_size)):
            parts = list(map(digest.parts_of, batch))
            sources = [source(Cluster("", (part,))) for each in parts for part in each]
            written = iter(self._decode(sources, search, lengths))
            whole = (source(cluster) for cluster, each in zip(batch, parts, strict=True) if not each)
            one_pass = self._summarize_sources(whole, digest.words, **options) if not all(parts) else iter(())
            for cluster, each in zip(batch, parts, strict=True):
                yield digest.join(cluster, list(islice(written, len(each)))) if each else next(one_pass)

    @property
    def _reads_in_parts(self) -> bool:
        return reads_in_parts(self._encoder.recipe, self._is_trained_here)

    def _require_reads(self, prepared: Prepared) -> None:
        require_fit(prepared.recipe, self._model.config)
        if self._description:
            require_same_input(prepared, self._description, "the checkpoint")

    def _summarize_sources(
        self,
        sources: Iterator[Source],
        words: int | None = None,
        min_len: int | None = None,
        max_len: int | None = None,
        beam: int | None = None,
        lenpen: float | None = None,
        no_repeat_ngram: int | None = None,
        batch_size: int = 8,
        is_plot: bool = False,
    ) -> Iterator[str]:
        require_integer("batch_size", batch_size, 1)
        longest = self._model.config.max_target_positions - 1
        own = self._habits.search if self._habits else None
        lengths = LengthPolicy.choose(words, min_len, max_len, longest, self._is_trained_here, is_plot, own)
        search = self._search(lengths, beam=beam, lenpen=lenpen, no_repeat_ngram=no_repeat_ngram)
        return in_batches(sources, batch_size, lambda batch: self._decode(batch, search, lengths))

    def _search(self, lengths: LengthPolicy, **options: Any) -> Search:
        usual = self._habits.search if self._habits else Search()
        return replace(usual, min_len=lengths.min_len, max_len=lengths.max_len, **given(**options))

    def _decode(self, batch: list[Source], search: Search, lengths: LengthPolicy) -> list[str]:
        filled = [source for source in batch if not source.is_empty]
        min_lens = [lengths.min_len_for(len(source.text)) for source in filled]
        opening = self._habits.opening if self._habits else TRAINED_OPENING
        hypotheses = iter(beam_search(self._model, filled, search, min_lens, opening) if filled else ())
        texts = ("" if source.is_empty else self._encoder.vocabulary.decode(next(hypotheses)) for source in batch)
        return [lengths.finish(text) for text in texts]


def _as_cluster(cluster: Cluster | str | Sequence[str], number: int) -> Cluster:
    if isinstance(cluster, Cluster):
        return cluster
    documents = (cluster,) if isinstance(cluster, str) else tuple(cluster)
    if not all(isinstance(document, str) for document in documents):
        raise InputError(f"Each document of cluster {number} must be a string that holds its text")
    return Cluster(str(number), documents, screenplay=parse_screenplay(documents[0]) if len(documents) == 1 else None)
