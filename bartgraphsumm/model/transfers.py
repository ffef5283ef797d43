"""Numbers from the host to the device, in the middle of decoding."""

from collections.abc import Sequence

import torch
from torch import Tensor


def sent_to(device: torch.device, rows: Sequence[Sequence[int]]) -> Tensor:
    """[rows, columns]. `torch.tensor(rows, device=device)` would wait until a card has done all its work."""
    # CUDA has read the host's memory by the time that such a copy returns. Other devices may not have.
    return torch.tensor(rows).to(device, non_blocking=device.type == "cuda")
