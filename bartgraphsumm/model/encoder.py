"""The text encoder, and the graph encoder that joins it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from bartgraphsumm.model.attention import FullAttention, WindowAttention
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.layers import Layer, Stack
from bartgraphsumm.model.tokens import Source, Tokens
from bartgraphsumm.model.windows import WindowPlan
from bartgraphsumm.runtime.errors import InputError


@dataclass(frozen=True)
class Memory:
    """Encoded sources: right-padded `states` [batch, length, dim], and an additive mask [batch, 1, 1, length]."""

    states: Tensor
    mask: Tensor | None


class EncoderLayer(Layer):
    def __init__(self, config: ModelConfig, window: int | None = None) -> None:
        super().__init__(config)
        self.window = window or config.window
        self.self_attn = WindowAttention(config) if config.scope == "window" else FullAttention(config)
        self.self_attn_layer_norm = nn.LayerNorm(config.dim)

    def forward(self, states: Tensor, plan: WindowPlan | list[int]) -> Tensor:
        return self.feed_forward(self.self_attn_layer_norm(states + self.dropout(self.self_attn(states, plan))))


class Encoder(Stack):
    def __init__(self, config: ModelConfig, embed_tokens: nn.Embedding) -> None:
        super().__init__(config, embed_tokens, config.max_source_positions)
        self.layers = nn.ModuleList(EncoderLayer(config, window) for window in config.windows)
        self.graph_layer = nn.ModuleList(EncoderLayer(config) for _ in range(config.graph_layers))

    def forward(self, sources: Sequence[Source]) -> Memory:
        # One source already keeps a CPU busy, and its states fit the processor's cache.
        is_one_by_one = self.device.type == "cpu" and not torch.is_grad_enabled()
        groups = [[source] for source in sources] if is_one_by_one else [sources]
        return _pad([states for group in groups for states in self._encode_sources(group)])

    def _encode_sources(self, sources: Sequence[Source]) -> Sequence[Tensor]:
        batch = [source.text for source in sources]
        states = self._embed(batch)
        layers = list(self.layers)
        if self.config.graph_layers:
            graphs = [source.graph for source in sources if source.graph]
            if len(graphs) < len(batch):
                raise InputError("This model reads a graph, but its input was prepared without one")
            join = self.config.graph_join_layer
            texts = self._encode(layers[:join], states, batch).split([len(text) for text in batch])
            encoded = self._encode(self.graph_layer, self._embed(graphs), graphs).split([len(g) for g in graphs])
            states = torch.cat([part for pair in zip(texts, encoded, strict=True) for part in pair])
            batch = [text + graph for text, graph in zip(batch, graphs, strict=True)]
            layers = layers[join:]
        return self._encode(layers, states, batch).split([len(tokens) for tokens in batch])

    def _segment_lengths(self, batch: Sequence[Tokens]) -> list[int]:
        if self.config.scope == "document":
            return [length for tokens in batch for length in tokens.document_lengths]
        return [len(tokens) for tokens in batch]

    def _embed(self, batch: Sequence[Tokens]) -> Tensor:
        lengths = self._segment_lengths(batch)
        if max(lengths) > self.config.max_source_positions:
            raise InputError(
                f"An input of {max(lengths)} tokens is past the model's {self.config.max_source_positions} positions"
            )
        ids = torch.tensor([token for tokens in batch for token in tokens.ids], device=self.device)
        return self.embed(ids, torch.cat([torch.arange(length) for length in lengths]).to(self.device))

    def _encode(self, layers: Iterable[Any], states: Tensor, batch: Sequence[Tokens]) -> Tensor:
        @cache
        def plan(window: int) -> WindowPlan | list[int]:
            if self.config.scope != "window":
                return self._segment_lengths(batch)
            return WindowPlan(batch, window, self.config.dilation, self.device)

        for layer in layers:
            states = self.run_layer(layer, states, plan(layer.window))
        return states


def _pad(encoded: list[Tensor]) -> Memory:
    lengths = torch.tensor([len(states) for states in encoded])
    is_real = torch.arange(int(lengths.max())) < lengths[:, None]
    mask = None if is_real.all() else is_real[:, None, None].float().log().to(encoded[0])
    return Memory(pad_sequence(encoded, batch_first=True), mask)
