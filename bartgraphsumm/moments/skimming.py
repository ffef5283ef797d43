"""The chance that each line has a role in an outline, by a model of words and a small network over it."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from bartgraphsumm.moments.features import Wording, features_of
from bartgraphsumm.moments.lines import Genre, Lines


@dataclass(frozen=True)
class Skimmer:
    """What `scripts/train_moments.py` fits for one genre.

    Attributes:
        cues: The weights of a logistic regression. That of "" is its bias.
        shares: For common terms, the share of texts that have them.
        hidden: [features + 1, units], with the biases last.
        output: [units + 1], likewise.
    """

    cues: Mapping[str, float]
    shares: Mapping[str, float]
    hidden: Sequence[Sequence[float]]
    output: Sequence[float]

    def logits(self, text: Lines) -> np.ndarray:
        wording = Wording(text)
        by_words = np.array([math.fsum(self.cues.get(cue, 0) for cue in ("", *own)) for own in wording.cues])
        hidden, output = np.array(self.hidden), np.array(self.output)
        units = np.maximum(features_of(text, wording, by_words, self.shares) @ hidden[:-1] + hidden[-1], 0)
        return units @ output[:-1] + output[-1]


def skim(text: Lines) -> np.ndarray:
    """A logit for each line."""
    return _shipped()[text.genre].logits(text) if text.lines else np.zeros(0)


@cache
def _shipped() -> dict[Genre, Skimmer]:
    stored = json.loads(files(__package__).joinpath("skimmers.json").read_text(encoding="utf-8"))
    return {genre: Skimmer(**stored[genre.value]) for genre in Genre if genre.value in stored}
