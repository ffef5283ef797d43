"""Telling a lack of memory from other errors. It does not import torch, which takes seconds."""

# Only the allocators of CUDA, ROCm and XPU have an error class of their own. The rest is a RuntimeError.
_SIGNS = (
    # "CUDA error: out of memory" from the driver, and "MPS backend out of memory".
    "out of memory",
    # The CPU's allocator: "can't allocate memory", or on Windows "not enough memory".
    "DefaultCPUAllocator:",
    # Mapping a file of weights.
    "Cannot allocate memory",
    "std::bad_alloc",
    # cuBLAS and cuDNN allocate past torch.
    "_STATUS_ALLOC_FAILED",
    # One tensor that is larger than MPS allows.
    "Invalid buffer size:",
)


def is_out_of_memory(error: BaseException) -> bool:
    """Whether a card or the host had no room for what was asked of it."""
    if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError":
        return True
    return isinstance(error, RuntimeError) and any(sign in str(error) for sign in _SIGNS)
