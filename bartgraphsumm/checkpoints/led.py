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
    for name in _position_tables(ours):
        spare_rows = ours[name].new_zeros(POSITION_OFFSET, ours[name].shape[1])
        ours[name] = torch.cat([spare_rows, ours[name]])
    return ours


def to_led(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    theirs = _renamed(weights, _ENCODER_ATTENTION)
    for name in _position_tables(theirs):
        theirs[name] = theirs[name][POSITION_OFFSET:]
    return theirs


def _position_tables(weights: Mapping[str, Tensor]) -> list[str]:
    return [name for name in weights if "embed_positions" in name]


def _renamed(weights: Mapping[str, Tensor], names: Mapping[str, str]) -> dict[str, Tensor]:
    """The weights, with the encoder's attention projections under their other `names`."""

    def rename(match: re.Match[str]) -> str:
        layer, projection, parameter = match.groups()
        return layer + names.get(projection, projection) + parameter

    return {_PROJECTION.sub(rename, name): tensor for name, tensor in weights.items()}
