"""Vectors that lie close together for sentences, and for words in them, that mean much the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from bartgraphsumm.faithfulness.text_models import Reading, TextModel
from bartgraphsumm.runtime.default_models import MEANING_MODEL
from bartgraphsumm_english.once import once

Stretches = Sequence[tuple[int, int]]
_LONGEST_TEXT = 256


class Vectors(NamedTuple):
    """`whole` is [width] and `words` is [words, width], all of unit length or else zero."""

    whole: np.ndarray
    words: np.ndarray


class Meaning:
    def __init__(self, device: str = "auto") -> None:
        self.model = TextModel("AutoModel", MEANING_MODEL, device, _LONGEST_TEXT)

    def read(self, texts: Sequence[str], words: Sequence[Stretches]) -> list[Vectors]:
        """The vectors of each text, and of the words at these offsets in it."""
        return list(map(_pooled, self.model.read(texts), words))


@once
def shared_meaning(device: str) -> Meaning:
    return Meaning(device)


def _pooled(reading: Reading, words: Stretches) -> Vectors:
    states, offsets = reading
    tokens, stretches = np.array(offsets), np.array(words).reshape(-1, 2)
    # [words, tokens]
    overlaps = (tokens[:, 0] < stretches[:, 1:]) & (stretches[:, :1] < tokens[:, 1])
    word_vectors = functional.normalize(torch.from_numpy(overlaps).float() @ states)
    return Vectors(functional.normalize(states.mean(dim=0), dim=0).numpy(), word_vectors.numpy())
