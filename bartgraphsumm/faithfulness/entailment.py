"""Natural language inference between sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.faithfulness import text_models
from bartgraphsumm.model.cudnn_guard import without_cudnn_attention
from bartgraphsumm.model.memory import room_for
from bartgraphsumm.model.text_encoders import DebertaClassifier, is_deberta_v3
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import model_file
from bartgraphsumm.runtime.hub_models import load_model, load_tokenizer, using_transformers

Pairs = Sequence[tuple[str, str]]

_BATCH = 32
_LONGEST_PAIR = 500
# Models differ in the order of their labels, and in how those end: "entailment", "ENTAILED".
_ENTAILED = ("entail", "support", "consistent", "faithful", "factual", "grounded")
_CONTRADICTED = ("contra", "refut")


class Entailment:
    def __init__(self, model: str, device: str = "auto") -> None:
        """Load an NLI model, or a checker with two labels."""
        config = text_models.load_config(model)
        self._entailed, self._contradicted = _columns(model, config)
        chosen = choose_device(device)
        is_ours = (
            is_deberta_v3(config) and model_file(model, "model.safetensors") and model_file(model, "tokenizer.json")
        )
        reader = _OwnDeberta if is_ours else _AnyClassifier
        with room_for(f"The checker {model}"):
            self._reader = reader(model, config, chosen)

    @torch.inference_mode()
    @room_for("The checker's work")
    def judge(self, pairs: Pairs) -> np.ndarray:
        """[pairs, 2]: the probabilities that the first of a pair entails the second, and contradicts it."""
        results = np.zeros((len(pairs), 2))
        if pairs:
            probabilities = self._reader.logits(pairs).double().softmax(dim=-1).numpy()
            results[:, 0] = probabilities[:, self._entailed]
            if self._contradicted is not None:
                results[:, 1] = probabilities[:, self._contradicted]
        return results


class _OwnDeberta:
    def __init__(self, model: str, config: Mapping[str, Any], device: torch.device) -> None:
        self._device = device
        self._tokenizer = text_models.load_tokenizer(model, min(_LONGEST_PAIR, config["max_position_embeddings"]))
        weights = text_models.load_weights(model, device)
        try:
            self._model = DebertaClassifier(config, weights, text_models.packer_for(device))
        except KeyError as error:
            raise InputError(f"{model} is no NLI model: it lacks the weight {error}") from None

    def logits(self, pairs: Pairs) -> Tensor:
        batches = text_models.batches_of(self._tokenizer.encode_batch(list(pairs)), self._device)
        return torch.cat([self._model.logits(batch).cpu() for batch in batches])


class _AnyClassifier:
    def __init__(self, model: str, config: Mapping[str, Any], device: torch.device) -> None:
        self._tokenizer = load_tokenizer(model, split_special_tokens=True)
        self._model = load_model("AutoModelForSequenceClassification", model, dtype=torch.float32).to(device)

    @using_transformers()
    @without_cudnn_attention
    def logits(self, pairs: Pairs) -> Tensor:
        results = torch.zeros(len(pairs), self._model.config.num_labels)
        by_length = sorted(range(len(pairs)), key=lambda index: sum(map(len, pairs[index])))
        for start in range(0, len(pairs), _BATCH):
            batch = by_length[start : start + _BATCH]
            premises = [pairs[index][0] for index in batch]
            hypotheses = [pairs[index][1] for index in batch]
            inputs = self._tokenizer(
                premises, hypotheses, padding=True, truncation=True, max_length=_LONGEST_PAIR, return_tensors="pt"
            )
            results[batch] = self._model(**inputs.to(self._model.device)).logits.float().cpu()
        return results


def _columns(model: str, config: Mapping[str, Any]) -> tuple[int, int | None]:
    """Which output says "entailed", and which, if any, says "contradicted"."""
    labels = {int(column): str(label).lower() for column, label in config.get("id2label", {}).items()}

    def column_of(openings: tuple[str, ...]) -> int | None:
        return next((column for column, label in labels.items() if label.startswith(openings)), None)

    # Checkers such as MiniCheck name their two labels 0 and 1, and 1 is "supported".
    entailed = 1 if labels == {0: "0", 1: "1"} else column_of(_ENTAILED)
    if entailed is None:
        raise InputError(f"{model} is no NLI model: none of its labels is entailment or supported")
    return entailed, column_of(_CONTRADICTED)
