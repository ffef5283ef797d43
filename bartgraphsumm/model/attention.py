"""The encoder's self-attention, over a batch whose tokens lie end to end as [tokens, dim]."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from bartgraphsumm.model.blockwise import BlockwiseAttention
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.kernels import has_flash_attention
from bartgraphsumm.model.operations import Linear, attention, dropout
from bartgraphsumm.model.windows import WindowPlan


class Attention(nn.Module):
    """BART's four projections around one fused kernel."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.dropout = config.attention_dropout
        self.q_proj = Linear(config.dim, config.dim)
        self.k_proj = Linear(config.dim, config.dim)
        self.v_proj = Linear(config.dim, config.dim)
        self.out_proj = Linear(config.dim, config.dim)

    def split_heads(self, states: Tensor) -> Tensor:
        """[batch, length, dim] -> [batch, heads, length, dim / heads]"""
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def attend(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None, causal: bool = False
    ) -> Tensor:
        """Takes tensors split into heads, and returns [batch, length, dim]."""
        return attention(queries, keys, values, mask, self.dropout * self.training, causal).transpose(1, 2).flatten(2)

    def attend_within(
        self, queries: Tensor, keys: Tensor, values: Tensor, query_counts: Sequence[int], key_counts: Sequence[int]
    ) -> Tensor:
        """Each run of queries attends to all of its own run of keys, which takes no mask and no padding."""
        runs = zip(queries.split(query_counts), keys.split(key_counts), values.split(key_counts), strict=True)
        split = ([self.split_heads(tensor[None]) for tensor in run] for run in runs if len(run[0]))
        return torch.cat([self.attend(q, k, v)[0] for q, k, v in split])


class FullAttention(Attention):
    """Every token attends to its whole segment: an example, or under the document scope a document."""

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        mixed = self.attend_within(self.q_proj(states), self.k_proj(states), self.v_proj(states), lengths, lengths)
        return self.out_proj(mixed)


class WindowAttention(Attention):
    """Longformer's attention: a sliding window, and global tokens with projections of their own."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.q_proj_global = Linear(config.dim, config.dim)
        self.k_proj_global = Linear(config.dim, config.dim)
        self.v_proj_global = Linear(config.dim, config.dim)

    def forward(self, states: Tensor, plan: WindowPlan) -> Tensor:
        mixed = self._attend_locally(self.q_proj(states), self.k_proj(states), self.v_proj(states), plan)
        mixed = mixed.flatten(0, 1).index_select(0, plan.output_rows)
        if len(plan.global_rows):
            mixed = mixed.index_copy_(0, plan.global_rows, self._attend_globally(states, plan))
        return self.out_proj(mixed)

    def _attend_locally(self, queries: Tensor, keys: Tensor, values: Tensor, plan: WindowPlan) -> Tensor:
        """[blocks, block, dim]"""
        split = [projected.unflatten(1, (self.heads, -1)) for projected in (queries, keys, values)]
        if queries.is_cpu and queries.itemsize > 2 and not self.dropout * self.training and has_flash_attention():
            return BlockwiseAttention.apply(*split, plan).flatten(2)
        return self.attend(*plan.gather(split[0], split[1], split[2]))

    def _attend_globally(self, states: Tensor, plan: WindowPlan) -> Tensor:
        queries = self.q_proj_global(states.index_select(0, plan.global_rows))
        if max(plan.global_counts) * self.heads < states.shape[1] // 2:
            runs = zip(queries.split(plan.global_counts), states.split(plan.lengths), strict=True)
            return torch.cat([self._attend_with_few(*run) for run in runs])
        keys, values = self.k_proj_global(states), self.v_proj_global(states)
        return self.attend_within(queries, keys, values, plan.global_counts, plan.lengths)

    def _attend_with_few(self, queries: Tensor, states: Tensor) -> Tensor:
        """The same result without projecting every token: the key and value weights move to the queries' side."""
        key_weight, value_weight, key_bias, value_bias = (
            getattr(projection, name).unflatten(0, (self.heads, -1))
            for name in ("weight", "bias")
            for projection in (self.k_proj_global, self.v_proj_global)
        )
        queries = self.split_heads(queries[None])[0] * key_bias.shape[-1] ** -0.5
        # The softmax cancels the key's bias, but distributed training wants a gradient for every parameter.
        scores = (queries @ key_weight) @ states.T + queries @ key_bias[..., None]
        weights = dropout(scores.softmax(dim=-1), self.dropout * self.training)
        mixed = (weights @ states) @ value_weight.mT + weights.sum(dim=-1, keepdim=True) * value_bias[:, None]
        return mixed.transpose(0, 1).flatten(1).to(queries.dtype)
