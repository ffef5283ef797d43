"""Where a model runs, and in which number type."""

import torch

from bartgraphsumm.decoding.packing import Int8Linear, PackedLinear, RowwiseInt8Linear, pack
from bartgraphsumm.errors import InputError
from bartgraphsumm.model import kernels
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.settings import require_choice

DTYPES = ("auto", "float32", "bfloat16", "float16", "int8")


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name.lower())
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"The device {name!r} is not available; use cpu, or cuda where there is a GPU") from None
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and kernels.has_bfloat16_instructions()


def place(model: Bart, device: torch.device, dtype: str) -> Bart:
    """The model, for decoding only. Under `int8`, the source is read in whichever type is fastest for many rows."""
    require_choice("dtype", dtype, DTYPES)
    has_int8 = device.type == "cpu" and kernels.has_int8_kernels()
    if dtype == "int8" and not has_int8:
        raise InputError("int8 needs a CPU with PyTorch's quantized kernels; use --dtype auto")
    fastest = "bfloat16" if has_fast_bfloat16(device) else "float16" if device.type == "cuda" else "float32"
    if dtype == "auto":
        dtype = "int8" if has_int8 and fastest == "float32" else fastest
    model = model.requires_grad_(False).to(device, getattr(torch, fastest if dtype == "int8" else dtype))
    if dtype == "int8" and fastest == "float32" and kernels.has_vnni():
        pack(model, Int8Linear, RowwiseInt8Linear)
        model.decoder.source_cache_dtype = torch.float16
    elif dtype == "int8":
        pack(model, Int8Linear)
    elif device.type == "cpu" and kernels.has_onednn() and dtype in ("float32", fastest):
        pack(model, PackedLinear)
    return model
