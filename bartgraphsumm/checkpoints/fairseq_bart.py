"""A BART that fairseq wrote, from the published checkpoints of 2019 on."""

import re
from collections.abc import Mapping
from typing import Any

from torch import Tensor

from bartgraphsumm.checkpoints.foreign import adopt, require_bart_design
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.runtime.errors import InputError

_FUSED_PROJECTION = re.compile(r"(.*_attn)\.in_proj_(weight|bias)")
_DESIGN = {"activation_fn": "gelu", "no_scale_embedding": True, "share_all_embeddings": True}


def from_fairseq(state: Mapping[str, Any], origin: str) -> tuple[ModelConfig, dict[str, Tensor]]:
    settings = _model_settings(state)
    if not isinstance(state.get("model"), dict) or not settings:
        raise InputError(f"{origin} is neither a BartGraphSumm checkpoint nor a fairseq BART checkpoint")
    if not str(settings.get("arch")).startswith("bart"):
        raise InputError(f"{origin} is a fairseq checkpoint of {settings.get('arch') or 'another model'}, not of BART")
    require_bart_design(settings, _DESIGN, origin)
    return adopt(_unfused(state["model"]), settings.get("encoder_attention_heads"), origin)


def _model_settings(state: Mapping[str, Any]) -> dict[str, Any]:
    """The model's flags, which early fairseq keeps in `args` and later fairseq in `cfg`. Empty if there are none."""
    stored = state.get("args")
    if not stored and isinstance(state.get("cfg"), dict):
        stored = state["cfg"].get("model")
    return stored if isinstance(stored, dict) else getattr(stored, "__dict__", {})


def _unfused(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Split the projections that bart.large stores as one tensor: query, key and value, in that order."""
    separate = {}
    for name, tensor in weights.items():
        if fused := _FUSED_PROJECTION.fullmatch(name):
            for letter, part in zip("qkv", tensor.tensor_split(3), strict=True):
                separate[f"{fused[1]}.{letter}_proj.{fused[2]}"] = part.clone()
        else:
            separate[name] = tensor
    return separate
