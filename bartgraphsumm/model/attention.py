"""The encoder's self-attention, over a batch whose tokens lie end to end as [tokens, dim]."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from bartgraphsumm.model.blockwise import BlockwiseAttention
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.kernels import has_flash_attention
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.operations import attention, dropout
from bartgraphsumm.model.runs import padded, suits_padding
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

    @property
    def dropout_rate(self) -> float:
        return self.dropout if self.training else 0.0

    def split_heads(self, states: Tensor) -> Tensor:
        """[batch, length, dim] -> [batch, heads, length, width]"""
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def attend(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None, causal: bool = False
    ) -> Tensor:
        """Mix the values for each query, and join the heads.

        Args:
            queries: [batch, heads, queries, width]
            keys, values: [batch, heads, keys, width]
            mask: Added to the scores, and broadcast to [batch, heads, queries, keys].
            causal: Whether to hide later keys from each query.

        Returns:
            [batch, queries, dim]
        """
        mixed = attention(queries, keys, values, mask, self.dropout_rate, causal)
        return mixed.transpose(1, 2).flatten(2)

    def attend_within(
        self,
        queries: Tensor,
        keys: Tensor,
        values: Tensor,
        query_counts: Sequence[int],
        key_counts: Sequence[int],
        causal: bool = False,
    ) -> Tensor:
        """Let each run of queries attend to all of its own run of keys. On a CPU that takes no mask or padding.

        Args:
            queries: [sum(query_counts), dim]
            keys, values: [sum(key_counts), dim]
            query_counts, key_counts: The length of each run.
            causal: Whether to hide later keys from each query.

        Returns:
            [sum(query_counts), dim]
        """
        if suits_padding(query_counts, key_counts, queries.device):
            return self.attend_side_by_side(queries, keys, values, query_counts, key_counts, causal)
        mixed = []
        runs = zip(queries.split(query_counts), keys.split(key_counts), values.split(key_counts), strict=True)
        for run in runs:
            run_queries, run_keys, run_values = (self.split_heads(tensor[None]) for tensor in run)
            if run_queries.numel():
                mixed.append(self.attend(run_queries, run_keys, run_values, causal=causal)[0])
        return mixed[0] if len(mixed) == 1 else torch.cat(mixed)

    def attend_side_by_side(
        self,
        queries: Tensor,
        keys: Tensor,
        values: Tensor,
        query_counts: Sequence[int],
        key_counts: Sequence[int],
        causal: bool,
    ) -> Tensor:
        """`attend_within` as one padded batch."""
        of_queries, of_keys = padded(query_counts, queries.device), padded(key_counts, keys.device)
        batches = of_queries.side_by_side(queries), of_keys.side_by_side(keys), of_keys.side_by_side(values)
        queries, keys, values = map(self.split_heads, batches)
        # A causal query sees no padding, which all comes after it.
        return of_queries.end_to_end(self.attend(queries, keys, values, None if causal else of_keys.mask, causal))


class FullAttention(Attention):
    """BART's attention (§3.1). Each token attends to its whole example, or under the document scope its document."""

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        """[tokens, dim] -> [tokens, dim], where `lengths` cuts the tokens into examples or documents."""
        mixed = self.attend_within(self.q_proj(states), self.k_proj(states), self.v_proj(states), lengths, lengths)
        return self.out_proj(mixed)


class WindowAttention(Attention):
    """Longformer's attention: a sliding window, and global tokens with projections of their own.

    This makes BART-Long (§3.2 and Figure 2). The screenplay paper's §2.2 describes the same for LED, with dilation.
    """

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.q_proj_global = Linear(config.dim, config.dim)
        self.k_proj_global = Linear(config.dim, config.dim)
        self.v_proj_global = Linear(config.dim, config.dim)

    def forward(self, states: Tensor, plan: WindowPlan) -> Tensor:
        """[tokens, dim] -> [tokens, dim]"""
        projections = (self.q_proj, self.k_proj, self.v_proj)
        queries, keys, values = (projection(states).unflatten(1, (self.heads, -1)) for projection in projections)
        of_globals = self._attend_globally(states, plan) if len(plan.global_rows) else queries[:0].flatten(1)
        is_full_precision = queries.itemsize > 2
        if queries.is_cpu and is_full_precision and not self.dropout_rate and has_flash_attention():
            mixed = BlockwiseAttention.apply(queries, keys, values, of_globals.unflatten(1, (self.heads, -1)), plan)
            return self.out_proj(mixed.flatten(1))
        # Each token attends to its window and to the global tokens, and then those get their own results.
        mixed = self.attend(*plan.gather(queries, keys, values)).flatten(0, 1).index_select(0, plan.output_rows)
        return self.out_proj(mixed.index_copy_(0, plan.global_rows, of_globals))

    def _attend_globally(self, states: Tensor, plan: WindowPlan) -> Tensor:
        """Let each global token attend to its whole example: [tokens, dim] -> [global tokens, dim]."""
        queries = self.q_proj_global(states.index_select(0, plan.global_rows))
        if states.is_cpu and max(plan.global_counts) * self.heads < states.shape[1] // 2:
            runs = zip(queries.split(plan.global_counts), states.split(plan.lengths), strict=True)
            return torch.cat([self._attend_with_few(*run) for run in runs])
        keys, values = self.k_proj_global(states), self.v_proj_global(states)
        return self.attend_within(queries, keys, values, plan.global_counts, plan.lengths)

    def _attend_with_few(self, queries: Tensor, states: Tensor) -> Tensor:
        """One example's global attention without projecting every token: the weights move to the queries' side.

        Args:
            queries: [global tokens, dim], already projected.
            states: [length, dim]

        Returns:
            [global tokens, dim]
        """
        by_head = (self.heads, -1)
        key_weight = self.k_proj_global.matrix(states.dtype).unflatten(0, by_head)  # [heads, width, dim]
        value_weight = self.v_proj_global.matrix(states.dtype).unflatten(0, by_head)
        key_bias = self.k_proj_global.bias.unflatten(0, by_head)  # [heads, width]
        value_bias = self.v_proj_global.bias.unflatten(0, by_head)
        width = key_bias.shape[-1]
        queries = self.split_heads(queries[None])[0] * width**-0.5  # [heads, global tokens, width]
        # The softmax cancels the key's bias, but distributed training wants a gradient for every parameter.
        scores = (queries @ key_weight) @ states.T + queries @ key_bias[..., None]
        weights = dropout(scores.softmax(dim=-1), self.dropout_rate)  # [heads, global tokens, length]
        mixed = (weights @ states) @ value_weight.mT + weights.sum(dim=-1, keepdim=True) * value_bias[:, None]
        return mixed.transpose(0, 1).flatten(1).to(queries.dtype)
