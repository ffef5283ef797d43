"""Dropout and attention, by the fastest route on a CPU. On a GPU each is PyTorch's own."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.model.cudnn_guard import without_cudnn_attention
from bartgraphsumm.model.kernels import has_amx

_SCORES_IN_CACHE = 2**21
_RANDOM_LEVELS = 2**16
_VALUES_PER_DRAW = 4


class Dropout(nn.Dropout):
    def forward(self, states: Tensor) -> Tensor:
        return dropout(states, self.p if self.training else 0.0)


def dropout(states: Tensor, rate: float) -> Tensor:
    """Zero a share of the values and scale up the rest, for any shape."""
    if not states.is_cpu or not 0 < rate < 0.99:
        return functional.dropout(states, rate)
    # A CPU draws random numbers one at a time, so each draw of 64 bits serves four values.
    draws = torch.empty(math.ceil(states.numel() / _VALUES_PER_DRAW), dtype=torch.int64).random_(-(2**63), None)
    levels = draws.view(torch.int16)[: states.numel()].view(states.shape)
    dropped_levels = round(rate * _RANDOM_LEVELS)
    lowest_level = -_RANDOM_LEVELS // 2
    keeps = levels >= lowest_level + dropped_levels
    return (states * keeps).mul_(_RANDOM_LEVELS / (_RANDOM_LEVELS - dropped_levels))


def attention(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float, causal: bool) -> Tensor:
    """Scaled dot-product attention (the screenplay paper's §2.2, Equation 1).

    Args:
        queries: [batch, heads, queries, width]
        keys, values: [batch, heads, keys, width]
        mask: Added to the scores, and broadcast to [batch, heads, queries, keys].
        rate: The dropout on the attention weights.
        causal: Whether to hide later keys from each query, in place of a mask.

    Returns:
        [batch, heads, queries, width]
    """
    if mask is not None:
        mask = mask.to(queries.dtype)
    # A CPU's fused kernel has no dropout, and without AMX it does not use bfloat16 instructions well.
    is_fused_slow = rate > 0 or (queries.dtype == torch.bfloat16 and not has_amx())
    if not (queries.is_cpu and is_fused_slow):
        return fused_attention(queries, keys, values, mask, rate, causal)
    if causal:
        mask = queries.new_full((1, 1, queries.shape[2], keys.shape[2]), -torch.inf).triu(1)
    return _attention_in_pieces(queries, keys, values, mask, rate)


def _attention_in_pieces(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float) -> Tensor:
    """Take a few examples at a time, or a few heads of a lone example, so that the scores stay in the CPU's cache."""
    batch, heads, query_count, width = queries.shape
    scores_per_head = query_count * keys.shape[2]
    if batch == 1:
        axis, scores_per_item = 1, scores_per_head
    else:
        axis, scores_per_item = 0, scores_per_head * heads
    size = max(1, _SCORES_IN_CACHE // scores_per_item)
    query_pieces = (queries * width**-0.5).split(size, axis)
    masks: Sequence[Tensor | None] = [mask] * len(query_pieces)
    if mask is not None and mask.shape[axis] > 1:
        masks = mask.split(size)
    pieces = zip(query_pieces, keys.split(size, axis), values.split(size, axis), masks, strict=True)
    mixed = [_by_products(*piece, rate) for piece in pieces]
    return mixed[0] if len(mixed) == 1 else torch.cat(mixed, axis)


def fused_attention(
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    mask: Tensor | None = None,
    rate: float = 0.0,
    causal: bool = False,
    scale: float | None = None,
) -> Tensor:
    """`attention` by PyTorch's flash or memory-efficient kernel."""
    with without_cudnn_attention:
        return functional.scaled_dot_product_attention(queries, keys, values, mask, rate, causal, scale=scale)


def _by_products(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float) -> Tensor:
    """`attention` as two matrix products, for queries that are already scaled."""
    scores = queries @ keys.mT
    if mask is not None:
        scores.add_(mask)
    return dropout(scores.softmax(dim=-1), rate) @ values
