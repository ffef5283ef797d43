"""transformers' LED is BART-Long under other names, with position tables that start at row 0."""

import re
from collections.abc import Mapping

import torch
from torch import Tensor

from bartgraphsumm.model.layers import POSITION_OFFSET

_ENCODER_ATTENTION = {
    "q_proj": "longformer_self_attn.query",
    "k_proj": "longformer_self_attn.key",
    "v_proj": "longformer_self_attn.value",
    "q_proj_global": "longformer_self_attn.query_global",
    "k_proj_global": "longformer_self_attn.key_global",
    "v_proj_global": "longformer_self_attn.value_global",
    "out_proj": "output",
}
_PROJECTION = re.compile(r"(encoder\.layers\.\d+\.self_attn\.)(.+)(\.weight|\.bias)")


def from_led(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    ours = _renamed(weights, {theirs: name for name, theirs in _ENCODER_ATTENTION.items()})
    return ours | {
        name: torch.cat([table.new_zeros(POSITION_OFFSET, table.shape[1]), table])
        for name, table in ours.items()
        if "embed_positions" in name
    }


def to_led(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    theirs = _renamed(weights, _ENCODER_ATTENTION)
    return theirs | {name: table[POSITION_OFFSET:] for name, table in theirs.items() if "embed_positions" in name}


def _renamed(weights: Mapping[str, Tensor], names: Mapping[str, str]) -> dict[str, Tensor]:
    return {
        _PROJECTION.sub(lambda match: match[1] + names.get(match[2], match[2]) + match[3], name): tensor
        for name, tensor in weights.items()
    }
