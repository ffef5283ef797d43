"""What a user asks of each summary."""

import sys
from dataclasses import dataclass, fields, replace
from typing import Any

from bartgraphsumm.decoding.settings import MAX_BEAM, Sampling, Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given, require_integer, require_known

_SHAPES_SAMPLING = ("temperature", "top_k", "top_p")
# The ranker reads it with each sentence.
_LONGEST_QUERY = 500


@dataclass(frozen=True)
class Request:
    """None leaves a setting to the writer. `wants_scores` is false where nobody will see them."""

    words: int | None = None
    min_len: int | None = None
    max_len: int | None = None
    beam: int | None = None
    lenpen: float | None = None
    no_repeat_ngram: int | None = None
    nbest: int = 1
    sampling: Sampling | None = None
    strategy: str = "auto"
    batch_size: int | None = None
    repair: bool | None = None
    query: str | None = None
    wants_scores: bool = False

    @classmethod
    def from_options(cls, wants_scores: bool = False, **options: Any) -> "Request":
        """From options as the command line and `Summarizer` name them, where `sampling` is true or false."""
        require_known(options, OPTIONS, "A summary")
        options = given(**options)
        sampling = {name: options.pop(name) for name in (*_SHAPES_SAMPLING, "seed") if name in options}
        samples = options.pop("sampling", False) or any(name in sampling for name in _SHAPES_SAMPLING)
        if sampling and not samples:
            raise InputError("A seed has no effect on beam search; add --sampling")
        return cls(**options, sampling=Sampling(**sampling) if samples else None, wants_scores=wants_scores)

    def __post_init__(self) -> None:
        if self.words is not None:
            require_integer("words", self.words, 1)
        if self.query is not None:
            _require_query(self.query)
        if self.batch_size is not None:
            require_integer("batch_size", self.batch_size, 1)
        require_integer("nbest", self.nbest, 1, MAX_BEAM)
        # Search refuses the values that no writer could take.
        limits = {"min_len": 0, "max_len": sys.maxsize} | given(min_len=self.min_len, max_len=self.max_len)
        Search(**limits, **given(beam=self.beam, lenpen=self.lenpen, no_repeat_ngram=self.no_repeat_ngram))
        if self.sampling and self.beam not in (None, 1, self.nbest):
            raise InputError("Sampling has no beam; --nbest says how many samples to draw")
        if not self.sampling and self.beam is not None and self.beam < self.nbest:
            raise InputError(f"A beam of {self.beam} cannot find the {self.nbest} best; raise --beam, or leave it out")

    @property
    def has_token_lengths(self) -> bool:
        return self.min_len is not None or self.max_len is not None

    @property
    def wants_the_model(self) -> bool:
        """Whether the settings ask for the model's own words, however short the text is."""
        return bool(self.has_token_lengths or self.sampling or self.nbest > 1 or self.strategy != "auto")

    def repairs_for(self, is_usual: bool) -> bool:
        """Unasked, a summary is not repaired to less than a length in tokens that the user gave."""
        return is_usual and not self.has_token_lengths if self.repair is None else self.repair

    def search(self, usual: Search, max_len: int) -> Search:
        """The writer's usual search with the user's settings. For sampling, `beam` is the number of samples."""
        beam = self.nbest if self.sampling else self.beam or max(usual.beam, self.nbest)
        settings = given(lenpen=self.lenpen, no_repeat_ngram=self.no_repeat_ngram)
        return replace(usual, beam=beam, min_len=0, max_len=max_len, **settings)


def _require_query(query: object) -> None:
    if not isinstance(query, str) or not any(map(str.isalnum, query)):
        raise InputError(f'A query is a question or a topic in words, such as "Who pays?", not {query!r}')
    if len(query) > _LONGEST_QUERY:
        raise InputError(f"A query of {len(query)} characters is past the limit of {_LONGEST_QUERY}")


OPTIONS = (*(field.name for field in fields(Request) if field.name != "wants_scores"), *_SHAPES_SAMPLING, "seed")
