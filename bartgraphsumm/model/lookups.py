"""Attention for a few queries over float16 keys and values, on a CPU without fast float16 products.

Both of its products are weighted sums of rows, which is what `embedding_bag` computes. That kernel reads float16 as
it lies and sums in float32, where a matrix product would first copy all the keys.
"""

from functools import lru_cache

import torch
from torch import Tensor
from torch.nn import functional

# Each query reads the keys anew, so with more than these a matrix product is faster.
MOST_QUERIES = 8


def attention_by_lookups(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
    """As `attention`. It is fast if `keys.mT` and `values` are contiguous."""
    scores = _weighted_rows(queries * queries.shape[-1] ** -0.5, keys.mT)
    if mask is not None:
        scores += mask
    return _weighted_rows(scores.softmax(dim=-1, dtype=torch.float32), values)


def _weighted_rows(weights: Tensor, tables: Tensor) -> Tensor:
    """`weights @ tables`: [inputs, heads, queries, rows] and [inputs, heads, rows, columns]."""
    inputs, heads, queries, rows = weights.shape
    sums = functional.embedding_bag(
        _row_numbers(inputs * heads, queries, rows),
        tables.flatten(0, 2),
        mode="sum",
        per_sample_weights=weights.to(tables.dtype).flatten(0, 2),
    )
    return sums.view(inputs, heads, queries, -1)


@lru_cache(maxsize=4)
def _row_numbers(tables: int, queries: int, rows: int) -> Tensor:
    """[tables * queries, rows]: each query sums all the rows of its own table."""
    return torch.arange(tables * rows, dtype=torch.int32).view(tables, rows).repeat_interleave(queries, dim=0)
