"""Label-smoothed cross-entropy, a slice of the vocabulary at a time, so that the logits never exist whole."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from bartgraphsumm.model.linear import outer_sum, product

# What stays in a CPU's cache, and what keeps a GPU busy.
_LOGITS_AT_ONCE_ON_CPU = 2**20
_LOGITS_AT_ONCE_ON_GPU = 2**25
_FEWEST_WORDS = 1024


def smoothed_cross_entropy(states: Tensor, weight: Tensor, targets: Tensor, smoothing: float) -> tuple[Tensor, Tensor]:
    """fairseq's loss and the negative log-likelihood, each summed over the tokens. Only the first has a gradient.

    Args:
        states: [tokens, dim]
        weight: [vocabulary, dim]
        targets: [tokens]
        smoothing: The share of each target that goes to the other words.
    """
    device = states.device.type
    if torch.is_autocast_enabled(device):
        states = states.to(torch.get_autocast_dtype(device))
    return _SlicedLoss.apply(states, weight, targets, smoothing)


class _SlicedLoss(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, targets: Tensor, smoothing: float) -> tuple[Tensor, ...]:
        # Each is [tokens, 1].
        slice_totals, target_logits, logit_sums = [], torch.tensor(0), torch.tensor(0)
        for words, _, logits in _slices(states, weight):
            places, is_here = _places_in(words, targets)
            target_logits = target_logits + logits.gather(1, places) * is_here
            logit_sums = logit_sums + logits.sum(dim=1, keepdim=True)
            slice_totals.append(logits.logsumexp(dim=1, keepdim=True))
        log_totals = torch.stack(slice_totals).logsumexp(dim=0)

        # Every word has the share `floor`, and the target has `own` on top of it.
        floor = smoothing / (len(weight) - 1)
        own = 1 - smoothing - floor
        context.shares = own, floor
        context.save_for_backward(states, weight, targets, log_totals)
        of_targets = (log_totals - target_logits).sum()
        of_all_words = (len(weight) * log_totals - logit_sums).sum()
        context.mark_non_differentiable(of_targets)
        return own * of_targets + floor * of_all_words, of_targets

    @staticmethod
    def backward(context: Any, gradient: Tensor, _: Tensor) -> tuple[Tensor | None, ...]:
        states, weight, targets, log_totals = context.saved_tensors
        own, floor = context.shares
        of_states = torch.zeros_like(states, dtype=log_totals.dtype)
        of_weight = torch.empty_like(weight) if context.needs_input_grad[1] else None
        for words, rows, logits in _slices(states, weight):
            places, is_here = _places_in(words, targets)
            errors = logits.sub_(log_totals).exp_().sub_(floor)
            errors.scatter_add_(1, places, is_here.to(errors.dtype) * -own)
            errors = errors.mul_(gradient).to(states.dtype)
            of_states += product(errors, rows.T)
            if of_weight is not None:
                of_weight[words] = outer_sum(errors, states)
        return of_states.to(states.dtype), of_weight, None, None


def _slices(states: Tensor, weight: Tensor) -> Iterator[tuple[slice, Tensor, Tensor]]:
    """Each slice of the vocabulary, its rows [words, dim], and its logits [tokens, words] in at least float32."""
    at_once = _LOGITS_AT_ONCE_ON_CPU if states.is_cpu else _LOGITS_AT_ONCE_ON_GPU
    size = max(at_once // max(len(states), 1) // _FEWEST_WORDS, 1) * _FEWEST_WORDS
    for start in range(0, len(weight), size):
        words = slice(start, min(start + size, len(weight)))
        rows = weight[words].to(states.dtype)
        yield words, rows, product(states, rows).to(torch.promote_types(states.dtype, torch.float32))


def _places_in(words: slice, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Each target's place in the slice, and whether it lies there at all. Both are [tokens, 1]."""
    nearest = targets.clamp(words.start, words.stop - 1)
    return (nearest - words.start)[:, None], (nearest == targets)[:, None]
