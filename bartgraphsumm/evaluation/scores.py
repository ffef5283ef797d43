"""From counts of matches to the score of an example, and from those to the scores of a corpus."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from bartgraphsumm.evaluation import bootstrap

# ROUGE-1.5.5 rounds precision and recall before it combines them, which can move F1's last digit.
_DECIMALS = 5
_PARTS = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Score:
    """Each value is on a scale of 0 to 100."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Overlap:
    """How many units (words or word pairs) a hypothesis and a reference share, and how many each has."""

    matches: int
    hypothesis_size: int
    reference_size: int

    @property
    def precision(self) -> float:
        return self.matches / self.hypothesis_size if self.matches else 0.0

    @property
    def recall(self) -> float:
        return self.matches / self.reference_size if self.matches else 0.0

    def score(self) -> Score:
        precision, recall = round(self.precision, _DECIMALS), round(self.recall, _DECIMALS)
        f1 = 2 * precision * recall / (precision + recall) if precision and recall else 0.0
        return Score(_percent(precision), _percent(recall), _percent(f1))


@dataclass(frozen=True)
class Scores:
    """The scores of a corpus. `examples` holds, for each metric, a Score or a number per example, in input order."""

    signature: str
    examples: Mapping[str, tuple[Any, ...]] = field(repr=False)

    @property
    def count(self) -> int:
        return len(next(iter(self.examples.values())))

    @cached_property
    def means(self) -> dict[str, Any]:
        return {
            metric: Score(*(fmean(self.values(metric, part)) for part in _PARTS))
            if isinstance(each[0], Score)
            else fmean(each)
            for metric, each in self.examples.items()
        }

    def values(self, metric: str, part: str = "f1") -> list[float]:
        """A number for each example: this part of a Score, or the metric's only value."""
        return [getattr(value, part, value) for value in self.examples[metric]]

    def headline(self, metric: str) -> float:
        """The mean F1, or the mean of the metric's only value."""
        return fmean(self.values(metric))

    def interval(self, metric: str, part: str = "f1") -> tuple[float, float]:
        """The mean's 95% bootstrap interval, as ROUGE-1.5.5 finds it."""
        return bootstrap.interval(self.values(metric, part))

    def to_json(self) -> dict[str, object]:
        """The count, the signature, the means and their intervals, ready for `json.dumps`."""
        means = {metric: asdict(mean) if isinstance(mean, Score) else mean for metric, mean in self.means.items()}
        intervals = {
            metric: {part: self.interval(metric, part) for part in mean}
            if isinstance(mean, dict)
            else self.interval(metric)
            for metric, mean in means.items()
        }
        return {"count": self.count, "signature": self.signature, **means, "intervals": intervals}


def _percent(share: float) -> float:
    # The second rounding only removes the binary noise of the product.
    return round(100 * round(share, _DECIMALS), _DECIMALS - 2)
