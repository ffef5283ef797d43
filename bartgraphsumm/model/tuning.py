"""The screenplay paper's two ways to fine-tune (§2.3): BitFit and NoisyTune."""

import zlib
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from bartgraphsumm.model.bart import TIED_WEIGHTS


def train_only_biases(model: nn.Module) -> float:
    """BitFit: freeze all but the biases, and return the share of the parameters that still trains."""
    for name, parameter in model.named_parameters():
        parameter.requires_grad = name.endswith(".bias")
    trained = sum(parameter.numel() for parameter in model.parameters() if parameter.requires_grad)
    return trained / sum(parameter.numel() for parameter in model.parameters())


def with_noise(weights: Mapping[str, Tensor], scale: float, seed: int) -> dict[str, Tensor]:
    """NoisyTune: each matrix plus `(U(0, 1) - 0.5) * scale * std(matrix)`.

    A matrix's noise depends on the seed and its name alone, and the tied embeddings stay tied.
    """
    noisy = dict(weights)
    for name, matrix in weights.items():
        if matrix.ndim > 1 and name not in TIED_WEIGHTS[1:]:
            generator = torch.Generator().manual_seed(zlib.crc32(f"{seed}:{name}".encode()))
            noise = torch.rand(matrix.shape, generator=generator).sub_(0.5).to(matrix.device)
            noisy[name] = matrix + noise.mul_(scale * matrix.float().std())
    return noisy | dict.fromkeys(TIED_WEIGHTS, noisy[TIED_WEIGHTS[0]])
