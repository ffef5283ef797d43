"""Vectors that lie close together for sentences that mean much the same."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from bartgraphsumm.decoding import text_models
from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.faithfulness import MEANING_MODEL
from bartgraphsumm.model.text_encoders import Bert
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import model_json

# As it was trained.
_LONGEST_TEXT = 128


class Meaning:
    def __init__(self, device: str = "auto") -> None:
        config = model_json(MEANING_MODEL, "config.json")
        if config is None:
            raise InputError(f"{MEANING_MODEL} has no config.json")
        self._device = choose_device(device)
        self._width = config["hidden_size"]
        self._tokenizer = text_models.load_tokenizer(MEANING_MODEL, _LONGEST_TEXT)
        weights = text_models.load_weights(MEANING_MODEL, self._device, torch.float32)
        self._model = Bert(config, weights, text_models.packer_for(self._device))

    @torch.inference_mode()
    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """[texts, width], each row of unit length."""
        batches = text_models.batches_of(self._tokenizer.encode_batch(list(texts)), self._device)
        means = [self._model.mean_states(batch).cpu() for batch in batches]
        return functional.normalize(torch.cat([torch.empty(0, self._width), *means])).numpy()
