"""BART's decoder (§3.1): a whole target at once for training, or a token at a time from a cache."""

import torch
from torch import Tensor, nn

from bartgraphsumm.model.attention import Attention
from bartgraphsumm.model.cache import DecoderCache, LayerCache
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.encoder import Memory
from bartgraphsumm.model.layers import Layer, Stack
from bartgraphsumm.model.operations import Linear, fused_attention


class DecoderAttention(Attention):
    def keys_and_values(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """[batch, keys, dim] -> two of [batch, heads, keys, width]"""
        return self.split_heads(self.k_proj(states)), self.split_heads(self.v_proj(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, causal: bool) -> Tensor:
        """[batch, length, dim] -> [batch, length, dim], attending to what `keys_and_values` returned."""
        queries = self.split_heads(self.q_proj(states))
        return self.out_proj(self.attend(queries.to(keys.dtype), keys, values, mask, causal).to(queries.dtype))

    def attend_to_past(self, states: Tensor, own: LayerCache, past: Tensor) -> Tensor:
        """One step of [inputs, beam, dim] -> [inputs, beam, dim], under the mask `past` [inputs, 1, beam, pooled]."""
        keys, values = own.extend(*self.keys_and_values(states))
        # Only the fused kernel reads a growing cache in place.
        mixed = fused_attention(self.split_heads(self.q_proj(states)), keys, values, past)
        return self.out_proj(mixed.transpose(1, 2).flatten(2))


class DecoderLayer(Layer):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.self_attn = DecoderAttention(config)
        self.self_attn_layer_norm = nn.LayerNorm(config.dim)
        self.encoder_attn = DecoderAttention(config)
        self.encoder_attn_layer_norm = nn.LayerNorm(config.dim)

    def forward(self, states: Tensor, memory: Memory) -> Tensor:
        """A whole target: [batch, length, dim] -> [batch, length, dim]."""
        # Targets are padded on the right, so the causal mask alone hides the padding from real tokens.
        attended = self.self_attn(states, *self.self_attn.keys_and_values(states), mask=None, causal=True)
        return self._read_source(states, attended, self.encoder_attn.keys_and_values(memory.states), memory.mask)

    def step(self, states: Tensor, own: LayerCache, cache: DecoderCache) -> Tensor:
        """One token of each beam: [inputs, beam, dim] -> [inputs, beam, dim]."""
        attended = self.self_attn.attend_to_past(states, own, cache.past)
        return self._read_source(states, attended, own.source, cache.source_mask)

    def _read_source(
        self, states: Tensor, attended: Tensor, source: tuple[Tensor, Tensor], mask: Tensor | None
    ) -> Tensor:
        """The rest of the layer after self-attention, whose result is `attended`. All states have one shape."""
        states = self.self_attn_layer_norm(states + self.dropout(attended))
        read = self.encoder_attn(states, *source, mask, causal=False)
        states = self.encoder_attn_layer_norm(states + self.dropout(read))
        return self.feed_forward(states)


class Decoder(Stack):
    def __init__(self, config: ModelConfig, embed_tokens: nn.Embedding) -> None:
        super().__init__(config, embed_tokens, config.max_target_positions)
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))
        self.output_projection = Linear(config.dim, config.vocabulary_size, bias=False, device="meta")
        self.output_projection.weight = embed_tokens.weight
        # Every step reads all of the source's keys and values, so a narrower type can be faster.
        self.source_cache_dtype: torch.dtype | None = None

    def forward(self, previous_ids: Tensor, memory: Memory) -> Tensor:
        """Logits [batch, length, vocabulary] for the token after each of `previous_ids` [batch, length]."""
        states = self.embed(previous_ids, torch.arange(previous_ids.shape[1], device=self.device))
        for layer in self.layers:
            states = self.run_layer(layer, states, memory)
        return self.output_projection(states)

    def start(self, memory: Memory, beam: int) -> DecoderCache:
        """A cache for `step`, with each layer's keys and values of the source and nothing written yet."""
        caches = [
            LayerCache(*layer.encoder_attn.keys_and_values(memory.states), beam, self.source_cache_dtype)
            for layer in self._layers
        ]
        return DecoderCache(caches, memory.mask, beam)

    def step(self, last_ids: Tensor, cache: DecoderCache) -> Tensor:
        """Logits [inputs, beam, vocabulary] for the token after `last_ids` [inputs, beam]."""
        states = self.embed(last_ids, last_ids.new_full((1,), cache.steps))
        cache.advance()
        for layer, own in zip(self._layers, cache.layers, strict=True):
            states = layer.step(states, own, cache)
        return self.output_projection(states)

    @property
    def _layers(self) -> list[DecoderLayer]:
        return list(self.layers)  # type: ignore[arg-type]
