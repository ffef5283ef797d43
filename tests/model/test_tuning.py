from copy import deepcopy

import pytest
import torch
from support import random_source, small_model
from torch.testing import assert_close

from bartgraphsumm.model.bart import TIED_WEIGHTS, Bart
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.model.lora import merged
from bartgraphsumm.model.noise import Noise
from bartgraphsumm.model.tokens import BOS, EOS, Source, Tokens
from bartgraphsumm.model.tuning import Tuning, narrow_frozen, trained_count, tune
from bartgraphsumm.runtime.errors import InputError

TARGET = torch.tensor([[EOS, BOS, 7, 8]])


def with_gradients(model):
    model([random_source(30, 0)], TARGET).sum().backward()
    return [name for name, each in model.named_parameters() if each.grad is not None]


def tuned(model, **settings):
    tune(model, Tuning(**settings))
    return model


def test_bitfit_trains_the_papers_share_and_leaves_no_other_gradients():
    large = Bart.without_weights(ARCHITECTURES["led_large"])
    total = trained_count(large)
    assert trained_count(tuned(large, bitfit=True)) / total == pytest.approx(0.0009, abs=0.0001)
    model = tuned(small_model(), bitfit=True)
    assert with_gradients(model) == [name for name, _ in model.named_parameters() if name.endswith("bias")]


@pytest.mark.parametrize("global_every", [1, 30])
@pytest.mark.parametrize("scope", ["window", "full"])
def test_lora_starts_as_its_base_and_merges_into_a_plain_model(scope, global_every):
    tokens = Tokens(range(4, 34), range(0, 30, global_every))
    sources, plain = [Source(tokens, tokens)], small_model(scope=scope, spread=0.1)
    model = tuned(deepcopy(plain), lora_rank=3, lora_alpha=6, lora_targets=["all"])
    assert_close(model(sources, TARGET), plain(sources, TARGET))
    assert with_gradients(model) == [name for name, _ in model.named_parameters() if "lora_" in name]
    for name, parameter in model.named_parameters():
        if name.endswith("lora_B"):
            torch.nn.init.normal_(parameter, std=0.1)
    assert not torch.allclose(model(sources, TARGET), plain(sources, TARGET), atol=0.1)
    plain.load_state_dict(merged(model.state_dict(), 2.0))
    assert_close(model(sources, TARGET), plain(sources, TARGET), atol=1e-4, rtol=0)


def test_lora_goes_only_to_its_targets_in_the_layers_that_are_free():
    model = tuned(small_model(), lora_rank=2, lora_targets=["encoder_attn.out_proj", "fc1"], freeze_layers=3)
    layers = {name.rpartition(".")[0] for name in with_gradients(model)}
    assert layers == {"decoder.layers.1.encoder_attn.out_proj", "decoder.layers.1.fc1"}


@pytest.mark.parametrize(("count", "skipped"), [(0, 0), (1, 1), ("encoder", 2), (3, 3)])
@pytest.mark.parametrize("method", [{}, {"bitfit": True}, {"lora_rank": 2}])
def test_frozen_lower_layers_are_not_run_backward(method, count, skipped):
    model, in_graph = tuned(small_model("long"), freeze_layers=count, **method), []
    for layer in (*model.encoder.layers, *model.decoder.layers):
        layer.register_forward_hook(lambda _, inputs, output: in_graph.append(output.requires_grad))
    assert with_gradients(model)
    assert in_graph == [False] * skipped + [True] * (4 - skipped)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_frozen_weights_give_the_float32_results_of_their_values(dtype):
    narrow = tuned(small_model(spread=0.1), lora_rank=2, bitfit=True)
    narrow_frozen(narrow, dtype)
    assert (
        narrow.encoder.embed_tokens.weight.dtype == narrow.decoder.layers[0].fc1.weight.dtype == getattr(torch, dtype)
    )
    wide = deepcopy(narrow).float()
    assert with_gradients(narrow) == with_gradients(wide)
    assert_close(*([each.grad for each in model.parameters()] for model in (narrow, wide)), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lora_rank": 2, "lora_targets": ["query"]}, "'query'"),
        ({"lora_alpha": 4}, "no effect"),
        ({"freeze_layers": 4}, "none of the model's 4 layers"),
        ({"freeze_layers": "decoder"}, "unless it is encoder"),
    ],
)
def test_an_impossible_tuning_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        tuned(small_model(), **settings)


def test_noisytune_is_seeded_and_scales_with_each_matrix():
    weights = small_model().state_dict()
    weights["encoder.layers.0.fc1.weight"] *= 50
    noisy = Noise(0.2, 1).added_to(weights)
    assert_close(noisy, Noise(0.2, 1).added_to(weights), atol=0, rtol=0)
    assert not torch.equal(noisy[TIED_WEIGHTS[0]], Noise(0.2, 2).added_to(weights)[TIED_WEIGHTS[0]])
    assert torch.equal(noisy[TIED_WEIGHTS[0]], noisy[TIED_WEIGHTS[2]])
    for name, tensor in weights.items():
        largest = (noisy[name] - tensor).abs().max().item()
        assert largest == pytest.approx(0.1 * tensor.std().item() if tensor.ndim > 1 else 0, rel=0.01)
