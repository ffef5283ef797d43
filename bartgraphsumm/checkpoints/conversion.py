"""`convert`: a warm start for one of the architectures, from any BART."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bartgraphsumm.checkpoints.bases import Base
from bartgraphsumm.checkpoints.compatibility import require_same_shape
from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.checkpoints.stored import Checkpoint, Description
from bartgraphsumm.checkpoints.usage import vocabulary_of
from bartgraphsumm.model.config import ARCHITECTURES, adjust, architecture_name
from bartgraphsumm.model.warm_start import GRAPH_STARTS, grow
from bartgraphsumm.runtime.settings import require_choice


def convert(
    model: str, output: Path, architecture: str, changes: dict[str, Any], graph_start: str = "random", seed: int = 1
) -> Description:
    """Write a checkpoint of `architecture`, under these `changes` to its config, that starts from `model`'s weights."""
    name = architecture_name(architecture)
    require_choice("graph_start", graph_start, GRAPH_STARTS)
    config = adjust(ARCHITECTURES[name], changes)
    source = load_pretrained(model)
    if source.description:
        source.description.require_built_in(model, "converted; give it to fairseq-train --finetune-from-model")
    require_same_shape(source.config, model, config, name)
    config = replace(config, vocabulary_size=source.config.vocabulary_size)
    if config.layer_windows and source.config.layer_windows and "window" not in changes:
        config = replace(config, layer_windows=source.config.layer_windows)
    description = Description(name, config, vocabulary_of(source, model).to_json(), base=Base.of(model, source.weights))
    Checkpoint(description, grow(source.weights, config, graph_start, seed)).save(output)
    return description
