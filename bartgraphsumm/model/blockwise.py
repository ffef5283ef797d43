"""Windowed attention on a CPU, a few blocks at a time.

Gathering every block's keys at once copies each key several times into fresh memory, and keeps the copies for the
backward pass. Here they stay in the processor's cache, and are gathered again when they are needed.
"""

from typing import Any

import torch
from torch import Tensor

from bartgraphsumm.model.kernels import flash_attention, flash_attention_backward
from bartgraphsumm.model.windows import WindowPlan

_KEYS_AT_ONCE = 1024


class BlockwiseAttention(torch.autograd.Function):
    """Takes [tokens, heads, width] three times, and returns [blocks, block, heads, width]."""

    @staticmethod
    def forward(context: Any, queries: Tensor, keys: Tensor, values: Tensor, plan: WindowPlan) -> Tensor:
        mixed = queries.new_empty(*plan.query_rows.shape, *queries.shape[1:])
        log_totals = []
        for blocks in _runs_of_blocks(plan):
            output, log_total = flash_attention(*plan.gather(queries, keys, values, blocks))
            mixed[blocks] = output.transpose(1, 2)
            log_totals.append(log_total)
        context.save_for_backward(queries, keys, values, mixed, *log_totals)
        context.plan = plan
        return mixed

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        queries, keys, values, mixed, *log_totals = context.saved_tensors
        plan: WindowPlan = context.plan
        query_gradient, key_gradient, value_gradient = (torch.zeros_like(queries) for _ in range(3))
        for blocks, log_total in zip(_runs_of_blocks(plan), log_totals, strict=True):
            inputs = plan.gather(queries, keys, values, blocks)
            of_queries, of_keys, of_values = flash_attention_backward(
                *inputs, gradient[blocks].transpose(1, 2), mixed[blocks].transpose(1, 2), log_total
            )
            _add_to_tokens(query_gradient, plan.query_rows[blocks], of_queries)
            _add_to_tokens(key_gradient, plan.key_rows[blocks], of_keys)
            _add_to_tokens(value_gradient, plan.key_rows[blocks], of_values)
        return query_gradient, key_gradient, value_gradient, None


def _add_to_tokens(total: Tensor, rows: Tensor, part: Tensor) -> None:
    """Add `part` [blocks, heads, slots, width] to `total` [tokens, heads, width], at `rows` [blocks, slots]."""
    total.flatten(1).index_add_(0, rows.flatten(), part.transpose(1, 2).flatten(0, 1).flatten(1))


def _runs_of_blocks(plan: WindowPlan) -> list[slice]:
    count = max(1, _KEYS_AT_ONCE // plan.key_rows.shape[1])
    return [slice(first, first + count) for first in range(0, len(plan.key_rows), count)]
