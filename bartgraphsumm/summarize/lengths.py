"""How long one pass of a writer may be, from what the user asked and what the writer is."""

from collections.abc import Iterable
from dataclasses import dataclass

from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.selection.baselines import DEFAULT_WORDS
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.writers.base import Profile
from bartgraphsumm_english.words import count_words

TOKENS_PER_WORD = 1.3
# For an answer that must not be cut off.
ROOMY_TOKENS_PER_WORD = 2
# About a summary of Multi-News.
SUMMARY_WORDS = 260
# About a plot on Wikipedia.
PLOT_WORDS = 750
# A model trained on single articles stops after some 60 tokens, too few for several.
_UNTRAINED_MIN_LEN = 200
# The screenplay paper's lengths.
_PLOT_MIN_LEN = 512
_PLOT_MAX_LEN = 1023
# Forced to write much more than this share of its input, a model pads with junk.
_FORCED_SHARE_IF_GUESSED = 0.25
_FORCED_SHARE_IF_ASKED = 0.5
# A summary of a short article is not nearly as long as the article.
_LARGEST_SHARE = 0.5
# But half of a few briefs would leave out some of the story itself.
_WHOLE_STORY_WORDS = 100
_SHARE_OF_A_BRIEF = 0.8


def usual_words(documents: Iterable[str]) -> int:
    """How many words a summary of these documents has, where the user does not say."""
    given = sum(map(count_words, documents))
    fewest = min(_WHOLE_STORY_WORDS, _SHARE_OF_A_BRIEF * given)
    return round(min(DEFAULT_WORDS, max(fewest, _LARGEST_SHARE * given)))


def words_asked(request: Request) -> int | None:
    """The words that the user asked of the whole plot, perhaps as tokens. None if they gave no length."""
    if request.words:
        return request.words
    if request.max_len:
        return max(1, int(request.max_len / TOKENS_PER_WORD))
    if request.min_len:
        return max(PLOT_WORDS, int(request.min_len / TOKENS_PER_WORD))
    return None


@dataclass(frozen=True)
class Lengths:
    """Limits in tokens, and the `words` to ask of a writer that follows instructions.

    With `forced_share`, the minimum yields to a short input: it is at most that share of the input's tokens.
    """

    min_len: int
    max_len: int
    words: int
    forced_share: float | None = None

    def min_len_for(self, input_tokens: int) -> int:
        if self.forced_share is None:
            return self.min_len
        return min(self.min_len, int(input_tokens * self.forced_share))


def lengths_for(request: Request, profile: Profile, is_plot: bool = False) -> Lengths:
    """The lengths of one pass. One that the user gave in tokens is kept exactly, and the others make room for it."""
    for name, length in (("min_len", request.min_len), ("max_len", request.max_len)):
        if length is not None and length > profile.output_limit:
            raise InputError(f"{name} {length} is past the model's limit of {profile.output_limit} tokens")
    if request.words:
        fewest, most = _tokens_for(request.words, profile.output_limit)
    else:
        fewest, most = _usual_tokens(request, profile, is_plot)
    max_len = request.max_len or max(most, request.min_len or 0)
    words = request.words or min(PLOT_WORDS if is_plot else SUMMARY_WORDS, round(max_len / TOKENS_PER_WORD))
    if request.min_len is not None:
        return Lengths(request.min_len, max_len, words)
    min_len = fewest if fewest < max_len else max_len // 2
    return Lengths(min_len, max_len, words, _forced_share(request, profile, is_plot))


def _tokens_for(words: int, output_limit: int) -> tuple[int, int]:
    """The fewest and the most tokens: a little under the words, and enough over them to finish a sentence."""
    tokens = words * TOKENS_PER_WORD
    return round(tokens * 0.9), min(round(tokens * 1.15) + 8, output_limit)


def _usual_tokens(request: Request, profile: Profile, is_plot: bool) -> tuple[int, int]:
    """The fewest and the most tokens, where the user gives no words."""
    own, limit = profile.own_search, profile.output_limit
    if is_plot and profile.skill.knows_its_length:
        return min(_PLOT_MIN_LEN, limit // 2), limit
    # A model's own maximum would cut off a summary that has to be longer than the model is used to.
    if own and (request.min_len or 0) <= own.min_len:
        return own.min_len, own.max_len
    if is_plot:
        return min(_PLOT_MIN_LEN, limit // 2), min(_PLOT_MAX_LEN, limit)
    fewest = Search.min_len if profile.skill.knows_its_length else _UNTRAINED_MIN_LEN
    return fewest, min(Search.max_len, limit)


def _forced_share(request: Request, profile: Profile, is_plot: bool) -> float | None:
    if request.words:
        return _FORCED_SHARE_IF_ASKED
    if is_plot or not profile.skill.knows_its_length:
        return _FORCED_SHARE_IF_GUESSED
    return None
