"""Confidence intervals and paired significance, from the very resamples that ROUGE-1.5.5 draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Estimate:
    """A mean, and what it is in each resample. One less another is their difference, paired by example."""

    value: float
    resampled: np.ndarray

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        return cls(float(np.mean(values)), _resampled_means(values))

    @classmethod
    def over_seeds(cls, by_seed: Mapping[int, Sequence[float]]) -> "Estimate":
        """Each resample draws the seeds as well as the examples: the multi-bootstrap of Sellam et al. (2022).

        Systems with the same seeds get the same draws, and so are paired by seed too.
        """
        seeds = sorted(by_seed)
        values = np.array([by_seed[seed] for seed in seeds], dtype=float)
        counts = np.random.default_rng(seeds).multinomial(len(seeds), [1 / len(seeds)] * len(seeds), RESAMPLES)
        return cls(float(values.mean()), (_resampled_means(values) * counts.T).mean(axis=0))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.resampled - other.resampled)

    @property
    def interval(self) -> tuple[float, float]:
        """The range in which 95% of the resamples lie."""
        means = np.sort(self.resampled)
        return float(means[_TAIL]), float(means[-_TAIL - 1])

    @property
    def p_value(self) -> float:
        """Two-sided, against zero: how often a resample strays from the value by as much as the value."""
        strays = np.abs(self.resampled - self.value) >= abs(self.value) - _ROUNDING_ERROR
        return float(np.count_nonzero(strays) + 1) / (RESAMPLES + 1)

    def to_json(self) -> dict[str, object]:
        """The fields that a table's JSON gives for a difference."""
        return {"difference": self.value, "interval": self.interval, "p_value": self.p_value}


def _resampled_means(values: Sequence[float] | np.ndarray) -> np.ndarray:
    """[..., examples] -> [..., resamples]"""
    array = np.asarray(values, dtype=float)
    return array @ _draw_counts(array.shape[-1]) / array.shape[-1]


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
