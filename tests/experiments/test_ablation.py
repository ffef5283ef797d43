import json
import math
import re
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import log_probability, program

from bartgraphsumm.checkpoints.stored import Checkpoint
from bartgraphsumm.experiments.ablation import _losses
from bartgraphsumm.experiments.graph_swaps import donors, under_each_condition
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.model.bart import Bart

SEARCH = "--beam", 2, "--min-len", 4, "--max-len", 8
TEXTS = [["The dam broke. Nobody died.", "Farmers ran."], ["The harbor froze."], ["A ship sank.", "It was old."]]
GRAPHS = ["<sub> dam <obj> farmers <pred> scared", "<sub> harbor <obj> in March <pred> froze", ""]


@pytest.fixture(scope="module")
def attentive(graph_model, tmp_path_factory):
    """A checkpoint whose weights are large enough for the graph to matter."""
    checkpoint = Checkpoint.load(graph_model)
    weights = {name: tensor * 15 if tensor.ndim > 1 else tensor for name, tensor in checkpoint.weights.items()}
    path = tmp_path_factory.mktemp("attentive") / "model.pt"
    replace(checkpoint, weights=weights).save(path)
    return path, Bart.from_weights(checkpoint.description.config, weights, "")


@pytest.mark.parametrize("global_tokens", ["sentences", "first"])
@pytest.mark.parametrize("graph_input", ["separate", "concatenated", "only"])
def test_a_swapped_input_is_what_the_recipe_makes_of_that_text_and_that_graph(vocabulary, graph_input, global_tokens):
    encoder = InputEncoder(Recipe(graph_input=graph_input, global_tokens=global_tokens), vocabulary)

    def plain(sources):
        return re.sub(r"\((\d+),\)", r"[\1]", repr(list(sources)))

    swapped = under_each_condition(list(map(encoder.encode, TEXTS, GRAPHS)), encoder)
    assert plain(swapped["none"]) == plain(encoder.encode(text, "") for text in TEXTS)
    assert plain(swapped["other"]) == plain(map(encoder.encode, TEXTS, [GRAPHS[each] for each in donors(3)]))


@given(st.integers(2, 200))
def test_each_graph_goes_to_one_other_cluster(count):
    assert sorted(donors(count)) == list(range(count))
    assert all(donor != place for place, donor in enumerate(donors(count)))


def test_the_true_graph_gives_the_models_own_loss_and_summaries(cli, attentive, prepared, sample):
    path, model = attentive
    arguments = "ablate", path, "--data", prepared, *SEARCH, "--references", sample / "test.target"
    result = json.loads(cli(*arguments, "--json").stdout)
    (found,) = result["models"]
    data = Prepared.load(prepared)
    examples = list(
        zip(data.sources("test", range(3)), map(data.fields("test")["target"].__getitem__, range(3)), strict=True)
    )
    bits = [-log_probability(model, source, ids) / (len(ids) - 1) / math.log(2) for source, ids in examples]
    assert found["clusters"]["true"]["loss"] == pytest.approx(bits, rel=1e-4)
    assert found["summaries"]["true"] == cli("generate", prepared, "--model", path, *SEARCH).stdout.splitlines()
    assert len({str(each["loss"]) for each in found["clusters"].values()}) == 3
    loss = result["measures"]["loss"]
    assert loss["true_minus_other"]["difference"] == pytest.approx(loss["true"]["mean"] - loss["other"]["mean"])
    assert f"{loss['true_minus_none']['difference']:.4f}" in cli(*arguments, "--loss-only").stdout


def test_a_clusters_loss_is_the_same_in_a_padded_batch(attentive, prepared):
    sources = Prepared.load(prepared).sources("test", range(3))
    examples = list(zip(sources, ([0, 9, 2], [0, 7, 8, 9, 10, 2], [0, 2]), strict=True))
    alone = [_losses(attentive[1], [example])[0] for example in examples]
    torch.testing.assert_close(_losses(attentive[1], examples), alone, rtol=1e-4, atol=1e-4)


def test_what_cannot_be_ablated_gets_one_line(cli, graph_model, tiny_bart, prepared):
    assert cli("ablate", graph_model).is_refusal("--data")
    assert cli("ablate", tiny_bart, "--data", prepared).is_refusal("reads no graph")
    assert cli("ablate", graph_model, "--data", prepared, "--limit", 1).is_refusal("--limit")


@pytest.mark.slow
def test_ablating_needs_neither_spacy_nor_fairseq(graph_model, prepared):
    code = "import sys; sys.modules.update(spacy=None, fairseq=None); from bartgraphsumm.cli import main; main()"
    assert "rouge1" in program("python", "-c", code, "ablate", graph_model, "--data", prepared, *SEARCH).stdout
