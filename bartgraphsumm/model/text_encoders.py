"""BERT and DeBERTa-v3 for reading many short texts, laid end to end so that no padding is computed.

They take the weights and settings that transformers publishes, and give its results.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.model.operations import fused_attention

Weights = Mapping[str, Tensor]
Projection = Callable[[Tensor], Tensor]
# From a linear layer to whichever form of it is fastest on the device.
Packer = Callable[[nn.Linear], Projection]

_DEBERTA_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
    "pooler_hidden_act": "gelu",
}


def is_deberta_v3(config: Mapping[str, Any]) -> bool:
    return (
        all(config.get(key) == value for key, value in _DEBERTA_V3.items())
        and config.get("pos_att_type") in (["p2c", "c2p"], ["c2p", "p2c"])
        and config.get("position_buckets", 0) > 0
        and not config.get("conv_kernel_size")
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
    )


class Bert:
    def __init__(self, config: Mapping[str, Any], weights: Weights, pack: Packer) -> None:
        self._words = weights["embeddings.word_embeddings.weight"]
        types = weights["embeddings.token_type_embeddings.weight"]
        # Most texts have only the first type, so that one is added here once.
        self._positions = weights["embeddings.position_embeddings.weight"] + types[0]
        self._type_changes = types - types[0]
        self._norm = _norm(config, weights, "embeddings.LayerNorm")
        self._layers = [
            _Layer(config, weights, f"encoder.layer.{number}", ("query", "key", "value"), pack)
            for number in range(config["num_hidden_layers"])
        ]

    def states(self, texts: Sequence[Sequence[int]], types: Sequence[Sequence[int]] = ()) -> Sequence[Tensor]:
        """The last layer's [tokens, width] for each text. For pairs, `types` says which half each token is in."""
        lengths = [len(text) for text in texts]
        positions = torch.cat([self._positions[:length] for length in lengths])
        states = _embed(self._words, texts) + positions
        if types:
            states += _embed(self._type_changes, types)
        states = self._norm(states)
        for layer in self._layers:
            states = layer(states, lengths)
        return states.split(lengths)


class DebertaClassifier:
    def __init__(self, config: Mapping[str, Any], weights: Weights, pack: Packer) -> None:
        self._words = weights["deberta.embeddings.word_embeddings.weight"]
        self._norm = _norm(config, weights, "deberta.embeddings.LayerNorm")
        table = _norm(config, weights, "deberta.encoder.LayerNorm")(weights["deberta.encoder.rel_embeddings.weight"])
        buckets = _buckets_of_distances(config).to(table.device)
        self._layers = [
            _RelativeLayer(config, weights, f"deberta.encoder.layer.{number}", pack, table, buckets)
            for number in range(config["num_hidden_layers"])
        ]
        self._pooler = _linear(weights, "pooler.dense")
        self._classifier = _linear(weights, "classifier")

    def logits(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """[texts, labels]."""
        lengths = [len(text) for text in texts]
        states = self._norm(_embed(self._words, texts))
        for layer in self._layers[:-1]:
            states = layer(states, lengths)
        openings = self._layers[-1](states, lengths, only_first=True)
        return self._classifier(functional.gelu(self._pooler(openings))).float()


class _Layer:
    def __init__(
        self, config: Mapping[str, Any], weights: Weights, name: str, projections: Sequence[str], pack: Packer
    ) -> None:
        self._heads: int = config["num_attention_heads"]
        self._qkv = pack(_linear(weights, *(f"{name}.attention.self.{each}" for each in projections)))
        self._out = pack(_linear(weights, f"{name}.attention.output.dense"))
        self._attention_norm = _norm(config, weights, f"{name}.attention.output.LayerNorm")
        self._widen = pack(_linear(weights, f"{name}.intermediate.dense"))
        self._narrow = pack(_linear(weights, f"{name}.output.dense"))
        self._final_norm = _norm(config, weights, f"{name}.output.LayerNorm")

    def __call__(self, states: Tensor, lengths: list[int], only_first: bool = False) -> Tensor:
        """[tokens, width] -> the same, or with `only_first` [texts, width]."""
        kept = slice(0, 1) if only_first else slice(None)
        attended = torch.cat([self._attend(*parts)[kept] for parts in self._project(states).split(lengths, dim=2)])
        if only_first:
            states = torch.cat([each[kept] for each in states.split(lengths)])
        states = self._attention_norm(self._out(attended).add_(states))
        return self._final_norm(self._narrow(functional.gelu(self._widen(states))).add_(states))

    def _project(self, states: Tensor) -> Tensor:
        """Queries, keys and values: [3, heads, tokens, head width]."""
        return self._qkv(states).unflatten(1, (3, self._heads, -1)).permute(1, 2, 0, 3)

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        attended = fused_attention(queries[None], keys[None], values[None])
        return attended[0].transpose(0, 1).flatten(1)


class _RelativeLayer(_Layer):
    """He et al. (2021): a query also meets a key made from the distance, and a key such a query."""

    def __init__(
        self, config: Mapping[str, Any], weights: Weights, name: str, pack: Packer, table: Tensor, buckets: Tensor
    ) -> None:
        super().__init__(config, weights, name, ("query_proj", "key_proj", "value_proj"), pack)
        queries, keys, _ = self._project(table)
        self._scale = (3 * queries.shape[-1]) ** -0.5
        # [heads, distances, head width], with distance 0 in the middle. Neither depends on the text.
        self._distance_queries = queries[:, buckets] * self._scale
        self._distance_keys = keys[:, buckets.flip(0)] * self._scale

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        from_queries = _by_distance(queries, self._distance_keys)
        from_keys = _by_distance(keys, self._distance_queries).transpose(1, 2)
        bias = from_queries + from_keys
        attended = fused_attention(queries[None], keys[None], values[None], bias[None], scale=self._scale)
        return attended[0].transpose(0, 1).flatten(1)


def _by_distance(vectors: Tensor, table: Tensor) -> Tensor:
    """[heads, length, length]: at (i, j), vector i times the row that lies j - i after the table's middle."""
    heads, length, _ = vectors.shape
    middle = table.shape[1] // 2
    products = vectors @ table[:, middle - length + 1 : middle + length].transpose(1, 2)
    # Each row's window starts one column further left than the last one's.
    width = 2 * length - 1
    return products.as_strided((heads, length, length), (length * width, width - 1, 1), length - 1)


def _buckets_of_distances(config: Mapping[str, Any]) -> Tensor:
    """The table's row for each distance, from the most negative. Far distances share rows."""
    count, longest = config["position_buckets"], config["max_position_embeddings"]
    reach = config["max_relative_positions"] if config.get("max_relative_positions", 0) > 0 else longest
    exact = count // 2
    distances = torch.arange(1 - longest, longest)
    sizes = distances.abs()
    far = torch.ceil(torch.log(sizes.clamp(min=exact) / exact) / math.log((reach - 1) / exact) * (exact - 1)) + exact
    signed = torch.where(sizes <= exact, sizes, far.long()) * distances.sign()
    return (signed + count).clamp(0, 2 * count - 1)


def _embed(table: Tensor, texts: Sequence[Sequence[int]]) -> Tensor:
    return table[torch.tensor([token for text in texts for token in text], device=table.device)]


def _linear(weights: Weights, *names: str) -> nn.Linear:
    """One layer whose output is that of the named ones, end to end."""
    joined = {part: torch.cat([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")}
    linear = nn.Linear(joined["weight"].shape[1], len(joined["weight"]), device="meta")
    linear.load_state_dict(joined, assign=True)
    return linear.requires_grad_(False)


def _norm(config: Mapping[str, Any], weights: Weights, name: str) -> Projection:
    weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return lambda states: functional.layer_norm(states, weight.shape, weight, bias, config["layer_norm_eps"])
