"""Any model that a user can name: one of ours, a transformers BART or LED, or a fairseq BART."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from torch import Tensor

from bartgraphsumm.checkpoints.fairseq_bart import from_fairseq
from bartgraphsumm.checkpoints.stored import Checkpoint, Description, is_own_task_state, read_torch_file
from bartgraphsumm.checkpoints.transformers_bart import from_transformers, read_generation, read_settings, stated_config
from bartgraphsumm.model.bart import Bart, check_weights
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.runtime.errors import InputError

RECIPE_KEY = "bartgraphsumm_recipe"
_CHECKPOINTS_IN_FOLDER = (
    "checkpoint_best.pt",
    "checkpoint_last.pt",
    "checkpoints/checkpoint_best.pt",
    "checkpoints/checkpoint_last.pt",
    "model.pt",
)


@dataclass(frozen=True)
class Pretrained:
    """`description` is set for this project's checkpoints, and `tokenizer_source` for transformers' models.

    `generation` holds its makers' settings for decoding, under transformers' names.
    """

    config: ModelConfig
    weights: dict[str, Tensor]
    description: Description | None = None
    tokenizer_source: str | None = None
    recipe: dict[str, Any] | None = None
    generation: dict[str, Any] = field(default_factory=dict)


def load_pretrained(model: str) -> Pretrained:
    path = _checkpoint_of(model)
    pretrained = _from_file(path) if path else _from_folder_or_hub(model)
    check_weights(Bart.without_weights(pretrained.config), pretrained.weights, model)
    return pretrained


def shape_of(model: str) -> ModelConfig:
    """A config with the model's shape. A model on this machine is checked whole; of the hub's, only the config."""
    is_local = Path(model).expanduser().exists()
    return load_pretrained(model).config if is_local else stated_config(read_settings(model))


def _checkpoint_of(model: str) -> Path | None:
    path = Path(model).expanduser()
    return next((file for file in (path, *(path / name for name in _CHECKPOINTS_IN_FOLDER)) if file.is_file()), None)


def _from_file(path: Path) -> Pretrained:
    if path.suffix in (".safetensors", ".json") or path.name.startswith("pytorch_model"):
        raise InputError(f"{path} is one file of a transformers model; give its folder")
    if path.name.endswith((".tar.gz", ".tgz")):
        raise InputError(f"{path} is an archive; unpack it with `tar xf`, and give the folder that holds model.pt")
    state = read_torch_file(path)
    if not is_own_task_state(state.get("task_state")):
        return Pretrained(*from_fairseq(state, str(path)))
    checkpoint = Checkpoint.from_state(state, str(path))
    description = checkpoint.description
    return Pretrained(description.config, checkpoint.weights, description, recipe=description.recipe)


def _from_folder_or_hub(model: str) -> Pretrained:
    settings = read_settings(model)
    generation = read_generation(model, settings)
    config, weights = from_transformers(model, settings)
    return Pretrained(config, weights, tokenizer_source=model, recipe=settings.get(RECIPE_KEY), generation=generation)
