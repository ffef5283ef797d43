"""A published encoder of short texts, run by transformers: the checker's two models, and the ranker for queries."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

import torch
from torch import Tensor

from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.model.cudnn_guard import without_cudnn_attention
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub_models import load_model, load_tokenizer, using_transformers

Texts = Sequence[str] | Sequence[tuple[str, str]]

# With padding. A CPU is fastest while a batch's states fit its cache.
_TOKENS_ON_A_CPU = 1024
_TOKENS_ON_A_CARD = 16_384


class Reading(NamedTuple):
    """What a model makes of one text, on the CPU.

    Attributes:
        output: A classifier's logits [labels], or a bare encoder's last states [tokens, width].
        offsets: Where each token starts and ends in the text.
    """

    output: Tensor
    offsets: list[tuple[int, int]]


class TextModel:
    """It computes in float32, so that a verdict, and with it a repaired summary, is the same on every processor."""

    def __init__(self, auto_class: str, model: str, device: str, longest: int) -> None:
        """`auto_class` is a name such as `AutoModel`. Texts are cut to `longest` tokens."""
        place = choose_device(device)
        # A "[SEP]" in the user's text is text.
        self._tokenizer = load_tokenizer(model, split_special_tokens=True, padding_side="right")
        network, report = load_model(auto_class, model, dtype=torch.float32, output_loading_info=True)
        if report["missing_keys"]:
            raise InputError(f"{model} lacks the weight {min(report['missing_keys'])}")
        self.network, self._device = network.to(place), place
        for layer in network.modules():
            if hasattr(layer, "pos_ebd_size"):
                layer.register_forward_pre_hook(_only_distances_in_use, with_kwargs=True)
        self._longest = min(longest, getattr(network.config, "max_position_embeddings", longest))
        self._tokens_at_once = _TOKENS_ON_A_CPU if place.type == "cpu" else _TOKENS_ON_A_CARD

    def with_network(self, network: torch.nn.Module) -> "TextModel":
        """A model that reads texts in the same way, with another network on the same device."""
        other = copy(self)
        other.network = network
        return other

    @torch.inference_mode()
    @using_transformers()
    @without_cudnn_attention
    def read(self, texts: Texts) -> list[Reading]:
        """A reading of each text, or of each pair of texts."""
        if not texts:
            return []
        tokens = self._tokenizer(list(texts), truncation=True, max_length=self._longest, return_offsets_mapping=True)
        offsets = tokens.pop("offset_mapping")
        outputs = {}
        for batch in _batches([len(each) for each in offsets], self._tokens_at_once):
            rows = {name: [column[index] for index in batch] for name, column in tokens.items()}
            inputs = self._tokenizer.pad(rows, return_tensors="pt").to(self._device)
            for index, output in zip(batch, self.network(**inputs)[0].cpu(), strict=True):
                outputs[index] = output if output.ndim == 1 else output[: len(offsets[index])]
        return [Reading(outputs[index], each) for index, each in enumerate(offsets)]


def _only_distances_in_use(attention: Any, arguments: Any, keywords: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """DeBERTa's attention scores each token against its whole table of distances, of which short texts use few rows."""
    table = keywords["rel_embeddings"]
    middle = len(table) // 2
    reach = attention.pos_ebd_size = min(int(keywords["relative_pos"].max()) + 1, middle)
    return arguments, keywords | {"rel_embeddings": table[middle - reach : middle + reach]}


def _batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """The texts' indices, in batches of like length, so that little padding is computed."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > most_tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch
