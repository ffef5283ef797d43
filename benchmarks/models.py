"""The same seeded weights and inputs for our model and for transformers'."""

from dataclasses import replace
from typing import Any

import torch

from bartgraphsumm.checkpoints.led import to_led
from bartgraphsumm.model.bart import TIED_WEIGHTS, Bart
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig
from bartgraphsumm.model.tokens import Tokens


def base_config(window: int, **changes: Any) -> ModelConfig:
    """allenai/led-base-16384's shape and dropout."""
    return replace(ARCHITECTURES["led_base"], window=window, layer_windows=None, attention_dropout=0.0, **changes)


def our_model(config: ModelConfig) -> Bart:
    torch.manual_seed(0)
    return Bart(config)


def led_config(config: ModelConfig) -> Any:
    from transformers import LEDConfig

    sides = {"layers": config.encoder_layers, "attention_heads": config.heads, "ffn_dim": config.ffn_dim}
    return LEDConfig(
        vocab_size=config.vocabulary_size,
        d_model=config.dim,
        attention_window=config.windows,
        dropout=config.dropout,
        attention_dropout=config.attention_dropout,
        max_encoder_position_embeddings=config.max_source_positions,
        **{f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in sides.items()},
    )


def led_model(config: ModelConfig) -> Any:
    from transformers import LEDForConditionalGeneration

    weights = to_led(our_model(config).state_dict())
    weights["shared.weight"] = weights.pop(TIED_WEIGHTS[2])
    model = LEDForConditionalGeneration(led_config(config))
    model.led.load_state_dict(weights)
    return model


def save_random_model(folder: str) -> str:
    """A model of bart-large-cnn's shape."""
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    BartForConditionalGeneration(BartConfig(vocab_size=50264)).save_pretrained(folder)
    return folder


def random_tokens(length: int, global_every: int | None = None, seed: int = 0) -> Tokens:
    """Without `global_every`, only the first token is global."""
    ids = torch.randint(4, 50_000, (length,), generator=torch.Generator().manual_seed(seed))
    return Tokens(ids.tolist(), list(range(0, length, global_every or length)))


def global_mask(tokens: Tokens, device: str) -> torch.Tensor:
    return torch.zeros(1, len(tokens)).index_fill(1, torch.tensor(tokens.global_positions), 1).to(device)
