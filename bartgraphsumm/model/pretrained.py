"""Any model that a user can name: one of ours, a transformers BART or LED, or a fairseq BART."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from torch import Tensor

from bartgraphsumm.errors import InputError
from bartgraphsumm.hub import model_file
from bartgraphsumm.model.bart import TIED_WEIGHTS, Bart, check_weights
from bartgraphsumm.model.checkpoints import Checkpoint, Description, is_own_task_state, read_torch_file
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.layers import POSITION_OFFSET
from bartgraphsumm.model.led import from_led
from bartgraphsumm.tokens import BART_VOCABULARY_SIZE

RECIPE_KEY = "bartgraphsumm_recipe"
_EMBEDDING_NAMES = ("shared.weight", *TIED_WEIGHTS, "lm_head.weight")
# The last are fairseq's scratch copies, for an inference path of its own.
_NOT_WEIGHTS = re.compile(
    r"(en|de)coder\.version|classification_heads?\..*|final_logits_bias|.*\.\d+\.(in_proj|out_proj|fc1|fc2)_(weight|bias)"
)
_PARAGRAPH_TOKENS = range(100, 200)
_CHECKPOINTS_IN_FOLDER = (
    "checkpoint_best.pt",
    "checkpoint_last.pt",
    "checkpoints/checkpoint_best.pt",
    "checkpoints/checkpoint_last.pt",
    "model.pt",
)


@dataclass(frozen=True)
class Pretrained:
    """`description` is set for this project's checkpoints, `tokenizer_source` for transformers' models.

    `writes_short` says that its makers limit its summaries to a paragraph, as for bart-large-cnn.
    """

    config: ModelConfig
    weights: dict[str, Tensor]
    description: Description | None = None
    tokenizer_source: str | None = None
    recipe: dict[str, Any] | None = None
    writes_short: bool = False


def load_pretrained(model: str) -> Pretrained:
    path = Path(model).expanduser()
    if path.is_dir():
        path = next((path / name for name in _CHECKPOINTS_IN_FOLDER if (path / name).is_file()), path)
    pretrained = _from_file(path) if path.is_file() else _from_transformers(model)
    check_weights(Bart.without_weights(pretrained.config), pretrained.weights, model)
    return pretrained


def _from_file(path: Path) -> Pretrained:
    if path.suffix == ".safetensors" or path.name in ("pytorch_model.bin", "config.json"):
        raise InputError(f"{path} is one file of a transformers model; give its folder")
    state = read_torch_file(path)
    if is_own_task_state(state.get("task_state")):
        checkpoint = Checkpoint.from_state(state, str(path))
        return Pretrained(
            checkpoint.description.config,
            checkpoint.weights,
            checkpoint.description,
            recipe=checkpoint.description.recipe,
        )
    stored = state.get("args") or (state["cfg"].get("model") if isinstance(state.get("cfg"), dict) else None)
    settings = stored if isinstance(stored, dict) else getattr(stored, "__dict__", {})
    if not isinstance(state.get("model"), dict) or not settings:
        raise InputError(f"{path} is neither a BartGraphSumm checkpoint nor a fairseq BART checkpoint")
    if not str(settings.get("arch")).startswith("bart"):
        raise InputError(f"{path} is a fairseq checkpoint of {settings.get('arch') or 'another model'}, not of BART")
    wanted = {"activation_fn": "gelu", "no_scale_embedding": True, "share_all_embeddings": True}
    _require_bart_design(settings, wanted, str(path))
    return Pretrained(*_adopt(state["model"], settings.get("encoder_attention_heads"), str(path)))


def _from_transformers(model: str) -> Pretrained:
    config_path = model_file(model, "config.json")
    if config_path is None:
        raise InputError(f"{model} holds no model: there is no config.json and no checkpoint_best.pt")
    settings = _json_object(config_path)
    if settings.get("model_type") not in ("bart", "led"):
        raise InputError(f"{model} is a model of type {settings.get('model_type')}, not BART or LED")
    heads = settings.get("encoder_attention_heads")
    wanted = {"activation_function": "gelu", "scale_embedding": False, "tie_word_embeddings": True}
    _require_bart_design(settings, {**wanted, "decoder_attention_heads": heads}, model)
    is_led, foreign = settings["model_type"] == "led", _read_transformers_weights(model)
    config, weights = _adopt(from_led(foreign) if is_led else foreign, heads, model)
    if is_led:
        windows = settings.get("attention_window", 512)
        windows = windows if isinstance(windows, list) else [windows] * config.encoder_layers
        config = replace(config, scope="window", window=max(windows), layer_windows=windows)
    generation_path = config_path.with_name("generation_config.json")
    generation = _json_object(generation_path) if generation_path.is_file() else settings
    writes_short = generation.get("max_length") in _PARAGRAPH_TOKENS
    return Pretrained(config, weights, None, model, settings.get(RECIPE_KEY), writes_short)


def _json_object(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise InputError(f"{path} is not a JSON object") from None


def _read_transformers_weights(model: str) -> dict[str, Tensor]:
    from safetensors import SafetensorError
    from safetensors.torch import load_file

    path = model_file(model, "model.safetensors", "pytorch_model.bin")
    if path is None:
        raise InputError(f"{model} has neither model.safetensors nor pytorch_model.bin")
    try:
        weights = load_file(path) if path.suffix == ".safetensors" else read_torch_file(path)
    except SafetensorError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    # `export` masks out the last token, <mask>, in this way.
    if "final_logits_bias" in weights and weights["final_logits_bias"][:, :-1].any():
        raise InputError(f"{model} has a bias on its logits, which fairseq's BART lacks")
    return {name.removeprefix("model.").removeprefix("led."): tensor for name, tensor in weights.items()}


def _require_bart_design(settings: dict[str, Any], wanted: dict[str, Any], origin: str) -> None:
    for name, value in wanted.items():
        if settings.get(name, value) != value:
            raise InputError(f"{origin} has {name}={settings[name]!r}, but BART has {value!r}")


def _adopt(foreign: dict[str, Tensor], heads: Any, origin: str) -> tuple[ModelConfig, dict[str, Tensor]]:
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
    # The extra row is <mask>, which only pre-training uses.
    if len(embeddings) == BART_VOCABULARY_SIZE + 1:
        embeddings = embeddings[:-1]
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
