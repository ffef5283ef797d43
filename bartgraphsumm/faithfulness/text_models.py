"""A published text encoder's files, made ready for `model/text_encoders.py`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer
from torch import nn

from bartgraphsumm.decoding.packing import PackedLinear
from bartgraphsumm.model import kernels
from bartgraphsumm.model.text_encoders import Packer, Weights
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import model_file, model_json

# A CPU is fastest while a batch's states fit its cache.
_TOKENS_AT_ONCE = {"cpu": 1024}
_TOKENS_ON_A_CARD = 16_384


def load_config(model: str) -> dict[str, Any]:
    config = model_json(model, "config.json")
    if config is None:
        raise InputError(f"{model} holds no model: there is no config.json")
    return config


def load_weights(model: str, device: torch.device) -> Weights:
    """In float32, so that a verdict, and with it a repaired summary, is the same on every processor."""
    path = _required_file(model, "model.safetensors")
    try:
        stored = load_file(path)
    except SafetensorError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return {name: each.to(device, torch.float32) for name, each in stored.items() if each.is_floating_point()}


def load_tokenizer(model: str, longest: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(_required_file(model, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(longest)
    # A "[SEP]" in the user's text is text.
    tokenizer.encode_special_tokens = True
    return tokenizer


def packer_for(device: torch.device) -> Packer:
    return PackedLinear if device.type == "cpu" and kernels.has_onednn() else _unchanged


def batches_of(encodings: Sequence[Encoding], device: torch.device) -> Iterator[list[list[int]]]:
    """Their token ids, in order."""
    most = _TOKENS_AT_ONCE.get(device.type, _TOKENS_ON_A_CARD)
    batch: list[list[int]] = []
    tokens = 0
    for encoding in encodings:
        batch.append(encoding.ids)
        tokens += len(encoding)
        if tokens >= most:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _unchanged(linear: nn.Linear) -> nn.Linear:
    return linear


def _required_file(model: str, name: str) -> Path:
    path = model_file(model, name)
    if path is None:
        raise InputError(f"{model} has no {name}")
    return path
