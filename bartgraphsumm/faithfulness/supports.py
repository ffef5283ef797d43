"""Which source sentences a reader would point to for a summary's sentence, and how likely each is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from bartgraphsumm.faithfulness.fitted import Regression, fitted
from bartgraphsumm.faithfulness.matching import Index, Match
from bartgraphsumm.text.places import Place

_MOST_SUPPORTS = 8
_LEAST_FIT = 0.28
_LEAST_FIT_BY_WORDS = 0.22
_LEAST_HELD = 0.13
# So many content words in a row make about one statement.
_PHRASE_WORDS = 4
_SHARPNESS = 8
_TIE = 0.01


@dataclass(frozen=True)
class Support(Place):
    """`strength` is the estimated chance that a person would point to this sentence."""

    strength: float

    @classmethod
    def at(cls, place: Place, strength: float) -> "Support":
        return cls(place.document, place.start, place.end, round(float(strength), 2))


def strongest(
    features: dict[str, np.ndarray], sentences: Sequence[Place], has_meaning: bool, is_entailed: bool = False
) -> list[Support]:
    """A sentence's supports, the best first. If nothing resembles it, it has none, or one if it `is_entailed`."""
    model = fitted("supports" if has_meaning else "supports_by_words")
    strengths = model.probability(features)
    best = chosen_by(model, features, has_meaning) or ([int(strengths.argmax())] if is_entailed else [])
    return [Support.at(sentences[at], strengths[at]) for at in best]


def chosen_by(model: Regression, features: dict[str, np.ndarray], has_meaning: bool) -> list[int]:
    # The regression ranks sentences against one another, and in a short source a poor one can come first.
    least_fit = _LEAST_FIT if has_meaning else _LEAST_FIT_BY_WORDS
    is_alike = (features["fit"] >= least_fit) & (features["held"] >= _LEAST_HELD)
    strengths = model.probability(features) * is_alike
    return [
        int(at) for at in np.argsort(-strengths, kind="stable")[:_MOST_SUPPORTS] if strengths[at] >= model.threshold
    ]


def support_features(
    index: Index, match: Match, claims: Sequence[Match], best_fits: np.ndarray
) -> dict[str, np.ndarray]:
    """A value for each source sentence.

    Args:
        match: The match of the summary's sentence.
        claims: The matches of its claims.
        best_fits: For each source sentence, its best `fit` with any sentence of the summary.
    """
    fits = [each.fit for each in (match, *claims)]
    beside = np.pad(match.fit, 1)
    phrases = _phrases_held(match)
    is_nearest = match.alike == match.alike.max(axis=0)
    return {
        "held": match.alike @ match.weights,
        # Closeness in meaning is worth its model: by shared words alone, F1 on SPARK is about 4 points lower.
        "meaning": match.cosines,
        "fit": np.max(fits, axis=0),
        "best_fit_of_any": np.full_like(match.fit, match.fit.max()),
        "rank": np.log1p(np.min([_ranks(fit) for fit in fits], axis=0)),
        "best_phrase": phrases.max(axis=1),
        "share_of_phrases": np.log(
            softmax(_SHARPNESS * (phrases + match.fit[:, None] / 2), axis=0).mean(axis=1) + 1e-3
        ),
        "held_only_here": (match.alike * is_nearest / is_nearest.sum(axis=0)) @ match.weights,
        "fit_before": beside[:-2],
        "fit_after": beside[2:],
        "better_fit_elsewhere": best_fits - match.fit,
        "used": match.used,
        "length": np.log([len(each.terms) for each in index.passages]),
        "own_length": np.full_like(match.fit, np.log(len(match.weights))),
        "is_finished": index.are_finished,
        "depth": np.log1p(np.arange(len(match.fit))),
    }


def _phrases_held(match: Match) -> np.ndarray:
    """[sentences, phrases]: how well each holds each run of a few words."""
    size = min(_PHRASE_WORDS, len(match.weights))
    runs = np.lib.stride_tricks.sliding_window_view
    return runs(match.alike * match.weights, size, axis=1).sum(axis=2) / runs(match.weights, size).sum(axis=1)


def _ranks(values: np.ndarray) -> np.ndarray:
    """How many are clearly better, so that a sentence and its copy in another document rank alike."""
    return len(values) - np.searchsorted(np.sort(values), values + _TIE, side="right")
