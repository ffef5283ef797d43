"""From counts of matches to the score of an example, rounded as ROUGE-1.5.5 rounds it."""

from dataclasses import dataclass

from bartgraphsumm.evaluation.scores import Score

# ROUGE-1.5.5 rounds precision and recall before it combines them, which can move F1's last digit.
_DECIMALS = 5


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
        precision = round(self.precision, _DECIMALS)
        recall = round(self.recall, _DECIMALS)
        f1 = 2 * precision * recall / (precision + recall) if precision and recall else 0.0
        return Score(_percent(precision), _percent(recall), _percent(f1))


def _percent(share: float) -> float:
    # The second rounding only removes the binary noise of the product.
    return round(100 * round(share, _DECIMALS), _DECIMALS - 2)
