"""A model's shape, and the named architectures."""

from dataclasses import dataclass, replace
from typing import Any

from bartgraphsumm.model.tokens import BART_VOCABULARY_SIZE
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice, require_integer, require_number

SCOPES = ("window", "full", "document")
MAX_POSITIONS = 16384


@dataclass(frozen=True)
class ModelConfig:
    """A model's shape.

    Attributes:
        scope: What a source token attends to: a `window` (§3.2), the `full` input (§3.1), or its own `document`.
        window: The whole span, half of it on each side.
        layer_windows: LED's window for each text layer, which takes the place of `window`.
        dilation: A window holds every d-th token, and reaches d times as far (the screenplay paper's §2.2).
        graph_layers: The depth of the graph encoder, M in §3.3. With 0 there is none.
        graph_join_layer: The graph joins after this many text layers, K in §3.3.
    """

    dim: int
    heads: int
    ffn_dim: int
    encoder_layers: int
    decoder_layers: int
    vocabulary_size: int = BART_VOCABULARY_SIZE
    max_source_positions: int = 1024
    max_target_positions: int = 1024
    scope: str = "full"
    window: int = 128
    layer_windows: list[int] | None = None
    dilation: int = 1
    graph_layers: int = 0
    graph_join_layer: int = 1
    dropout: float = 0.1
    attention_dropout: float = 0.1
    activation_dropout: float = 0.0

    def __post_init__(self) -> None:
        for name in ("dim", "heads", "ffn_dim", "encoder_layers", "decoder_layers", "vocabulary_size"):
            require_integer(name, getattr(self, name), 1)
        for name in ("max_source_positions", "max_target_positions", "dilation"):
            require_integer(name, getattr(self, name), 1, MAX_POSITIONS)
        for name in ("dropout", "attention_dropout", "activation_dropout"):
            require_number(name, getattr(self, name), 0, 1)
        require_choice("scope", self.scope, SCOPES)
        require_integer("graph_layers", self.graph_layers, 0, self.encoder_layers)
        require_integer("graph_join_layer", self.graph_join_layer, 0, self.encoder_layers)
        for window in (self.window, *self.windows):
            require_integer("window", window, 2, 2 * MAX_POSITIONS)
            if window % 2:
                raise InputError(f"window must be even, since half of it lies on each side, not {window}")
        if len(self.windows) != self.encoder_layers:
            raise InputError(f"{len(self.windows)} windows do not fit {self.encoder_layers} encoder layers")
        if self.dim % self.heads:
            raise InputError(f"dim ({self.dim}) must be a multiple of heads ({self.heads})")

    @property
    def windows(self) -> list[int]:
        return self.layer_windows or [self.window] * self.encoder_layers

    @property
    def shape(self) -> tuple[int, ...]:
        """What a warm start has to share with its source."""
        return self.dim, self.heads, self.ffn_dim, self.encoder_layers, self.decoder_layers

    def describe_shape(self) -> str:
        return f"{self.encoder_layers}+{self.decoder_layers} layers of width {self.dim} with {self.heads} heads"


_SIZES: dict[str, dict[str, Any]] = {
    "tiny": {"dim": 64, "heads": 4, "ffn_dim": 128, "encoder_layers": 2, "decoder_layers": 2},
    "base": {"dim": 768, "heads": 12, "ffn_dim": 3072, "encoder_layers": 6, "decoder_layers": 6},
    "large": {"dim": 1024, "heads": 16, "ffn_dim": 4096, "encoder_layers": 12, "decoder_layers": 12},
}
_LONG: dict[str, Any] = {"scope": "window", "max_source_positions": 4096}
_KINDS = {
    # fairseq keeps the names bart_base and bart_large for its own class.
    "baseline": {},
    "long": _LONG,
    "long_graph": {**_LONG, "graph_layers": 1},
    "long_graph_linear": {**_LONG, "graph_layers": 1},
}
_BARTS = {
    f"bart_{size}_{kind}": ModelConfig(**shape, **attention)
    for size, shape in _SIZES.items()
    for kind, attention in _KINDS.items()
}
_LED_WINDOW = 1024
_LEDS = {
    f"led_{size}": ModelConfig(
        **shape,
        scope="window",
        window=_LED_WINDOW,
        layer_windows=[_LED_WINDOW] * shape["encoder_layers"],
        max_source_positions=MAX_POSITIONS,
    )
    for size, shape in _SIZES.items()
}
ARCHITECTURES = _BARTS | _LEDS


def is_large(config: ModelConfig) -> bool:
    return config.dim >= _SIZES["large"]["dim"]


def architecture_name(name: object) -> str:
    """The registered name for what a user typed: `bart-base` is `bart_base_baseline`."""
    name = str(name).lower().replace("-", "_")
    if name.removeprefix("bart_") in _SIZES:
        name = f"{name}_baseline"
    require_choice("the architecture", name, ARCHITECTURES)
    return name


def adjust(config: ModelConfig, changes: dict[str, Any]) -> ModelConfig:
    """Apply a user's settings, and refuse those that would have no effect."""
    if "window" in changes and config.layer_windows:
        changes = changes | {"layer_windows": [changes["window"]] * config.encoder_layers}
    adjusted = replace(config, **changes)
    for name in ("window", "dilation"):
        if name in changes and adjusted.scope != "window":
            raise InputError(f"{name} has no effect under the {adjusted.scope} scope; use a long architecture")
    if "graph_join_layer" in changes and not adjusted.graph_layers:
        raise InputError("graph_join_layer has no effect without graph layers; use a graph architecture")
    return adjusted
