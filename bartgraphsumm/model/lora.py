"""LoRA (Hu et al., 2022): a frozen matrix, plus the product of two thin ones that train."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.model.linear import Linear

# The names of the two factors, which are PEFT's.
DOWN, UP = "lora_A", "lora_B"


class LoraLinear(Linear):
    """Shares the weight and the bias of `linear`, and at first computes the same."""

    def __init__(self, linear: Linear, rank: int, scale: float) -> None:
        super().__init__(linear.in_features, linear.out_features, device="meta")
        self.weight, self.bias = linear.weight, linear.bias
        self.scale = scale
        bound = 1 / math.sqrt(self.in_features)
        device = linear.weight.device
        self.lora_A = nn.Parameter(torch.empty(rank, self.in_features, device=device).uniform_(-bound, bound))
        self.lora_B = nn.Parameter(torch.zeros(self.out_features, rank, device=device))

    def forward(self, states: Tensor) -> Tensor:
        """[..., in] -> [..., out]"""
        rows = states.flatten(0, -2)
        result = super().forward(rows)
        thin = functional.linear(rows, self.lora_A)
        # Adding in place saves a pass over the result, but autocast does not reach such a call.
        result.addmm_(thin, self.lora_B.T.to(result.dtype), alpha=self.scale)
        return result.unflatten(0, states.shape[:-1])

    def of_gelu(self, hidden: Tensor) -> Tensor:
        return self(functional.gelu(hidden))

    def matrix(self, dtype: torch.dtype) -> Tensor:
        return super().matrix(dtype) + self.scale * (self.lora_B @ self.lora_A)


def is_factor(name: str) -> bool:
    return name.endswith((DOWN, UP))


def merged(weights: Mapping[str, Tensor], scale: float) -> dict[str, Tensor]:
    """A plain model's weights, with each pair of factors added into its matrix."""
    plain = {name: tensor for name, tensor in weights.items() if not is_factor(name)}
    for name in weights:
        if name.endswith(DOWN):
            layer = name.removesuffix(DOWN)
            matrix, up, down = (weights[layer + part].float() for part in ("weight", UP, DOWN))
            plain[layer + "weight"] = torch.addmm(matrix, up, down, alpha=scale)
    return plain
