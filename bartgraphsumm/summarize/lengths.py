"""How long a summary may be, from what the user asked and what the model is."""

from dataclasses import dataclass

from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_integer
from graph_construction.sentences import split_sentences

TOKENS_PER_WORD = 1.3
# A model trained on single articles stops after some 60 tokens, too few for several.
_UNTRAINED_MIN_LEN = 200
_PLOT_MIN_LEN = 512
# Forced to write much more than this share of its input, a model pads with junk.
_MAX_FORCED_SHARE = 0.25


@dataclass(frozen=True)
class LengthPolicy:
    """With `forced_share`, the minimum yields to a short input: it is at most that share of its tokens."""

    min_len: int
    max_len: int
    words: int | None
    forced_share: float | None

    @classmethod
    def choose(
        cls,
        words: int | None,
        min_len: int | None,
        max_len: int | None,
        longest: int,
        is_trained_here: bool,
        is_plot: bool,
        own: Search | None = None,
    ) -> "LengthPolicy":
        """A length that the user gave is kept exactly, and the others make room for it. Next come the model's `own`."""
        low, high = _usual_lengths(longest, is_trained_here, is_plot)
        # A model's own maximum would cut off a summary that has to be longer than the model is used to.
        if own and not (is_plot and is_trained_here) and (min_len or 0) <= own.min_len:
            low, high = own.min_len, own.max_len
        if words is not None:
            require_integer("words", words, 1, int(longest / TOKENS_PER_WORD))
            low = round(words * TOKENS_PER_WORD * 0.9)
            high = min(round(words * TOKENS_PER_WORD * 1.15) + 8, longest)
        for name, length in (("min_len", min_len), ("max_len", max_len)):
            if length is not None and length > longest:
                raise InputError(f"{name} {length} is past the model's limit of {longest} tokens")
        if max_len is None:
            max_len = max(high, min_len or 0)
        if min_len is not None:
            return cls(min_len, max_len, words, None)
        share = _forced_share(bool(words), is_plot or not is_trained_here)
        return cls(low if low < max_len else max_len // 2, max_len, words, share)

    def min_len_for(self, source_tokens: int) -> int:
        return min(self.min_len, int(source_tokens * self.forced_share)) if self.forced_share else self.min_len

    def finish(self, text: str) -> str:
        return text if self.words is None else within_words(split_sentences(text), self.words)


def _usual_lengths(longest: int, is_trained_here: bool, is_plot: bool) -> tuple[int, int]:
    if is_plot:
        return min(_PLOT_MIN_LEN, longest // 2), longest
    return Search.min_len if is_trained_here else _UNTRAINED_MIN_LEN, min(Search.max_len, longest)


def _forced_share(is_asked_for: bool, is_a_guess: bool) -> float | None:
    if is_asked_for:
        return 2 * _MAX_FORCED_SHARE
    return _MAX_FORCED_SHARE if is_a_guess else None


def within_words(sentences: list[str], limit: int) -> str:
    """The leading sentences that fit; if not even the first does, its leading words."""
    words: list[str] = []
    for sentence in sentences:
        if words and len(words) + len(sentence.split()) > limit:
            break
        words += sentence.split()
    return " ".join(words[:limit])
