"""BART's weights, grown into BART-Long (§3.2) or BART-Long-Graph (§3.3)."""

from collections.abc import Mapping

import torch
from torch import Tensor

from bartgraphsumm.model.bart import TIED_WEIGHTS, Bart
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.encoder import EncoderLayer
from bartgraphsumm.model.layers import POSITION_OFFSET, initialize

GRAPH_STARTS = ("random", "copy")


def grow(
    source: Mapping[str, Tensor], config: ModelConfig, graph_start: str, seed: int, may_share: bool = False
) -> dict[str, Tensor]:
    """Weights for `config`. Whatever the source already has is kept, with `may_share` as the very same tensor."""
    weights = dict(source)
    if graph_start == "random":
        weights = _random_graph_layers(config, seed) | weights
    grown = {}
    for name, blank in Bart.without_weights(config).state_dict().items():
        if name not in TIED_WEIGHTS:
            origin = _origin(name, weights)
            tensor = _tile(weights[origin], len(blank)) if "embed_positions" in name else weights[origin]
            grown[name] = tensor.to(torch.float32, copy=origin != name or not may_share)
    return grown | dict.fromkeys(TIED_WEIGHTS, source[TIED_WEIGHTS[0]].to(torch.float32, copy=not may_share))


def _origin(name: str, weights: Mapping[str, Tensor]) -> str:
    """A graph layer starts as the text layer of its number, and a global projection as the ordinary one."""
    in_text = name.replace("graph_layer", "layers")
    candidates = (name, name.replace("_proj_global", "_proj"), in_text, in_text.replace("_proj_global", "_proj"))
    return next(candidate for candidate in candidates if candidate in weights)


def _tile(table: Tensor, rows: int) -> Tensor:
    """A position table [rows, dim] that repeats the learned positions of a shorter one, or cuts a longer one."""
    learned = table[POSITION_OFFSET:]
    return torch.cat([table[:POSITION_OFFSET], learned[torch.arange(rows - POSITION_OFFSET) % len(learned)]])


def _random_graph_layers(config: ModelConfig, seed: int) -> dict[str, Tensor]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        layers = torch.nn.ModuleList(EncoderLayer(config) for _ in range(config.graph_layers))
        initialize(layers)
    return layers.state_dict(prefix="encoder.graph_layer.")
