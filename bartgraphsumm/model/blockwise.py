"""Windowed attention on a CPU, a few blocks at a time.

Gathering every block's keys at once copies each key several times into fresh memory, and keeps the copies for the
backward pass. Here they stay in the processor's cache, and are gathered again when they are needed.
"""

from typing import Any

import torch
from torch import Tensor

from bartgraphsumm.model.kernels import flash_attention, flash_attention_backward
from bartgraphsumm.model.windows import WindowPlan, in_blocks

_KEYS_AT_ONCE = 1024


class BlockwiseAttention(torch.autograd.Function):
    """Takes [tokens, heads, width] three times, and returns the same, with `of_globals` in the global tokens' rows."""

    @staticmethod
    def forward(
        context: Any, queries: Tensor, keys: Tensor, values: Tensor, of_globals: Tensor, plan: WindowPlan
    ) -> Tensor:
        mixed = queries.new_empty(queries.shape)
        log_totals = []
        for blocks in _runs_of_blocks(plan):
            output, log_total = flash_attention(*plan.gather(queries, keys, values, blocks))
            is_local = plan.is_local_query[blocks]
            mixed.index_copy_(0, plan.query_rows[blocks][is_local], output.transpose(1, 2)[is_local])
            log_totals.append(log_total)
        mixed.index_copy_(0, plan.global_rows, of_globals)
        context.save_for_backward(queries, keys, values, mixed, *log_totals)
        context.plan = plan
        return mixed

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        queries, keys, values, mixed, *log_totals = context.saved_tensors
        plan: WindowPlan = context.plan
        query_gradient, key_gradient, value_gradient = (queries.new_zeros(queries.shape) for _ in range(3))
        for blocks, log_total in zip(_runs_of_blocks(plan), log_totals, strict=True):
            rows = plan.query_rows[blocks]
            # The other queries' results were thrown away. Without a gradient, it does not matter what they were.
            of_output = in_blocks(gradient, rows).mul_(plan.is_local_query[blocks][:, None, :, None])
            of_queries, of_keys, of_values = flash_attention_backward(
                *plan.gather(queries, keys, values, blocks), of_output, in_blocks(mixed, rows), log_total
            )
            _add_to_tokens(query_gradient, rows, of_queries)
            _add_to_tokens(key_gradient, plan.key_rows[blocks], of_keys)
            _add_to_tokens(value_gradient, plan.key_rows[blocks], of_values)
        return query_gradient, key_gradient, value_gradient, gradient.index_select(0, plan.global_rows), None


def _add_to_tokens(total: Tensor, rows: Tensor, part: Tensor) -> None:
    """Add `part` [blocks, heads, slots, width] to `total` [tokens, heads, width], at `rows` [blocks, slots]."""
    total.flatten(1).index_add_(0, rows.flatten(), part.transpose(1, 2).flatten(0, 1).flatten(1))


def _runs_of_blocks(plan: WindowPlan) -> list[slice]:
    count = max(1, _KEYS_AT_ONCE // plan.key_rows.shape[1])
    return [slice(first, first + count) for first in range(0, len(plan.key_rows), count)]
