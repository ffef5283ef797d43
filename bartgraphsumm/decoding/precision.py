"""Where a model runs, and in which number type."""

import torch

from bartgraphsumm.errors import InputError
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.settings import require_choice

DTYPES = ("auto", "float32", "bfloat16", "float16")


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
    return device.type == "cpu" and (torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


def place(model: Bart, device: torch.device, dtype: str) -> Bart:
    require_choice("dtype", dtype, DTYPES)
    if dtype == "auto":
        dtype = "bfloat16" if has_fast_bfloat16(device) else "float16" if device.type == "cuda" else "float32"
    return model.to(device, getattr(torch, dtype))
