"""The second paper's two ways to fine-tune: BitFit and NoisyTune."""

import zlib
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from bartgraphsumm.model.bart import TIED_WEIGHTS


def train_only_biases(model: nn.Module) -> float:
    """Freeze all else, and return the share of the parameters that still trains."""
    for name, parameter in model.named_parameters():
        parameter.requires_grad = name.endswith(".bias")
    sizes = [(parameter.numel(), parameter.requires_grad) for parameter in model.parameters()]
    return sum(size for size, trains in sizes if trains) / sum(size for size, _ in sizes)


def with_noise(weights: Mapping[str, Tensor], scale: float, seed: int) -> dict[str, Tensor]:
    """Each matrix plus `(U(0, 1) - 0.5) * scale * std(matrix)`. The noise depends on the seed and its name alone."""
    noisy = dict(weights)
    for name, matrix in weights.items():
        if matrix.ndim > 1 and name not in TIED_WEIGHTS[1:]:
            generator = torch.Generator().manual_seed(zlib.crc32(f"{seed}:{name}".encode()))
            noise = torch.rand(matrix.shape, generator=generator).sub_(0.5).to(matrix.device)
            noisy[name] = matrix + noise.mul_(scale * matrix.float().std())
    return noisy | dict.fromkeys(TIED_WEIGHTS, noisy[TIED_WEIGHTS[0]])
