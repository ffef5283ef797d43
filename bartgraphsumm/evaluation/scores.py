"""From counts of matches to the score of an example, and from those to the scores of a corpus."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean

# ROUGE-1.5.5 rounds precision and recall before it combines them, which can move F1's last digit.
_DECIMALS = 5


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
    """The scores of a corpus. `examples` holds, for each metric, one score per example in input order."""

    signature: str
    examples: Mapping[str, tuple[Score, ...]] = field(repr=False)

    @property
    def count(self) -> int:
        return len(next(iter(self.examples.values())))

    @cached_property
    def means(self) -> dict[str, Score]:
        return {metric: _mean(scores) for metric, scores in self.examples.items()}

    def to_json(self) -> dict[str, object]:
        """The count, the signature and the means, ready for `json.dumps`."""
        means = {metric: asdict(mean) for metric, mean in self.means.items()}
        return {"count": self.count, "signature": self.signature, **means}


def _percent(share: float) -> float:
    # The second rounding only removes the binary noise of the product.
    return round(100 * round(share, _DECIMALS), _DECIMALS - 2)


def _mean(scores: tuple[Score, ...]) -> Score:
    return Score(
        precision=fmean(score.precision for score in scores),
        recall=fmean(score.recall for score in scores),
        f1=fmean(score.f1 for score in scores),
    )
