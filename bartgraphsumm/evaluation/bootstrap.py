"""Confidence intervals and paired significance, from the very resamples that ROUGE-1.5.5 draws."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

RESAMPLES = 1000
_TAIL = 25
# Perl's rand is drand48, which the script seeds with the number of the resample.
_MULTIPLIER, _INCREMENT, _SEED_TAIL, _BITS = 0x5DEECE66D, 0xB, 0x330E, 48


def interval(values: Sequence[float]) -> tuple[float, float]:
    """95% of the resamples' means lie within it."""
    means = np.sort(_resampled_means(values))
    return float(means[_TAIL]), float(means[-_TAIL - 1])


def p_value(values: Sequence[float], baseline: Sequence[float]) -> float:
    """Two-sided: how often a resample strays from the observed difference by as much as that difference."""
    differences = np.subtract(values, baseline)
    observed = differences.mean()
    strays = np.abs(_resampled_means(differences) - observed) >= abs(observed) - 1e-12
    return float(strays.sum() + 1) / (RESAMPLES + 1)


def _resampled_means(values: Sequence[float] | np.ndarray) -> np.ndarray:
    return np.asarray(values, dtype=float) @ _draw_counts(len(values)) / len(values)


@lru_cache(maxsize=1)
def _draw_counts(count: int) -> np.ndarray:
    """[examples, resamples]: how often each is drawn."""
    # The script sorts examples by their names as text: 1, 10, 100, 11.
    examples = np.array(sorted(range(count), key=lambda index: str(index + 1)))
    resamples = np.arange(RESAMPLES)
    states = (resamples.astype(np.uint64) << np.uint64(16)) + np.uint64(_SEED_TAIL)
    counts = np.zeros((count, RESAMPLES))
    for _ in range(count):
        states = (states * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)) & np.uint64(2**_BITS - 1)
        counts[examples[(states / 2**_BITS * count).astype(int)], resamples] += 1
    return counts
