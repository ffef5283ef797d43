"""NoisyTune, from the screenplay paper's §2.3."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor

from bartgraphsumm.model.bart import TIED_WEIGHTS


@dataclass(frozen=True)
class Noise:
    scale: float
    seed: int

    def added_to(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """Each matrix plus `(U(0, 1) - 0.5) * scale * std(matrix)`.

        A matrix's noise depends on the seed and its name alone, and the tied embeddings stay tied.
        """
        noisy = dict(weights)
        for name, matrix in weights.items():
            if matrix.ndim > 1 and name not in TIED_WEIGHTS[1:]:
                generator = torch.Generator().manual_seed(zlib.crc32(f"{self.seed}:{name}".encode()))
                noise = torch.rand(matrix.shape, generator=generator).sub_(0.5).to(matrix.device)
                noisy[name] = matrix + noise.mul_(self.scale * matrix.float().std())
        return noisy | dict.fromkeys(TIED_WEIGHTS, noisy[TIED_WEIGHTS[0]])
