"""Every call into PyTorch's private CPU kernels. Each has a public fallback in its caller."""

import warnings
from functools import cache
from typing import Any

import torch
from torch import Tensor

# MKL sets up exp, log and their kin at their first call. If two threads make that call at once, one of them now and
# then gets other results, and the same training ends in other weights. So one thread makes it here.
torch.ones(1, device="cpu").exp()


@cache
def has_onednn() -> bool:
    is_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return is_x86 and torch.backends.mkldnn.is_available() and hasattr(torch.ops.mkldnn, "_linear_pointwise")


@cache
def has_slow_mkl() -> bool:
    """`F.linear` calls MKL, which beats oneDNN except on AMD's processors with AVX-512, where it has half the speed."""
    is_amd = hasattr(torch.cpu, "get_capabilities") and "AMD" in torch.cpu.get_capabilities().get("cpu_name", "")
    return is_amd and _uses_avx512()


def _uses_avx512() -> bool:
    """Unlike the processor's own flags, this heeds a cap that ATEN_CPU_CAPABILITY sets."""
    return torch.backends.cpu.get_cpu_capability() == "AVX512"


def has_amx() -> bool:
    return _uses_avx512() and bool(torch.cpu._is_amx_tile_supported())


def has_bfloat16_instructions() -> bool:
    return has_amx() or (_uses_avx512() and bool(torch.cpu._is_avx512_bf16_supported()))


def has_int8_kernels() -> bool:
    return torch.backends.quantized.engine != "none" and hasattr(torch.ops.quantized, "linear_dynamic")


def onednn_linear(states: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear` without gradients: [..., in] -> [..., out], by `weight` [out, in] and `bias` [out]."""
    return torch.ops.mkldnn._linear_pointwise(states, weight, bias, "none", [], "")


def onednn_pack(weight: Tensor, rows: int) -> Tensor:
    """The layout that `onednn_linear` would otherwise rebuild on each call."""
    return torch.ops.mkldnn._reorder_linear_weight(weight, rows)


def has_flash_attention() -> bool:
    return hasattr(torch.ops.aten, "_scaled_dot_product_flash_attention_for_cpu_backward")


def flash_attention(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """`scaled_dot_product_attention` on [batch, heads, length, width].

    It also returns the logarithm of each softmax's total, [batch, heads, queries], which the backward pass needs.
    """
    return torch.ops.aten._scaled_dot_product_flash_attention_for_cpu(queries, keys, values, attn_mask=mask)


def flash_attention_backward(
    queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, gradient: Tensor, output: Tensor, log_totals: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The gradients of the queries, keys and values, in their shapes, from the `gradient` of the `output`."""
    return torch.ops.aten._scaled_dot_product_flash_attention_for_cpu_backward(
        gradient, queries, keys, values, output, log_totals, 0.0, False, attn_mask=mask
    )


def has_half_kernels() -> bool:
    return torch.backends.quantized.engine in ("x86", "fbgemm") and hasattr(torch.ops.quantized, "linear_dynamic_fp16")


def half_pack(weight: Tensor, bias: Tensor | None) -> Any:
    """Round `weight` [out, in] to float16 for `half_linear`."""
    return torch.ops.quantized.linear_prepack_fp16(weight, bias)


def half_linear(states: Tensor, packed: Any) -> Tensor:
    """[..., in] -> [..., out], multiplied and summed in float32."""
    return torch.ops.quantized.linear_dynamic_fp16(states, packed)


def int8_pack(weight: Tensor, bias: Tensor | None) -> Any:
    """Quantize `weight` [out, in] for `int8_linear`, with a scale for each output."""
    scales = weight.abs().amax(dim=1).clamp(min=1e-12) / 127
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*deprecated")
        quantized = torch.quantize_per_channel(weight, scales, torch.zeros_like(scales).long(), 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(quantized, bias)


def int8_linear(states: Tensor, packed: Any) -> Tensor:
    """[..., in] -> [..., out] in float32, multiplied in int8."""
    # Without VNNI, the sum of two full-range products can overflow.
    reduces_range = not has_vnni()
    return torch.ops.quantized.linear_dynamic(states, packed, reduces_range)


def int8_product(left: Tensor, right: Tensor) -> Tensor:
    """[rows, in] @ [in, out] -> [rows, out] in int32. It is fast only with VNNI."""
    return torch._int_mm(left, right)


@cache
def has_vnni() -> bool:
    return _uses_avx512() and bool(torch.cpu._is_vnni_supported())
