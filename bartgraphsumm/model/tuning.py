"""Which weights train: all, BitFit's biases (the screenplay paper's §2.3), LoRA's factors, or the upper layers."""

from dataclasses import dataclass, field

import torch
from torch import nn

from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.lora import LoraLinear, is_factor
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice, require_integer, require_number

FROZEN_DTYPES = ("float32", "bfloat16", "float16")
_PROJECTIONS = ("q_proj", "k_proj", "v_proj", "out_proj")
_TARGETS = (
    "all",
    *_PROJECTIONS,
    "fc1",
    "fc2",
    *(f"{attention}.{projection}" for attention in ("self_attn", "encoder_attn") for projection in _PROJECTIONS),
)
_USUAL_TARGETS = ["q_proj", "v_proj"]
_MAX_RANK = 1024


@dataclass(frozen=True)
class Tuning:
    """The defaults train every weight.

    Attributes:
        bitfit: Train the biases, and freeze the matrices.
        lora_rank: Give each target a pair of factors of this rank, and freeze the rest. With 0 there are none.
        lora_alpha: Their product is scaled by `lora_alpha / lora_rank`. Left out, that is 1.
        lora_targets: The ends of the names of those layers, or `all`. A projection's global twin goes with it.
        freeze_layers: Nothing trains in the token embeddings or in so many of the lowest layers, counting the
            encoder's first. `encoder` is all of the encoder's.
    """

    bitfit: bool = False
    lora_rank: int = 0
    lora_alpha: float | None = None
    lora_targets: list[str] = field(default_factory=lambda: list(_USUAL_TARGETS))
    freeze_layers: int | str = 0

    def __post_init__(self) -> None:
        require_integer("lora_rank", self.lora_rank, 0, _MAX_RANK)
        if self.lora_alpha is not None:
            require_number("lora_alpha", self.lora_alpha, 0.001, 16 * _MAX_RANK)
        for target in self.lora_targets or [""]:
            require_choice("each of lora_targets", target, _TARGETS)
        if not self.lora_rank and (self.lora_alpha or self.lora_targets != _USUAL_TARGETS):
            raise InputError("lora_alpha and lora_targets have no effect without lora_rank")
        if self.freeze_layers != "encoder":
            require_integer("freeze_layers, unless it is encoder,", self.freeze_layers, 0)

    @property
    def lora_scale(self) -> float:
        return self.lora_alpha / self.lora_rank if self.lora_alpha else 1.0

    @property
    def freezes_matrices(self) -> bool:
        return self.bitfit or self.lora_rank > 0

    def frozen_layers(self, config: ModelConfig) -> int:
        return config.encoder_layers if isinstance(self.freeze_layers, str) else self.freeze_layers

    def require_fit(self, config: ModelConfig) -> None:
        layers = config.encoder_layers + config.decoder_layers
        if self.frozen_layers(config) >= layers:
            raise InputError(f"freeze_layers {self.freeze_layers} leaves none of the model's {layers} layers to train")

    def is_target(self, layer: str) -> bool:
        name = layer.removesuffix("_global")
        return any(target == "all" or name.endswith(f".{target}") for target in self.lora_targets)


def tune(model: Bart, tuning: Tuning) -> None:
    """Add LoRA's factors and freeze what does not train. Autograd then skips the frozen layers at the bottom."""
    tuning.require_fit(model.config)
    for part in _lowest_parts(model, tuning.frozen_layers(model.config)):
        part.requires_grad_(False)
    if tuning.lora_rank:
        _add_factors(model, tuning)
    if tuning.freezes_matrices:
        for name, parameter in model.named_parameters():
            if not (is_factor(name) or (tuning.bitfit and name.endswith(".bias"))):
                parameter.requires_grad = False


def trained_count(model: nn.Module) -> int:
    return sum(parameter.numel() for parameter in model.parameters() if parameter.requires_grad)


def narrow_frozen(model: nn.Module, dtype: str) -> None:
    """Hold the frozen matrices and token embeddings in this type. Products stay in the type of the states."""
    require_choice("frozen_dtype", dtype, FROZEN_DTYPES)
    for module in model.modules():
        if isinstance(module, Linear) and not module.weight.requires_grad:
            module.weight.data = module.weight.data.to(getattr(torch, dtype))


def _lowest_parts(model: Bart, count: int) -> list[nn.Module]:
    """The modules up to the top of so many layers. The graph's lie just below the text layer that they join."""
    encoder, decoder, config = model.encoder, model.decoder, model.config
    if count == 0:
        return []
    if count < config.encoder_layers:
        graph = [encoder.graph_layer] if count > config.graph_join_layer else []
        return [*encoder.embeddings, *graph, *list(encoder.layers)[:count]]
    if count == config.encoder_layers:
        return [encoder]
    return [encoder, *decoder.embeddings, *list(decoder.layers)[: count - config.encoder_layers]]


def _add_factors(model: Bart, tuning: Tuning) -> None:
    for name, module in list(model.named_modules()):
        is_free = isinstance(module, Linear) and module.weight.requires_grad
        if is_free and module is not model.decoder.output_projection and tuning.is_target(name):
            owner, _, attribute = name.rpartition(".")
            setattr(model.get_submodule(owner), attribute, LoraLinear(module, tuning.lora_rank, tuning.lora_scale))
