"""Vectors that lie close together for sentences, and for words in them, that mean much the same."""

import logging
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Encoding
from torch.nn import functional

from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.faithfulness import MEANING_MODEL, text_models
from bartgraphsumm.model.text_encoders import Bert
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import HubError, model_json

logger = logging.getLogger(__name__)

Stretches = Sequence[tuple[int, int]]
_LONGEST_TEXT = 256


class Vectors(NamedTuple):
    """`whole` is [width] and `words` is [words, width], all of unit length or else zero."""

    whole: np.ndarray
    words: np.ndarray


class Meaning:
    def __init__(self, device: str = "auto") -> None:
        config = model_json(MEANING_MODEL, "config.json")
        if config is None:
            raise InputError(f"{MEANING_MODEL} has no config.json")
        self._device = choose_device(device)
        self._tokenizer = text_models.load_tokenizer(MEANING_MODEL, _LONGEST_TEXT)
        weights = text_models.load_weights(MEANING_MODEL, self._device, torch.float32)
        self._model = Bert(config, weights, text_models.packer_for(self._device))

    def read(self, texts: Sequence[str], words: Sequence[Stretches]) -> list[Vectors]:
        """The vectors of each text, and of the words at these offsets in it."""
        encodings = self._tokenizer.encode_batch(list(texts))
        return list(map(_pooled, self._states(encodings), encodings, words))

    @torch.inference_mode()
    def _states(self, encodings: Sequence[Encoding]) -> Iterator[torch.Tensor]:
        for batch in text_models.batches_of(encodings, self._device):
            yield from self._model.states(batch)


@cache
def meaning_if_at_hand(device: str) -> Meaning | None:
    """Evidence can do without the model, so a machine that cannot fetch it gets a warning and no error."""
    try:
        return Meaning(device)
    except HubError:
        logger.warning("%s could not be fetched, so support is found by words alone", MEANING_MODEL)
        return None


def _pooled(states: torch.Tensor, encoding: Encoding, words: Stretches) -> Vectors:
    tokens, stretches = np.array(encoding.offsets), np.array(words).reshape(-1, 2)
    # [words, tokens]
    overlaps = (tokens[:, 0] < stretches[:, 1:]) & (stretches[:, :1] < tokens[:, 1])
    states = states.cpu()
    word_vectors = functional.normalize(torch.from_numpy(overlaps).float() @ states)
    return Vectors(functional.normalize(states.mean(dim=0), dim=0).numpy(), word_vectors.numpy())
