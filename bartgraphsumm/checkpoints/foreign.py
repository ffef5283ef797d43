"""What the BARTs of fairseq and of transformers have in common: their design, and most names of their weights."""

import re
from collections.abc import Mapping
from typing import Any

from torch import Tensor

from bartgraphsumm.model.bart import TIED_WEIGHTS
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.layers import POSITION_OFFSET
from bartgraphsumm.model.tokens import BART_VOCABULARY_SIZE
from bartgraphsumm.runtime.errors import InputError

_EMBEDDING_NAMES = ("shared.weight", *TIED_WEIGHTS, "lm_head.weight")
# The last are fairseq's scratch copies, for an inference path of its own.
_NOT_WEIGHTS = re.compile(
    r"(en|de)coder\.version|classification_heads?\..*|final_logits_bias|.*\.\d+\.(in_proj|out_proj|fc1|fc2)_(weight|bias)"
)
# fairseq's bart.base pads its dictionary with made-up words.
_PADDED_VOCABULARY_SIZE = 51200
# After either comes <mask>, which only pre-training uses.
_SIZES_WITH_UNUSED_ROWS = (BART_VOCABULARY_SIZE + 1, _PADDED_VOCABULARY_SIZE, _PADDED_VOCABULARY_SIZE + 1)


def require_bart_design(
    settings: Mapping[str, Any], wanted: Mapping[str, Any], origin: str, error: type[InputError] = InputError
) -> None:
    for name, value in wanted.items():
        if settings.get(name, value) != value:
            raise error(f"{origin} has {name}={settings[name]!r}, but BART has {value!r}")


def adopt(foreign: Mapping[str, Tensor], heads: Any, origin: str) -> tuple[ModelConfig, dict[str, Tensor]]:
    """Plain BART's weights under our names, and the shape that they imply."""
    weights = {
        name: tensor
        for name, tensor in foreign.items()
        if name not in _EMBEDDING_NAMES and not _NOT_WEIGHTS.fullmatch(name)
    }
    embeddings = next((foreign[name] for name in _EMBEDDING_NAMES if name in foreign), None)
    needed = ("encoder.layers.0.fc1.weight", "encoder.embed_positions.weight", "decoder.embed_positions.weight")
    if embeddings is None or any(name not in weights for name in needed):
        raise InputError(f"{origin} lacks BART's embeddings or layers")
    if len(embeddings) in _SIZES_WITH_UNUSED_ROWS:
        embeddings = embeddings[:BART_VOCABULARY_SIZE]
    config = ModelConfig(
        dim=embeddings.shape[1],
        heads=heads,
        ffn_dim=len(weights["encoder.layers.0.fc1.weight"]),
        encoder_layers=sum(bool(re.fullmatch(r"encoder\.layers\.\d+\.fc1\.weight", name)) for name in weights),
        decoder_layers=sum(bool(re.fullmatch(r"decoder\.layers\.\d+\.fc1\.weight", name)) for name in weights),
        vocabulary_size=len(embeddings),
        max_source_positions=len(weights["encoder.embed_positions.weight"]) - POSITION_OFFSET,
        max_target_positions=len(weights["decoder.embed_positions.weight"]) - POSITION_OFFSET,
    )
    return config, weights | dict.fromkeys(TIED_WEIGHTS, embeddings)
