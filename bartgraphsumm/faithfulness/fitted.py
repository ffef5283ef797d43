"""The logistic regressions that the check's training scripts fit. The file says on what."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from scipy.special import expit, logit

_EXTREME = 1e-3


@dataclass(frozen=True)
class Regression:
    weights: dict[str, float]
    bias: float
    threshold: float

    def probability(self, features: Mapping[str, Any]) -> Any:
        """The probability for these features, which may be numbers, or arrays of one shape."""
        return expit(self.bias + sum(weight * features[name] for name, weight in self.weights.items()))


def log_odds(chance: float) -> float:
    """A model's chance as a feature. They are bounded, so that no one feature outweighs all the others."""
    return float(logit(min(max(chance, _EXTREME), 1 - _EXTREME)))


@cache
def fitted(name: str) -> Regression:
    return Regression(**json.loads(files(__package__).joinpath("fitted.json").read_text(encoding="utf-8"))[name])
