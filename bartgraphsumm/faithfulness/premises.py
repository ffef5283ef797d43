"""Which source sentences an entailment model reads a claim against."""

import numpy as np

from bartgraphsumm.faithfulness.matching import Index, Match
from bartgraphsumm_english.words import count_words

_CLOSE_WORDS = 100
_WIDE_WORDS = 170
# A short claim needs less.
_WORDS_FOR_ANY_CLAIM, _WORDS_PER_WORD = 50, 4
_LEAST_SHARE_OF_BEST_FIT = 0.4
# The share of a claim that one more sentence has to explain.
_LEAST_GAIN = 0.04
_CANDIDATES = 30


def close_window(index: Index, match: Match) -> list[int]:
    """The best sentence, and then again and again the one that holds most of what is still unexplained."""
    fit = _fit(match)
    chosen = [int(fit.argmax())]
    while True:
        gains = np.maximum(match.alike - match.alike[chosen].max(axis=0), 0) @ match.weights
        # A neighbour is likelier than a far sentence to mean the same thing by a word.
        is_near = abs(np.arange(len(fit)) - chosen[0]) == 1
        best = int((gains * (0.5 + fit + 0.3 * is_near)).argmax())
        if gains[best] < _LEAST_GAIN or _words_in(index, [*chosen, best]) > _CLOSE_WORDS:
            return chosen
        chosen.append(best)


def wide_window(index: Index, match: Match) -> list[int]:
    """The close window, what leads up to its best sentence, and the next best sentences."""
    chosen, fit = close_window(index, match), _fit(match)
    most_words = min(_WORDS_FOR_ANY_CLAIM + _WORDS_PER_WORD * count_words(match.passage.text), _WIDE_WORDS)
    best = np.argsort(-fit, kind="stable")[:_CANDIDATES]
    for number in (max(chosen[0] - 1, 0), *best[fit[best] >= _LEAST_SHARE_OF_BEST_FIT * fit.max()].tolist()):
        if number not in chosen and _words_in(index, [*chosen, number]) <= most_words:
            chosen.append(number)
    return chosen


def premise_of(index: Index, window: list[int]) -> str:
    return " ".join(index.passages[number].text for number in sorted(window))


def _fit(match: Match) -> np.ndarray:
    return (match.alike @ match.weights + match.cosines + match.pairs / 2) / 2


def _words_in(index: Index, window: list[int]) -> int:
    return sum(count_words(index.passages[number].text) for number in window)
