"""BART's decoder: a whole target at once for training, or a token at a time from a cache."""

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
        return self.split_heads(self.k_proj(states)), self.split_heads(self.v_proj(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, causal: bool) -> Tensor:
        queries = self.split_heads(self.q_proj(states))
        return self.out_proj(self.attend(queries.to(keys.dtype), keys, values, mask, causal).to(queries.dtype))

    def recall(self, states: Tensor, own: LayerCache, past: Tensor) -> Tensor:
        """Only the fused kernel reads a growing cache in place."""
        keys, values = own.extend(*self.keys_and_values(states))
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
        # Targets are padded on the right, so the causal mask alone hides the padding from real tokens.
        recalled = self.self_attn(states, *self.self_attn.keys_and_values(states), None, True)
        return self._read_source(states, recalled, self.encoder_attn.keys_and_values(memory.states), memory.mask)

    def step(self, states: Tensor, own: LayerCache, cache: DecoderCache) -> Tensor:
        recalled = self.self_attn.recall(states, own, cache.past)
        return self._read_source(states, recalled, own.source, cache.source_mask)

    def _read_source(
        self, states: Tensor, recalled: Tensor, source: tuple[Tensor, Tensor], mask: Tensor | None
    ) -> Tensor:
        states = self.self_attn_layer_norm(states + self.dropout(recalled))
        states = self.encoder_attn_layer_norm(states + self.dropout(self.encoder_attn(states, *source, mask, False)))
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
        """Logits [batch, length, vocabulary] for the token after each of `previous_ids`."""
        states = self.embed(previous_ids, torch.arange(previous_ids.shape[1], device=self.device))
        for layer in self.layers:
            states = self.run_layer(layer, states, memory)
        return self.output_projection(states)

    def start(self, memory: Memory, beam: int) -> DecoderCache:
        sources = (layer.encoder_attn.keys_and_values(memory.states) for layer in self._layers)
        return DecoderCache([LayerCache(*each, beam, self.source_cache_dtype) for each in sources], memory.mask, beam)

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
