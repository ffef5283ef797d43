"""Linear layers, dropout and attention, by the fastest route on a CPU. On a GPU each is PyTorch's own."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.model.kernels import has_amx, has_onednn, has_slow_mkl, onednn_linear

# Below this many multiplications, choosing a oneDNN kernel takes longer than it saves.
_ONEDNN_FROM = 2**21
_SCORES_IN_CACHE = 2**21
_RANDOM_LEVELS = 2**16


class Linear(nn.Linear):
    def forward(self, states: Tensor) -> Tensor:
        is_plain = states.is_cpu and states.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
        if is_plain and states.numel() * self.out_features >= _ONEDNN_FROM and has_slow_mkl() and has_onednn():
            return _OneDnnLinear.apply(states, self.weight, self.bias)
        return super().forward(states)


class _OneDnnLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        # A frozen weight needs no gradient, and so no memory of its input.
        context.save_for_backward(states if weight.requires_grad else None, weight)
        return onednn_linear(states, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        states, weight = context.saved_tensors
        wants_states, wants_weight, wants_bias = context.needs_input_grad
        rows = gradient.flatten(0, -2)
        return (
            onednn_linear(gradient, weight.T) if wants_states else None,
            _outer_sum(rows, states.flatten(0, -2)) if wants_weight else None,
            rows.sum(dim=0) if wants_bias else None,
        )


def _outer_sum(left: Tensor, right: Tensor) -> Tensor:
    """`left.T @ right`. oneDNN copies its first operand, so that should be the narrower."""
    if left.shape[1] <= right.shape[1]:
        return onednn_linear(left.T, right.T)
    return onednn_linear(right.T, left.T).T


class Dropout(nn.Dropout):
    def forward(self, states: Tensor) -> Tensor:
        return dropout(states, self.p if self.training else 0.0)


def dropout(states: Tensor, rate: float) -> Tensor:
    if not states.is_cpu or not 0 < rate < 0.99:
        return functional.dropout(states, rate)
    # A CPU draws random numbers one at a time, so each draw of 64 bits serves four values.
    draws = torch.empty(-(-states.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
    dropped = round(rate * _RANDOM_LEVELS)
    keeps = draws.view(torch.int16)[: states.numel()].view(states.shape) >= dropped - _RANDOM_LEVELS // 2
    return (states * keeps).mul_(_RANDOM_LEVELS / (_RANDOM_LEVELS - dropped))


def attention(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float, causal: bool) -> Tensor:
    """Tensors are [batch, heads, length, width]. `mask` is added to the scores, and `rate` is their dropout."""
    mask = None if mask is None else mask.to(queries.dtype)
    # A CPU's fused kernel has no dropout, and without AMX it does not use bfloat16 instructions well.
    is_slow_fused = rate or (queries.dtype == torch.bfloat16 and not has_amx())
    if not (queries.is_cpu and is_slow_fused):
        return fused_attention(queries, keys, values, mask, rate, causal)
    if causal:
        mask = queries.new_full((1, 1, queries.shape[2], keys.shape[2]), -torch.inf).triu(1)
    # The scores of a few examples, or of a few heads, stay in the processor's cache.
    scores_per_head = queries.shape[2] * keys.shape[2]
    axis, per_item = (1, scores_per_head) if len(queries) == 1 else (0, scores_per_head * queries.shape[1])
    size = max(1, _SCORES_IN_CACHE // per_item)
    pieces = [tensor.split(size, axis) for tensor in (queries * queries.shape[-1] ** -0.5, keys, values)]
    masks = [mask] * len(pieces[0]) if mask is None or mask.shape[axis] == 1 else mask.split(size)
    mixed = [_by_products(q, k, v, part, rate) for q, k, v, part in zip(*pieces, masks, strict=True)]
    return mixed[0] if len(mixed) == 1 else torch.cat(mixed, axis)


def fused_attention(
    queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float = 0.0, causal: bool = False
) -> Tensor:
    """PyTorch's flash or memory-efficient kernel, and never cuDNN's.

    torch prefers cuDNN on an H100, but cuDNN builds a plan for each new shape, and here nearly every call has one.
    The setting is the process's, so it is put back. `sdpa_kernel` does the same at several times the cost.
    """
    allows_cudnn = torch.backends.cuda.cudnn_sdp_enabled()
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        return functional.scaled_dot_product_attention(queries, keys, values, mask, rate, causal)
    finally:
        torch.backends.cuda.enable_cudnn_sdp(allows_cudnn)


def _by_products(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, rate: float) -> Tensor:
    scores = queries @ keys.mT
    return dropout((scores if mask is None else scores.add_(mask)).softmax(dim=-1), rate) @ values
