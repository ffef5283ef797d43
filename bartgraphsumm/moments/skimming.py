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
        role_cues: The weights of a regression that tells the roles apart, with one for each role.
    """

    cues: Mapping[str, float]
    shares: Mapping[str, float]
    hidden: Sequence[Sequence[float]]
    output: Sequence[float]
    role_cues: Mapping[str, Sequence[float]]

    def role_logits(self, text: Lines) -> np.ndarray:
        """[lines, roles]: which role each line has, if it has any."""
        known = ([self.role_cues[cue] for cue in sorted(own) if cue in self.role_cues] for own in role_cues_of(text))
        return np.array([np.sum(own, axis=0) for own in known]).reshape(-1, len(text.genre.roles))

    def logits(self, text: Lines) -> np.ndarray:
        wording = Wording(text)
        by_words = np.array([math.fsum(self.cues.get(cue, 0) for cue in ("", *own)) for own in wording.cues])
        hidden, output = np.array(self.hidden), np.array(self.output)
        units = np.maximum(features_of(text, wording, by_words, self.shares) @ hidden[:-1] + hidden[-1], 0)
        return units @ output[:-1] + output[-1]


def skim(text: Lines) -> np.ndarray:
    """A logit for each line."""
    return skimmers()[text.genre].logits(text) if text.lines else np.zeros(0)


def role_cues_of(text: Lines) -> list[set[str]]:
    """With "" for the bias, and the fifth of the text that a line is in: what is reversed comes early."""
    return [{"", f"|{5 * at // len(text.lines)}", *own} for at, own in enumerate(Wording(text).cues)]


@cache
def skimmers() -> dict[Genre, Skimmer]:
    stored = json.loads(files(__package__).joinpath("skimmers.json").read_text(encoding="utf-8"))
    return {genre: Skimmer(**stored[genre.value]) for genre in Genre}
