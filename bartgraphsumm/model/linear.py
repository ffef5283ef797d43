"""Linear layers by the fastest route, keeping as little as they can for the backward pass."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.model.kernels import has_onednn, has_slow_mkl, onednn_linear

# Below this many multiplications, choosing a oneDNN kernel takes longer than it saves.
_ONEDNN_FROM = 2**21


class Linear(nn.Linear):
    """Its weight may be held in a narrower type than the states, and is then widened for each product."""

    def forward(self, states: Tensor) -> Tensor:
        """[..., in] -> [..., out]"""
        is_ordinary = states.dtype == self.weight.dtype and not _suits_onednn(states, self.weight)
        if is_ordinary or torch.is_autocast_enabled(states.device.type):
            return super().forward(states)
        return _Product.apply(states, self.weight, self.bias, False)

    def of_gelu(self, hidden: Tensor) -> Tensor:
        """`self(gelu(hidden))`. The backward pass computes the GELU again, so its result is not kept."""
        if torch.is_autocast_enabled(hidden.device.type):
            return self(functional.gelu(hidden))
        return _Product.apply(hidden, self.weight, self.bias, True)

    def matrix(self, dtype: torch.dtype) -> Tensor:
        """All that `forward` multiplies by, as [out, in]."""
        return self.weight.to(dtype)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor | None, has_gelu: bool) -> Tensor:
        # A frozen weight needs no gradient, and so no memory of its input.
        context.save_for_backward(states if weight.requires_grad or has_gelu else None, weight)
        context.has_gelu = has_gelu
        return product(functional.gelu(states) if has_gelu else states, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        states, weight = context.saved_tensors
        wants_states, wants_weight, wants_bias, _ = context.needs_input_grad
        rows = gradient.flatten(0, -2)
        of_states = of_weight = None
        if wants_weight:
            of_weight = outer_sum(rows, (functional.gelu(states) if context.has_gelu else states).flatten(0, -2))
        if wants_states:
            of_states = product(gradient, weight.T)
        if wants_states and context.has_gelu:
            torch.ops.aten.gelu_backward(of_states, states, grad_input=of_states)
        return of_states, of_weight, rows.sum(dim=0) if wants_bias else None, None


def product(states: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear` without gradients, in the type of the states: [..., in] -> [..., out], by `weight` [out, in]."""
    weight = weight.to(states.dtype)
    if _suits_onednn(states, weight):
        return onednn_linear(states, weight, bias)
    return functional.linear(states, weight, bias)


def _suits_onednn(states: Tensor, weight: Tensor) -> bool:
    is_plain = states.is_cpu and states.dtype == torch.float32
    return is_plain and states.numel() * len(weight) >= _ONEDNN_FROM and has_slow_mkl() and has_onednn()


def outer_sum(left: Tensor, right: Tensor) -> Tensor:
    """`left.T @ right`: [rows, m] and [rows, n] -> [m, n]. oneDNN copies its first operand, so that is the narrower."""
    if left.shape[1] > right.shape[1] and _suits_onednn(left.T, right.T):
        return product(right.T, left.T).T
    return product(left.T, right.T)
