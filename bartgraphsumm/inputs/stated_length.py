"""The wanted length as a line of the input, so that a writer plans for it and is not forced or cut to it."""

from collections.abc import Iterable

from bartgraphsumm.text.prose import count_words

_USUAL_WORDS = 240
# A summary of a short article is not nearly as long as the article.
_LARGEST_SHARE = 0.5
# But half of a few briefs would leave out some of the story itself.
_WHOLE_STORY_WORDS = 100
_SHARE_OF_A_BRIEF = 0.8
# Each number is a token of its own, which training must meet often.
_STEP = 20


def usual_words(documents: Iterable[str]) -> int:
    """The length of a summary of these, where the user does not say."""
    given = sum(map(count_words, documents))
    fewest = min(_WHOLE_STORY_WORDS, _SHARE_OF_A_BRIEF * given)
    return round(min(_USUAL_WORDS, max(fewest, _LARGEST_SHARE * given)))


def length_line(words: int) -> str:
    return f"{max(round(words / _STEP), 1) * _STEP} words:"
