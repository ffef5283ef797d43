"""The text encoder, and the graph encoder that joins it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from bartgraphsumm.model.attention import FullAttention, WindowAttention
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.layers import Layer, Stack
from bartgraphsumm.model.tokens import Source, Tokens
from bartgraphsumm.model.windows import WindowPlan
from bartgraphsumm.runtime.errors import InputError


@dataclass(frozen=True)
class Memory:
    """Encoded sources: their `states` [tokens, dim] end to end, and the length of each."""

    states: Tensor
    lengths: list[int]

    @classmethod
    def of(cls, encoded: Sequence[Tensor]) -> "Memory":
        """From the states [length, dim] of each source."""
        return cls(encoded[0] if len(encoded) == 1 else torch.cat(list(encoded)), [len(each) for each in encoded])


class EncoderLayer(Layer):
    def __init__(self, config: ModelConfig, window: int | None = None) -> None:
        super().__init__(config)
        self.window = window or config.window
        self.self_attn = WindowAttention(config) if config.scope == "window" else FullAttention(config)
        self.self_attn_layer_norm = nn.LayerNorm(config.dim)

    def forward(self, states: Tensor, plan: WindowPlan | list[int]) -> Tensor:
        """[tokens, dim] -> [tokens, dim]. Full attention's `plan` is the length of each example or document."""
        states = self.self_attn_layer_norm(states + self.dropout(self.self_attn(states, plan)))
        return self.feed_forward(states)


class Encoder(Stack):
    """The text layers (§3.1 and §3.2), and the graph layers whose output joins them part-way up (§3.3 and Figure 4)."""

    def __init__(self, config: ModelConfig, embed_tokens: nn.Embedding) -> None:
        super().__init__(config, embed_tokens, config.max_source_positions)
        self.layers = nn.ModuleList(EncoderLayer(config, window) for window in config.windows)
        self.graph_layer = nn.ModuleList(EncoderLayer(config) for _ in range(config.graph_layers))

    def forward(self, sources: Sequence[Source]) -> Memory:
        """Encode a batch. A source's part of the memory has its text's states, and then its graph's."""
        # One source already keeps a CPU busy, and its states fit the processor's cache.
        is_one_by_one = self.device.type == "cpu" and not torch.is_grad_enabled()
        groups = [[source] for source in sources] if is_one_by_one else [sources]
        return Memory.of([states for group in groups for states in self._encode_sources(group)])

    def _encode_sources(self, sources: Sequence[Source]) -> Sequence[Tensor]:
        """The final states [length, dim] of each source."""
        texts = [source.text for source in sources]
        states = self._embed(texts)
        if not self.config.graph_layers:
            return _per_example(self._encode(self.layers, states, texts), texts)

        graphs = [source.graph for source in sources if source.graph]
        if len(graphs) < len(texts):
            raise InputError("This model reads a graph, but its input was prepared without one")
        layers = list(self.layers)
        join = self.config.graph_join_layer
        text_states = _per_example(self._encode(layers[:join], states, texts), texts)
        graph_states = _per_example(self._encode(self.graph_layer, self._embed(graphs), graphs), graphs)
        # Equation 2: the remaining layers read each text followed by its graph.
        joined = [text + graph for text, graph in zip(texts, graphs, strict=True)]
        states = torch.cat([part for pair in zip(text_states, graph_states, strict=True) for part in pair])
        return _per_example(self._encode(layers[join:], states, joined), joined)

    def _segment_lengths(self, batch: Sequence[Tokens]) -> list[int]:
        """The lengths of the runs whose positions count from 0: examples, or under the document scope documents."""
        if self.config.scope == "document":
            return [length for tokens in batch for length in tokens.document_lengths]
        return [len(tokens) for tokens in batch]

    def _embed(self, batch: Sequence[Tokens]) -> Tensor:
        """[tokens, dim], from the same tables for text and graph (Equation 1)."""
        lengths = self._segment_lengths(batch)
        if max(lengths) > self.config.max_source_positions:
            raise InputError(
                f"An input of {max(lengths)} tokens is past the model's {self.config.max_source_positions} positions"
            )
        ids = torch.tensor([token for tokens in batch for token in tokens.ids], device=self.device)
        return self.embed(ids, self.positions_in(lengths))

    def _encode(self, layers: Iterable[Any], states: Tensor, batch: Sequence[Tokens]) -> Tensor:
        """Run these layers: [tokens, dim] -> [tokens, dim]. Layers with the same window share a plan."""

        @cache
        def plan(window: int) -> WindowPlan | list[int]:
            if self.config.scope != "window":
                return self._segment_lengths(batch)
            return WindowPlan(batch, window, self.config.dilation, self.device)

        for layer in layers:
            states = self.run_layer(layer, states, plan(layer.window))
        return states


def _per_example(states: Tensor, batch: Sequence[Tokens]) -> Sequence[Tensor]:
    """[tokens, dim] -> [length, dim] for each example"""
    return states.split([len(tokens) for tokens in batch])
