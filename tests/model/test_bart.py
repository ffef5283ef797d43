import pytest
import torch
from support import random_source, small_model
from torch.nn.functional import cross_entropy
from torch.testing import assert_close

from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.config import ARCHITECTURES, adjust
from bartgraphsumm.model.tokens import BOS, EOS, Source, Tokens
from bartgraphsumm.runtime.errors import InputError

TARGET = torch.tensor([[EOS, BOS, 7, 8]])


@pytest.mark.parametrize(
    ("name", "count"),
    [("baseline", 406_290_432), ("long", 447_221_760), ("long_graph", 462_966_784), ("long_graph_linear", 462_966_784)],
)
def test_large_presets_have_the_papers_parameter_counts(name, count):
    assert sum(each.numel() for each in Bart.without_weights(ARCHITECTURES[f"bart_large_{name}"]).parameters()) == count


@pytest.mark.parametrize("scope", ["window", "full", "document"])
def test_logits_do_not_depend_on_the_batch(scope):
    model, sources = small_model(scope=scope).double(), [random_source(n, seed) for seed, n in enumerate((3, 50, 21))]
    assert_close(model(sources, TARGET.expand(3, -1)), torch.cat([model([source], TARGET) for source in sources]))


@pytest.mark.parametrize(
    "change", [{"window": 16}, {"dilation": 2}, {"graph_join_layer": 2}, {"layer_windows": [8, 4]}]
)
def test_each_attention_setting_has_an_effect(change):
    sources = [random_source(60, 0)]
    assert not torch.allclose(small_model()(sources, TARGET), small_model(**change)(sources, TARGET), atol=1e-3)


def test_a_window_that_would_be_ignored_is_refused():
    with pytest.raises(InputError, match="no effect"):
        adjust(ARCHITECTURES["bart_base_baseline"], {"window": 64})


def test_document_scope_encodes_each_document_as_if_alone():
    model, first, second = small_model("long", scope="document"), Tokens([0, 5, 6, 2]), Tokens([0, 9, 2])
    assert_close(model.encoder([Source(first + second)]).states[4:], model.encoder([Source(second)]).states)


def test_an_input_past_the_positions_is_refused_with_the_limit():
    with pytest.raises(InputError, match="32 positions"):
        small_model(max_source_positions=32)([random_source(40, 0)], TARGET)


def test_activation_checkpointing_gives_the_same_gradients():
    def gradients(recomputes):
        model = small_model().train()
        model.encoder.checkpoint_activations = model.decoder.checkpoint_activations = recomputes
        model([random_source(40, 0)], TARGET).sum().backward()
        return [each.grad for each in model.parameters()]

    assert_close(gradients(True), gradients(False))


def test_a_graph_model_learns_what_only_the_graph_says():
    def batch(has_graph):
        answers = torch.randint(10, 20, (24,))
        graphs = [[EOS, 4, answer, EOS] if has_graph else [EOS] for answer in answers.tolist()]
        return [Source(Tokens([BOS, 30, 31, EOS], [3]), Tokens(ids, [0])) for ids in graphs], answers

    model, start = small_model(spread=0.02, dropout=0.0, attention_dropout=0.0), torch.full((24, 1), EOS)
    optimizer = torch.optim.Adam(model.parameters(), 2e-3)
    for _ in range(70):
        sources, answers = batch(True)
        cross_entropy(model(sources, start)[:, 0], answers).backward()
        optimizer.step()
        optimizer.zero_grad()

    def accuracy(sources, answers):
        return (model(sources, start)[:, 0].argmax(-1) == answers).float().mean()

    assert accuracy(*batch(True)) == 1
    assert accuracy(*batch(False)) < 0.35
