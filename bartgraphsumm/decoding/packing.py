"""Weights in the forms that a CPU multiplies fastest."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from bartgraphsumm.model import kernels
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.decoder import DecoderSelfAttention

_TYPICAL_ROWS = 16
_ROWS_IN_CACHE = 512
_INT8_MAX = 127


class PackedLinear(nn.Module):
    """A linear layer whose weight is kept in oneDNN's own layout."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = kernels.onednn_pack(linear.weight.detach(), _TYPICAL_ROWS)
        self._bias = None if linear.bias is None else linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        return kernels.onednn_linear(states, self._weight, self._bias)


class HalfLinear(nn.Module):
    """A float32 linear layer that has only half the bytes to read, since it keeps its weight in float16."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._packed = kernels.half_pack(linear.weight.detach(), None if linear.bias is None else linear.bias.detach())

    def forward(self, states: Tensor) -> Tensor:
        return kernels.half_linear(states, self._packed)


def without_loss(linear: nn.Linear) -> nn.Module:
    """The fastest form that keeps every weight as it is. The published BARTs were trained in float16."""
    weight = linear.weight
    if weight.dtype == torch.float32 and kernels.has_half_kernels() and torch.equal(weight.half().float(), weight):
        return HalfLinear(linear)
    return PackedLinear(linear)


class Int8Linear(nn.Module):
    """An int8 linear layer for a few rows at a time, which share one scale."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        bias = None if linear.bias is None else linear.bias.detach().float()
        self._packed = kernels.int8_pack(linear.weight.detach().float(), bias)

    def forward(self, states: Tensor) -> Tensor:
        return kernels.int8_linear(states.float(), self._packed).to(states.dtype)


class RowwiseInt8Linear(nn.Module):
    """An int8 linear layer for a whole source. Each token has its own scale, since a few have far larger values."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scales = _quantize_rows(linear.weight.detach())
        self._weight = weight.T  # [in, out]
        self._scales = scales.T  # [1, out]
        self._bias = linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        result = rows.new_empty(len(rows), len(self._bias))
        for part, output in zip(rows.split(_ROWS_IN_CACHE), result.split(_ROWS_IN_CACHE), strict=True):
            quantized, scales = _quantize_rows(part)
            output.copy_(kernels.int8_product(quantized, self._weight)).mul_(scales)
            torch.addcmul(self._bias, output, self._scales, out=output)
        return result.unflatten(0, states.shape[:-1])


def _quantize_rows(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """[rows, columns] -> the same in int8, and the scale [rows, 1] that restores each row."""
    scales = matrix.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12) / _INT8_MAX
    return (matrix * scales.reciprocal()).round_().to(torch.int8), scales


def _side_by_side(*layers: nn.Linear) -> nn.Linear:
    """One layer whose output is theirs, end to end."""
    weight, bias = torch.cat([each.weight for each in layers]), torch.cat([each.bias for each in layers])
    joined = nn.Linear(weight.shape[1], len(weight), device="meta")
    joined.load_state_dict({"weight": weight, "bias": bias}, assign=True)
    return joined.requires_grad_(False)


def pack(
    model: Bart, for_steps: Callable[[nn.Linear], nn.Module], for_source: Callable[[nn.Linear], nn.Module] | None = None
) -> None:
    """Replace the layers that run at every step, and those that read the source once."""
    for attention in model.decoder.modules():
        if isinstance(attention, DecoderSelfAttention):
            attention.qkv_proj = _side_by_side(attention.q_proj, attention.k_proj, attention.v_proj)
            del attention.q_proj, attention.k_proj, attention.v_proj
    # Names alone, so that each old weight is freed as it is replaced. Global attention reads its weights directly.
    names = [name for name, each in model.named_modules() if isinstance(each, nn.Linear) and "_global" not in name]
    for name in names:
        reads_source = name.startswith("encoder.") or name.endswith(("encoder_attn.k_proj", "encoder_attn.v_proj"))
        make_packed = for_source if reads_source else for_steps
        if make_packed is not None:
            path, _, attribute = name.rpartition(".")
            owner = model.get_submodule(path)
            setattr(owner, attribute, make_packed(getattr(owner, attribute)))
