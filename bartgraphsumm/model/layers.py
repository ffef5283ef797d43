"""What the encoder and the decoder have in common."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.operations import Dropout
from bartgraphsumm.model.tokens import PAD

# fairseq numbers positions from just past the padding id, so each table has two spare rows.
POSITION_OFFSET = PAD + 1


class Layer(nn.Module):
    """The feed-forward half of a post-norm transformer layer."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.fc1 = Linear(config.dim, config.ffn_dim)
        self.fc2 = Linear(config.ffn_dim, config.dim)
        self.final_layer_norm = nn.LayerNorm(config.dim)
        self.dropout = Dropout(config.dropout)
        self.activation_dropout = Dropout(config.activation_dropout)

    def feed_forward(self, states: Tensor) -> Tensor:
        """[..., dim] -> [..., dim]"""
        hidden = self.fc1(states)
        if hidden.requires_grad and not self.activation_dropout.p:
            update = self.fc2.of_gelu(hidden)
        else:
            update = self.fc2(self.activation_dropout(functional.gelu(hidden)))
        return self.final_layer_norm(states + self.dropout(update))


class Stack(nn.Module):
    """Embeddings below a stack of layers."""

    def __init__(self, config: ModelConfig, embed_tokens: nn.Embedding, positions: int) -> None:
        super().__init__()
        self.config = config
        self.embed_tokens = embed_tokens
        self.embed_positions = embedding(positions + POSITION_OFFSET, config.dim)
        self.layernorm_embedding = nn.LayerNorm(config.dim)
        self.dropout = Dropout(config.dropout)
        self.checkpoint_activations = False

    @property
    def device(self) -> torch.device:
        return self.embed_positions.weight.device

    @property
    def embeddings(self) -> list[nn.Module]:
        return [self.embed_tokens, self.embed_positions, self.layernorm_embedding]

    def positions_in(self, lengths: Sequence[int]) -> Tensor:
        """[tokens], counting from 0 in each run of these lengths."""
        return torch.cat([torch.arange(length) for length in lengths]).to(self.device)

    def embed(self, ids: Tensor, positions: Tensor) -> Tensor:
        """`ids` [...] -> [..., dim]. `positions` count from 0, and broadcast to the ids' shape."""
        # The output layer gives the table a dense gradient. These few rows are added into it, and not a second table.
        is_sparse = ids.is_cpu and self.embed_tokens.weight.dtype == torch.float32
        tokens = functional.embedding(ids, self.embed_tokens.weight, PAD, sparse=is_sparse)
        states = tokens + self.embed_positions(positions + POSITION_OFFSET)
        return self.dropout(self.layernorm_embedding(states))

    def run_layer(self, layer: Callable[..., Tensor], *inputs: Any) -> Tensor:
        """Call a layer. Under `checkpoint_activations`, the backward pass recomputes what it would have kept."""
        if self.checkpoint_activations and torch.is_grad_enabled():
            return checkpoint(layer, *inputs, use_reentrant=False)
        return layer(*inputs)


def embedding(rows: int, dim: int) -> nn.Embedding:
    """A table whose values come later, from `initialize` or a checkpoint."""
    return nn.Embedding.from_pretrained(torch.empty(rows, dim), freeze=False, padding_idx=PAD)


def initialize(model: nn.Module) -> None:
    """BART's random start."""
    for module in model.modules():
        if isinstance(module, nn.Linear | nn.Embedding):
            nn.init.normal_(module.weight, std=0.02)
        if isinstance(module, nn.Linear) and module.bias is not None:
            nn.init.zeros_(module.bias)
