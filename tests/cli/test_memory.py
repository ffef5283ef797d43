"""The commands on a simulated card that is too small."""

import json

import pytest
import torch
from simulated_card import CUDA

from bartgraphsumm.checkpoints.pretrained import load_pretrained

SEARCH = "--beam", 2, "--min-len", 2, "--max-len", 3, "--device", "cuda"


def run_in_less_memory(card, run):
    """The outcomes with room to spare, and with two thirds of the memory that the work took beside the weights."""
    with card:
        roomy = run()
        weights = 4 * 50264 * 64
        card.capacity = weights + (card.peak - weights) * 2 // 3
        return roomy, run()


def test_generate_halves_the_batch_and_writes_the_same(cli, card, graph_model, prepared):
    roomy, tight = run_in_less_memory(card, lambda: cli("generate", prepared, "--model", graph_model, *SEARCH))
    assert (tight.exit_code, tight.stdout) == (0, roomy.stdout)
    assert ("Memory ran out" in roomy.stderr, "Memory ran out" in tight.stderr) == (False, True)


def test_generate_names_the_example_that_does_not_fit(cli, card, graph_model, prepared):
    model = load_pretrained(str(graph_model)).to_model("the model")
    with card:
        model.to(CUDA)
        card.capacity = 2 * card.used + 1000
        outcome = cli("generate", prepared, "--model", graph_model, *SEARCH)
    assert outcome.exit_code == 1
    assert "alone does not fit in the GPU's memory" in outcome.stderr.splitlines()[-1]


def test_ablate_halves_the_batch_and_measures_the_same(cli, card, graph_model, prepared):
    arguments = "ablate", graph_model, "--data", prepared, "--limit", 2, *SEARCH, "--json"
    roomy, tight = run_in_less_memory(card, lambda: cli(*arguments))
    assert "Memory ran out" in tight.stderr
    roomy, tight = (json.loads(each.stdout, parse_float=lambda text: round(float(text), 3)) for each in (roomy, tight))
    assert tight == roomy


def test_weights_that_do_not_fit_get_one_line(cli, card, graph_model, prepared):
    card.capacity = 10**6
    with card:
        assert cli("generate", prepared, "--model", graph_model).is_refusal("not fit in the GPU's memory", "--device")
        assert cli("ablate", graph_model, "--data", prepared).is_refusal(f"{graph_model} does not fit")


@pytest.mark.parametrize("error", [torch.OutOfMemoryError, MemoryError])
def test_a_metric_that_runs_out_gets_one_line(cli, monkeypatch, sample, error):
    def run_out(*_, **__):
        raise error

    monkeypatch.setattr("bartgraphsumm.evaluation.evaluator.Evaluator.score", run_out)
    assert cli("evaluate", sample / "test.target", sample / "test.target").is_refusal("does not fit in")
