"""`export`: a folder that stock transformers loads, as BART or as LED."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, processors
from torch import Tensor

from bartgraphsumm.checkpoints.led import to_led
from bartgraphsumm.checkpoints.pretrained import RECIPE_KEY, load_pretrained
from bartgraphsumm.checkpoints.usage import habits_of, input_of
from bartgraphsumm.decoding.habits import Habits
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Search
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.model.bart import TIED_WEIGHTS
from bartgraphsumm.model.config import ModelConfig
from bartgraphsumm.model.tokens import BOS, EOS, MARKER_IDS, PAD, UNK
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import OutputFolder

_TOKEN_IDS = {"bos_token_id": BOS, "pad_token_id": PAD, "eos_token_id": EOS, "decoder_start_token_id": EOS}
_FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


def export(model: str, output: Path) -> tuple[str, Recipe]:
    """Write the folder. Return the transformers class that loads it, and the recipe of the model's input."""
    pretrained = load_pretrained(model)
    if pretrained.description:
        pretrained.description.require_built_in(model, "exported")
    config = pretrained.config
    recipe, vocabulary = input_of(pretrained, model)
    _require_counterpart(config, recipe, model)
    tokenizer = _tokenizer(vocabulary)
    size = tokenizer.get_vocab_size()
    settings: dict[str, Any] = _settings(config) | {"vocab_size": size, RECIPE_KEY: asdict(recipe)}
    json_files = {
        "config.json": settings,
        "generation_config.json": _generation(config, habits_of(pretrained, vocabulary, model)),
        "tokenizer_config.json": {"tokenizer_class": "BartTokenizer", "model_max_length": recipe.max_source_tokens},
    }
    destination = OutputFolder(output, "config.json", _FILES if _holds_an_export(output) else ())
    destination.require_free(_FILES)
    with destination.filling() as folder:
        save_file(_weights(pretrained.weights, config, size), folder / "model.safetensors", {"format": "pt"})
        tokenizer.save(str(folder / "tokenizer.json"))
        for name, content in json_files.items():
            (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
    return settings["architectures"][0], recipe


def _holds_an_export(folder: Path) -> bool:
    """Whether `export` wrote this folder. A model that transformers has saved since gains that library's version."""
    try:
        settings = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(settings, dict) and RECIPE_KEY in settings and "transformers_version" not in settings


def _require_counterpart(config: ModelConfig, recipe: Recipe, name: str) -> None:
    for is_used, what in (
        (config.graph_layers > 0, "a second encoder, for the graph"),
        (recipe.needs_graph, "a graph in its input"),
        (config.dilation > 1, "dilated windows"),
        (config.scope == "document", "attention within each document"),
    ):
        if is_used:
            raise InputError(
                f"{name} has {what}, which neither BART nor LED has in transformers; "
                "run it with `bartgraphsumm summarize --model`"
            )


def _settings(config: ModelConfig) -> dict[str, Any]:
    """The model's shape, as transformers' config.json has it."""
    common = {
        "d_model": config.dim,
        "activation_function": "gelu",
        **_TOKEN_IDS,
        "encoder_layers": config.encoder_layers,
        "decoder_layers": config.decoder_layers,
        "dropout": config.dropout,
        "attention_dropout": config.attention_dropout,
        "activation_dropout": config.activation_dropout,
        "encoder_attention_heads": config.heads,
        "encoder_ffn_dim": config.ffn_dim,
        "decoder_attention_heads": config.heads,
        "decoder_ffn_dim": config.ffn_dim,
    }
    if config.scope == "full":
        return {
            **common,
            "model_type": "bart",
            "architectures": ["BartForConditionalGeneration"],
            "max_position_embeddings": max(config.max_source_positions, config.max_target_positions),
        }
    return {
        **common,
        "model_type": "led",
        "architectures": ["LEDForConditionalGeneration"],
        "attention_window": config.windows,
        "max_encoder_position_embeddings": config.max_source_positions,
        "max_decoder_position_embeddings": config.max_target_positions,
    }


def _weights(ours: dict[str, Tensor], config: ModelConfig, vocabulary_size: int) -> dict[str, Tensor]:
    weights = {name: tensor for name, tensor in ours.items() if name not in TIED_WEIGHTS}
    weights["shared.weight"] = _with_rows(ours[TIED_WEIGHTS[0]], vocabulary_size)
    if config.scope == "window":
        weights = to_led(weights)
    else:
        # transformers' BART has one length for both position tables.
        tables = {name: table for name, table in weights.items() if "embed_positions" in name}
        rows = max(len(table) for table in tables.values())
        for name, table in tables.items():
            weights[name] = _with_rows(table, rows)
    prefix = "led." if config.scope == "window" else "model."
    # The tokenizer's <mask> has no embedding here, and must take no probability there.
    bias = torch.zeros(1, vocabulary_size)
    bias[:, config.vocabulary_size :] = -1e4
    return {prefix + name: tensor.contiguous() for name, tensor in weights.items()} | {"final_logits_bias": bias}


def _with_rows(table: Tensor, rows: int) -> Tensor:
    """The table, padded with zeros to so many rows."""
    return torch.cat([table, table.new_zeros(rows - len(table), table.shape[1])])


def _generation(config: ModelConfig, habits: Habits | None) -> dict[str, Any]:
    """Settings under which transformers' `generate` searches as we do."""
    if habits is None:
        usual = Search(max_len=min(Search.max_len, config.max_target_positions - 2))
        habits = Habits(usual, TRAINED_OPENING)
    return {
        **_TOKEN_IDS,
        **habits.to_generation(),
        "early_stopping": True,
        "forced_eos_token_id": EOS,
        "suppress_tokens": [token for token in (PAD, UNK, *MARKER_IDS) if token < config.vocabulary_size],
        "bad_words_ids": [[BOS, BOS]],
    }


def _tokenizer(vocabulary: Vocabulary) -> Tokenizer:
    tokenizer = Tokenizer.from_str(vocabulary.to_json())
    tokenizer.add_special_tokens(["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    if vocabulary.document_separator is not None:
        tokenizer.add_special_tokens(["<doc-sep>"])
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", EOS), ("<s>", BOS), add_prefix_space=False)
    return tokenizer
