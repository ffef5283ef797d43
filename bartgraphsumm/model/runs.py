"""Runs of tokens that lie end to end, laid side by side so that one attention call serves them all.

A GPU finishes one short run sooner than the host can start the next, so there a little padding is the lesser cost.
"""

from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor

_FEWEST_RUNS = 3
# Padded scores for each real one. Runs as unlike as a book and a headline stay apart.
_MOST_PADDING = 4


class PaddedRuns:
    """
    Attributes:
        rows: [runs, longest], the token in each slot. A slot past its run's end repeats one before it.
        slots: [tokens], each token's place among the flattened slots.
        mask: [runs, 1, 1, longest], minus infinity past each run's end.
    """

    def __init__(self, counts: Sequence[int], device: torch.device) -> None:
        is_real = torch.arange(max(counts)) < torch.tensor(counts)[:, None]
        self.rows = (is_real.flatten().cumsum(dim=0) - 1).clamp(min=0).view(is_real.shape).to(device)
        self.slots = is_real.flatten().nonzero()[:, 0].to(device)
        self.mask = torch.where(is_real, 0.0, -torch.inf)[:, None, None].to(device)

    def side_by_side(self, states: Tensor) -> Tensor:
        """[tokens, dim] -> [runs, longest, dim]"""
        return states.index_select(0, self.rows.flatten()).unflatten(0, self.rows.shape)

    def end_to_end(self, states: Tensor) -> Tensor:
        """[runs, longest, dim] -> [tokens, dim]"""
        return states.flatten(0, 1).index_select(0, self.slots)


def padded(counts: Sequence[int], device: torch.device) -> PaddedRuns:
    """All layers of a pass share one. What is made in inference mode cannot serve a backward pass."""
    return _remembered(tuple(counts), device, torch.is_inference_mode_enabled())


@lru_cache(maxsize=8)
def _remembered(counts: tuple[int, ...], device: torch.device, _is_inference: bool) -> PaddedRuns:
    return PaddedRuns(counts, device)


def suits_padding(query_counts: Sequence[int], key_counts: Sequence[int], device: torch.device) -> bool:
    if device.type == "cpu" or len(query_counts) < _FEWEST_RUNS:
        return False
    scores = sum(queries * keys for queries, keys in zip(query_counts, key_counts, strict=True))
    return len(query_counts) * max(query_counts) * max(key_counts) <= _MOST_PADDING * scores
