"""BART-Long and BART-Long-Graph (Pasunuru et al., 2021) for transformers, with the recipe that makes their input.

`bartgraphsumm export` copies this file and the guard against cuDNN beside the weights. They need only transformers
and torch.
"""

import hashlib
import shutil
import sys
from collections.abc import Sequence
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import Any

import torch
from huggingface_hub import snapshot_download
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BatchEncoding,
    ForcedEOSTokenLogitsProcessor,
    LEDForConditionalGeneration,
)
from transformers.modeling_outputs import BaseModelOutput

from bartgraphsumm.model.cudnn_guard import without_cudnn_attention

RECIPE_FOLDER = "input_recipe"
HUB_OPTIONS = ("revision", "token", "cache_dir", "local_files_only")
# Each table of positions starts with two unused rows.
POSITION_OFFSET = 2
QUERIES_AT_ONCE = 512


class BartGraphSummConfig(BartConfig):
    """BART's settings, and these of the encoder, which config.json gives.

    scope: a token attends to a `window`, to the `full` input, or to its own `document`.
    attention_window: each text layer's whole span. `graph_window` is that of the graph's layers.
    dilation: a window holds every d-th token, and reaches d times as far.
    graph_layers, graph_join_layer: so many layers read the graph, which joins the text after so many of its layers.
    max_encoder_position_embeddings: `max_position_embeddings` is the decoder's.
    """

    model_type = "bartgraphsumm"


class SelfAttention(nn.Module):
    def __init__(self, config: Any, window: int) -> None:
        super().__init__()
        self.config = config
        self.reach = window // 2 * config.dilation
        for name in ("q_proj", "k_proj", "v_proj", "out_proj"):
            self.add_module(name, nn.Linear(config.d_model, config.d_model))
        for name in ("q_proj_global", "k_proj_global", "v_proj_global") if config.scope == "window" else ():
            self.add_module(name, nn.Linear(config.d_model, config.d_model))

    def forward(self, states: Tensor, is_global: Tensor, starts_document: Tensor) -> Tensor:
        """One example: [length, dim] -> [length, dim]. Each mark is [length]."""
        queries, keys, values = (self._heads(name, states) for name in ("q_proj", "k_proj", "v_proj"))
        places = torch.arange(len(states), device=states.device)
        parts = []
        for rows in places.split(QUERIES_AT_ONCE):
            allowed = self._may_attend(rows[:, None], places, is_global, starts_document.cumsum(dim=0))
            used = allowed.any(dim=0)
            parts.append(self._attend(queries[:, rows], keys[:, used], values[:, used], allowed[:, used]))
        mixed = torch.cat(parts)
        if self.config.scope == "window" and is_global.any():
            # A global token attends to everything, through projections of its own.
            keys, values = self._heads("k_proj_global", states), self._heads("v_proj_global", states)
            mixed[is_global] = self._attend(self._heads("q_proj_global", states[is_global]), keys, values)
        return self.get_submodule("out_proj")(mixed)

    def _may_attend(self, query: Tensor, key: Tensor, is_global: Tensor, documents: Tensor) -> Tensor:
        """Places [queries, 1] and [keys] -> [queries, keys]"""
        distance = (query - key).abs()
        if self.config.scope == "window":
            return ((distance <= self.reach) & (distance % self.config.dilation == 0)) | is_global[key]
        if self.config.scope == "document":
            return documents[query] == documents[key]
        return torch.ones_like(distance, dtype=torch.bool)

    def _heads(self, projection: str, states: Tensor) -> Tensor:
        """[length, dim] -> [heads, length, width]"""
        projected = self.get_submodule(projection)(states)
        return projected.unflatten(1, (self.config.encoder_attention_heads, -1)).transpose(0, 1)

    @without_cudnn_attention
    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, allowed: Tensor | None = None) -> Tensor:
        dropout = self.config.attention_dropout if self.training else 0.0
        mixed = functional.scaled_dot_product_attention(queries, keys, values, allowed, dropout)
        return mixed.transpose(0, 1).flatten(1)


class EncoderLayer(nn.Module):
    def __init__(self, config: Any, window: int) -> None:
        super().__init__()
        self.self_attn = SelfAttention(config, window)
        self.self_attn_layer_norm = nn.LayerNorm(config.d_model)
        self.fc1 = nn.Linear(config.d_model, config.encoder_ffn_dim)
        self.fc2 = nn.Linear(config.encoder_ffn_dim, config.d_model)
        self.final_layer_norm = nn.LayerNorm(config.d_model)
        self.dropout = nn.Dropout(config.dropout)
        self.activation_dropout = nn.Dropout(config.activation_dropout)

    def forward(self, states: Tensor, is_global: Tensor, starts_document: Tensor) -> Tensor:
        states = self.self_attn_layer_norm(states + self.dropout(self.self_attn(states, is_global, starts_document)))
        update = self.fc2(self.activation_dropout(functional.gelu(self.fc1(states))))
        return self.final_layer_norm(states + self.dropout(update))


class Encoder(nn.Module):
    """The text layers, and the graph layers whose output joins them part-way up."""

    main_input_name = "input_ids"

    def __init__(self, config: Any, embed_tokens: nn.Embedding) -> None:
        super().__init__()
        self.config = config
        self.embed_tokens = embed_tokens
        self.embed_positions = nn.Embedding(config.max_encoder_position_embeddings + POSITION_OFFSET, config.d_model)
        self.layernorm_embedding = nn.LayerNorm(config.d_model)
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(EncoderLayer(config, window) for window in config.attention_window)
        self.graph_layer = nn.ModuleList(EncoderLayer(config, config.graph_window) for _ in range(config.graph_layers))

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        global_attention_mask: Tensor | None = None,
        document_start_mask: Tensor | None = None,
        graph_mask: Tensor | None = None,
        **_: Any,
    ) -> BaseModelOutput:
        """Each is [batch, length], as `prepare_inputs` makes them. A row has its text, and then its graph."""
        if attention_mask is None or global_attention_mask is None or document_start_mask is None or graph_mask is None:
            raise ValueError("This model needs the marks that `model.prepare_inputs(tokenizer, clusters)` returns")
        marks = torch.stack([global_attention_mask, document_start_mask, graph_mask], dim=1).bool()
        states = self.embed_positions.weight.new_zeros(*input_ids.shape, self.config.d_model)
        for row, is_real in enumerate(attention_mask.bool()):
            states[row, is_real] = self._encode(input_ids[row, is_real], *marks[row][:, is_real]).to(states.dtype)
        return BaseModelOutput(last_hidden_state=states)

    def _encode(self, ids: Tensor, is_global: Tensor, starts_document: Tensor, is_graph: Tensor) -> Tensor:
        """One example: [length] -> [length, dim]"""
        layers, join = list(self.layers), self.config.graph_join_layer
        parts = []
        for is_part, lower_layers in ((~is_graph, layers[:join]), (is_graph, self.graph_layer)):
            if is_part.any():
                states = self._embed(ids[is_part], starts_document[is_part])
                for layer in lower_layers:
                    states = layer(states, is_global[is_part], starts_document[is_part])
                parts.append(states)
        states = torch.cat(parts)
        for layer in layers[join:]:
            states = layer(states, is_global, starts_document)
        return states

    def _embed(self, ids: Tensor, starts_document: Tensor) -> Tensor:
        positions = torch.arange(len(ids), device=ids.device)
        if self.config.scope == "document":
            positions = positions - (positions * starts_document).cummax(dim=0).values
        states = self.embed_tokens(ids) + self.embed_positions(positions + POSITION_OFFSET)
        return self.dropout(self.layernorm_embedding(states))


class FairseqRules:
    """fairseq's search never writes a second <s>, and a summary that is cut off pays for its </s>."""

    def __init__(self, max_length: int, bos: int, eos: int) -> None:
        self.max_length, self.bos, self.eos = max_length, bos, eos

    def __call__(self, written: Tensor, scores: Tensor) -> Tensor:
        tokens = torch.arange(scores.shape[1], device=scores.device)
        if written.shape[1] == self.max_length - 1:
            return scores.masked_fill(tokens != self.eos, -torch.inf)
        return scores.masked_fill(tokens == self.bos, -torch.inf) if written.shape[1] > 1 else scores


class Summarizing:
    """From documents to summaries. `marks` names the masks that a model's encoder takes."""

    marks: tuple[str, ...] = ()
    _loaded_from: Path | None = None

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *arguments: Any, **options: Any) -> Any:
        """Also fetch the recipe, at the revision of the weights. The loaded model does not know which that was."""
        place, subfolder = pretrained_model_name_or_path, options.get("subfolder") or ""
        loaded = super().from_pretrained(place, *arguments, **options)  # type: ignore[misc]
        if not Path(place).is_dir():
            hub_options = {name: options[name] for name in HUB_OPTIONS if name in options}
            pattern = Path(subfolder, RECIPE_FOLDER, "*").as_posix()
            place = snapshot_download(place, allow_patterns=pattern, **hub_options)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        model._loaded_from = Path(place, subfolder).absolute()
        return loaded

    def prepare_inputs(
        self: Any, tokenizer: Any, clusters: Sequence[Sequence[str]], graphs: Sequence[str] | None = None
    ) -> BatchEncoding:
        """Tensors for `generate` or `forward`, made as they were for training.

        Args:
            tokenizer: The one beside the model.
            clusters: For each cluster, the texts of its documents.
            graphs: For each cluster, its graph as a line: `<sub> a storm <obj> the roof <pred> tore off`.
        """
        recipe, tokenizer_json = self.config.bartgraphsumm_recipe, tokenizer.backend_tokenizer.to_str()
        rows = _recipe_code(self._recipe_folder()).rows_of(recipe, tokenizer_json, clusters, graphs)
        tensors = {}
        for name in ("input_ids", "attention_mask", *self.marks):
            padding = self.config.pad_token_id if name == "input_ids" else 0
            tensors[name] = pad_sequence([torch.tensor(row[name]) for row in rows], True, padding).to(self.device)
        return BatchEncoding(tensors)

    def summarize(self: Any, tokenizer: Any, documents: Sequence[str], graph: str | None = None, **options: Any) -> str:
        """The summary of one cluster. The `options` go to `generate`."""
        inputs = self.prepare_inputs(tokenizer, [documents], None if graph is None else [graph])
        (ids,) = self.generate(**inputs, **options)
        return " ".join(tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False).split())

    @without_cudnn_attention
    def generate(self, *arguments: Any, **options: Any) -> Any:
        """The decoder's attention has a new shape at every step."""
        return super().generate(*arguments, **options)  # type: ignore[misc]

    def save_pretrained(self: Any, save_directory: Any, *arguments: Any, **options: Any) -> None:
        super().save_pretrained(save_directory, *arguments, **options)  # type: ignore[misc]
        source, target = self._recipe_folder(), Path(save_directory, RECIPE_FOLDER)
        if source.resolve() != target.resolve():
            shutil.copytree(source, target, dirs_exist_ok=True)

    def _recipe_folder(self: Any) -> Path:
        return Path(self._loaded_from or self.config.name_or_path, RECIPE_FOLDER)

    def _get_logits_processor(self: Any, *arguments: Any, **options: Any) -> Any:
        processors = super()._get_logits_processor(*arguments, **options)  # type: ignore[misc]
        for place, processor in enumerate(processors):
            if isinstance(processor, ForcedEOSTokenLogitsProcessor):
                processors[place] = FairseqRules(
                    processor.max_length, self.config.bos_token_id, self.config.eos_token_id
                )
        return processors


def _recipe_code(folder: Path) -> ModuleType:
    """The folder as a package, under a name that no other model's shares."""
    name = f"{RECIPE_FOLDER}_{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = util.spec_from_file_location(name, folder.resolve() / "__init__.py")
        assert spec
        sys.modules[name] = util.module_from_spec(spec)
    return import_module(f"{name}.checkpoints_portable_reading")


class BartWithRecipe(Summarizing, BartForConditionalGeneration):
    """Stock BART."""


class LEDWithRecipe(Summarizing, LEDForConditionalGeneration):
    """Stock LED, which is BART-Long with plain windows."""

    marks = ("global_attention_mask",)


class BartGraphSummForConditionalGeneration(Summarizing, BartForConditionalGeneration):
    """BART's decoder on an encoder with a graph, dilated windows, or attention within each document."""

    config_class = BartGraphSummConfig
    marks = ("global_attention_mask", "document_start_mask", "graph_mask")

    def __init__(self, config: BartGraphSummConfig) -> None:
        super().__init__(config)
        self.model.encoder = Encoder(config, self.model.encoder.embed_tokens)
        self.post_init()
