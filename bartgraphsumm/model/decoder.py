"""BART's decoder (§3.1): whole targets at once for training, or a token at a time from a cache."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from bartgraphsumm.model.attention import Attention
from bartgraphsumm.model.cache import BeamCache, DecoderCache, DraftCache, LayerCache
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.encoder import Memory
from bartgraphsumm.model.layers import Layer, Stack
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.lookups import MOST_QUERIES, attention_by_lookups
from bartgraphsumm.model.loss import smoothed_cross_entropy
from bartgraphsumm.model.operations import fused_attention
from bartgraphsumm.model.tokens import PAD


class DecoderSelfAttention(Attention):
    # Packing for decoding puts the three projections into one, which reads the states once.
    qkv_proj: nn.Module

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        """[tokens, dim] -> [tokens, dim], where `lengths` cuts the tokens into targets."""
        return self.out_proj(self.attend_within(*self._project(states), lengths, lengths, causal=True))

    def step(self, states: Tensor, own: LayerCache, past: Tensor) -> Tensor:
        """[inputs, rows, dim] -> [inputs, rows, dim], under the mask `past` [inputs, 1, rows, pooled]."""
        queries, keys, values = map(self.split_heads, self._project(states))
        # Only the fused kernel reads a growing cache in place.
        mixed = fused_attention(queries, *own.extend(keys, values), past)
        return self.out_proj(mixed.transpose(1, 2).flatten(2))

    def _project(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if hasattr(self, "qkv_proj"):
            return self.qkv_proj(states).chunk(3, dim=-1)
        return self.q_proj(states), self.k_proj(states), self.v_proj(states)


class SourceAttention(Attention):
    # Every step reads all of the source's keys and values, so a narrower type can be faster, by one kernel or another.
    cache_dtype: torch.dtype | None = None
    uses_lookups = False

    def forward(self, states: Tensor, lengths: Sequence[int], memory: Memory) -> Tensor:
        """[tokens, dim] -> [tokens, dim], where each target of `lengths` attends to its own source."""
        keys, values = self.k_proj(memory.states), self.v_proj(memory.states)
        return self.out_proj(self.attend_within(self.q_proj(states), keys, values, lengths, memory.lengths))

    def for_steps(self, memory: Memory, rows: int) -> tuple[Tensor, Tensor]:
        """The sources' keys and values, each padded with zeros to [inputs, heads, longest, width]."""
        inputs, longest, width = len(memory.lengths), max(memory.lengths), memory.states.shape[1] // self.heads
        by_lookups = self.uses_lookups and rows <= MOST_QUERIES
        dtype = torch.float16 if by_lookups else self.cache_dtype
        keys, values = (memory.states.new_zeros(inputs, self.heads, longest, width, dtype=dtype) for _ in range(2))
        if by_lookups:
            keys = keys.view(inputs, self.heads, width, longest).mT
        for place, states in enumerate(memory.states[None].split(memory.lengths, dim=1)):
            keys[place, :, : states.shape[1]] = self.split_heads(self.k_proj(states))[0]
            values[place, :, : states.shape[1]] = self.split_heads(self.v_proj(states))[0]
        return keys, values

    def step(self, states: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
        """[inputs, rows, dim] -> [inputs, rows, dim], attending to what `for_steps` returned."""
        queries = self.split_heads(self.q_proj(states))
        if self.uses_lookups and keys.dtype == torch.float16:
            mixed = attention_by_lookups(queries, keys, values, mask).transpose(1, 2).flatten(2)
        else:
            mixed = self.attend(queries.to(keys.dtype), keys, values, mask)
        return self.out_proj(mixed.to(queries.dtype))


class DecoderLayer(Layer):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.self_attn = DecoderSelfAttention(config)
        self.self_attn_layer_norm = nn.LayerNorm(config.dim)
        self.encoder_attn = SourceAttention(config)
        self.encoder_attn_layer_norm = nn.LayerNorm(config.dim)

    def forward(self, states: Tensor, lengths: Sequence[int], memory: Memory) -> Tensor:
        """Whole targets of these `lengths`: [tokens, dim] -> [tokens, dim]."""
        states = self.self_attn_layer_norm(states + self.dropout(self.self_attn(states, lengths)))
        states = self.encoder_attn_layer_norm(states + self.dropout(self.encoder_attn(states, lengths, memory)))
        return self.feed_forward(states)

    def step(self, states: Tensor, own: LayerCache, cache: DecoderCache) -> Tensor:
        """One token of each beam or draft: [inputs, rows, dim] -> [inputs, rows, dim]."""
        states = self.self_attn_layer_norm(states + self.dropout(self.self_attn.step(states, own, cache.past)))
        read = self.encoder_attn.step(states, *own.source, cache.source_mask)
        return self.feed_forward(self.encoder_attn_layer_norm(states + self.dropout(read)))


class Decoder(Stack):
    def __init__(self, config: ModelConfig, embed_tokens: nn.Embedding) -> None:
        super().__init__(config, embed_tokens, config.max_target_positions)
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))
        self.output_projection = Linear(config.dim, config.vocabulary_size, bias=False, device="meta")
        self.output_projection.weight = embed_tokens.weight

    def forward(self, previous_ids: Tensor, memory: Memory) -> Tensor:
        """Logits [batch, length, vocabulary] for the token after each of `previous_ids` [batch, length]."""
        batch, length = previous_ids.shape
        states = self._read(previous_ids.flatten(), [length] * batch, memory)
        return self.output_projection(states).unflatten(0, (batch, length))

    def loss(self, previous_ids: Tensor, target_ids: Tensor, memory: Memory, smoothing: float) -> tuple[Tensor, Tensor]:
        """`smoothed_cross_entropy` for two of [batch, length], padded on the right. No work is spent on padding."""
        is_real = previous_ids != PAD
        states = self._read(previous_ids[is_real], is_real.sum(dim=1).tolist(), memory)
        targets = target_ids[is_real]
        counts = targets != PAD
        return smoothed_cross_entropy(states[counts], self.output_projection.weight, targets[counts], smoothing)

    def _read(self, ids: Tensor, lengths: Sequence[int], memory: Memory) -> Tensor:
        """[tokens] -> [tokens, dim]"""
        states = self.embed(ids, self.positions_in(lengths))
        for layer in self.layers:
            states = self.run_layer(layer, states, lengths, memory)
        return states

    def start(self, memory: Memory, beam: int) -> BeamCache:
        """A cache for `step`, with each layer's keys and values of the source and nothing written yet."""
        return BeamCache(self._layer_caches(memory, beam), memory.lengths, beam)

    def start_drafts(self, memory: Memory) -> DraftCache:
        """The same, where a step's rows are one summary's next tokens, and not beams."""
        return DraftCache(self._layer_caches(memory, 1), memory.lengths, self.config.max_target_positions)

    def step(self, last_ids: Tensor, cache: DecoderCache) -> Tensor:
        """Logits [inputs, rows, vocabulary] for the token after each of `last_ids` [inputs, rows]."""
        states = self.embed(last_ids, cache.advance(last_ids.shape[1]))
        for layer, own in zip(self._layers, cache.layers, strict=True):
            states = layer.step(states, own, cache)
        return self.output_projection(states)

    def _layer_caches(self, memory: Memory, rows: int) -> list[LayerCache]:
        return [LayerCache(*layer.encoder_attn.for_steps(memory, rows), memory.states.dtype) for layer in self._layers]

    @property
    def _layers(self) -> list[DecoderLayer]:
        return list(self.layers)  # type: ignore[arg-type]
