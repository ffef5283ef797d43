"""The whole model."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.decoder import Decoder
from bartgraphsumm.model.encoder import Encoder
from bartgraphsumm.model.layers import embedding, initialize
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.runtime.errors import InputError

TIED_WEIGHTS = ("encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "decoder.output_projection.weight")


class Bart(nn.Module):
    """BART (§3.1), BART-Long (§3.2) or BART-Long-Graph (§3.3), as the config says."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config
        embed_tokens = embedding(config.vocabulary_size, config.dim)
        self.encoder = Encoder(config, embed_tokens)
        self.decoder = Decoder(config, embed_tokens)
        if not embed_tokens.weight.is_meta:
            initialize(self)

    def forward(self, sources: Sequence[Source], previous_ids: Tensor) -> Tensor:
        """Logits [batch, length, vocabulary] for the token after each of `previous_ids` [batch, length]."""
        return self.decoder(previous_ids, self.encoder(sources))

    @classmethod
    def without_weights(cls, config: ModelConfig) -> "Bart":
        """A model whose parameters have names and shapes, but take no memory."""
        with torch.device("meta"):
            return cls(config)

    @classmethod
    def from_weights(cls, config: ModelConfig, weights: Mapping[str, Tensor], origin: str) -> "Bart":
        """A model for inference that uses the tensors as they are, without a copy."""
        model = cls.without_weights(config)
        check_weights(model, weights, origin)
        model.load_state_dict(weights, assign=True)
        model.decoder.output_projection.weight = model.decoder.embed_tokens.weight
        return model.eval()


def check_weights(model: nn.Module, weights: Mapping[str, Tensor], origin: str) -> None:
    """Raise an InputError unless the weights have exactly the model's names and shapes."""
    expected = model.state_dict()
    faults = {
        "missing": [name for name in expected if name not in weights],
        "unknown": [name for name in weights if name not in expected],
        "misshapen": [name for name in expected if name in weights and weights[name].shape != expected[name].shape],
    }
    found = [f"{len(names)} {fault}, such as {names[0]}" for fault, names in faults.items() if names]
    if found:
        raise InputError(f"{origin}: the weights do not fit the architecture ({'; '.join(found)})")
