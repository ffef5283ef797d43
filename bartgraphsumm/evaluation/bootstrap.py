"""Confidence intervals and paired significance, from the very resamples that ROUGE-1.5.5 draws."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

RESAMPLES = 1000
# The 2.5% of the resamples that lie beyond each end of a 95% interval.
_TAIL = 25
_ROUNDING_ERROR = 1e-12

# Perl's rand is drand48, which the script seeds with the number of the resample.
_MULTIPLIER = np.uint64(0x5DEECE66D)
_INCREMENT = np.uint64(0xB)
_MODULUS = 2**48
# srand48 puts the seed in the high 32 bits of the state, and this in the low 16.
_LOW_SEED_BITS = np.uint64(0x330E)


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The range in which 95% of the resamples' means lie."""
    means = np.sort(_resampled_means(values))
    return float(means[_TAIL]), float(means[-_TAIL - 1])


def p_value(values: Sequence[float], baseline: Sequence[float]) -> float:
    """The two-sided p-value: how often a resample strays from the observed difference by as much as that difference."""
    differences = np.subtract(values, baseline)
    observed = differences.mean()
    strays = np.abs(_resampled_means(differences) - observed) >= abs(observed) - _ROUNDING_ERROR
    return float(np.count_nonzero(strays) + 1) / (RESAMPLES + 1)


def _resampled_means(values: Sequence[float] | np.ndarray) -> np.ndarray:
    return np.asarray(values, dtype=float) @ _draw_counts(len(values)) / len(values)


@lru_cache(maxsize=1)
def _draw_counts(count: int) -> np.ndarray:
    """How often each resample draws each of `count` examples, in an array of shape [examples, resamples]."""
    # The script sorts examples by their names as text: 1, 10, 100, 11.
    examples = np.array(sorted(range(count), key=lambda index: str(index + 1)))
    resamples = np.arange(RESAMPLES)
    states = (resamples.astype(np.uint64) << np.uint64(16)) + _LOW_SEED_BITS
    counts = np.zeros((count, RESAMPLES))
    for _ in range(count):
        states = (states * _MULTIPLIER + _INCREMENT) % np.uint64(_MODULUS)
        drawn = examples[(states / _MODULUS * count).astype(int)]
        counts[drawn, resamples] += 1
    return counts
