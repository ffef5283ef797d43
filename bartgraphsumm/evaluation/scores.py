"""The score of an example, and the scores of a corpus."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from bartgraphsumm.evaluation.bootstrap import Estimate

_PARTS = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Score:
    """How well a summary matches its references, by ROUGE or BERTScore, on a scale of 0 to 100.

    Attributes:
        precision: How much of the summary the references have.
        recall: How much of the references the summary has.
        f1: The harmonic mean of the two. In a mean over examples, it is the mean of their F1.
    """

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Scores:
    """One system's scores on a corpus, as `rouge` and `Evaluator.score` return them.

    A method that takes a metric's name raises KeyError if that metric was not scored.

    Attributes:
        signature: The settings and the version that gave these scores. Cite it with the figures.
        examples: For each metric, a value for each example in input order: a `Score` for ROUGE and BERTScore, and
            a number for the others.
    """

    signature: str
    examples: Mapping[str, tuple[Any, ...]] = field(repr=False)

    @property
    def count(self) -> int:
        """The number of examples."""
        return len(next(iter(self.examples.values())))

    @cached_property
    def means(self) -> dict[str, Any]:
        """Each metric's mean over the examples, as a `Score` or a number like the examples' own values."""
        return {metric: self._mean(metric) for metric in self.examples}

    def values(self, metric: str, part: str = "f1") -> list[float]:
        """A number for each example.

        Args:
            metric: A key of `examples`.
            part: "precision", "recall" or "f1". A metric whose values are plain numbers ignores it.

        Returns:
            The numbers, in input order.
        """
        return [getattr(value, part, value) for value in self.examples[metric]]

    def headline(self, metric: str) -> float:
        """The one figure that a table gives for a metric.

        Args:
            metric: A key of `examples`.

        Returns:
            The mean F1, or the mean of a metric whose values are plain numbers.
        """
        return fmean(self.values(metric))

    def interval(self, metric: str, part: str = "f1") -> tuple[float, float]:
        """The 95% bootstrap interval of a mean, from the 1,000 resamples that ROUGE-1.5.5 draws.

        Args:
            metric: A key of `examples`.
            part: "precision", "recall" or "f1". A metric whose values are plain numbers ignores it.

        Returns:
            The lower and the upper end.
        """
        return Estimate.of(self.values(metric, part)).interval

    def to_json(self) -> dict[str, object]:
        """The results as `evaluate --json` prints them.

        Returns:
            "count", "signature", each metric's mean under its name, and "intervals", ready for `json.dumps`.
        """
        means: dict[str, object] = {}
        intervals: dict[str, object] = {}
        for metric, mean in self.means.items():
            if isinstance(mean, Score):
                means[metric] = asdict(mean)
                intervals[metric] = {part: self.interval(metric, part) for part in _PARTS}
            else:
                means[metric] = mean
                intervals[metric] = self.interval(metric)
        return {"count": self.count, "signature": self.signature, **means, "intervals": intervals}

    def _mean(self, metric: str) -> Score | float:
        if not isinstance(self.examples[metric][0], Score):
            return fmean(self.examples[metric])
        return Score(**{part: fmean(self.values(metric, part)) for part in _PARTS})
