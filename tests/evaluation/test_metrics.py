import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from bartgraphsumm.evaluation import Evaluator, Scores, significance
from bartgraphsumm.evaluation.metrics.abstractiveness import abstractiveness
from bartgraphsumm.selection.baselines import METHODS, extract
from bartgraphsumm.text.overlap import fragments

LETTERS = st.text("abc", max_size=25)


@given(LETTERS, LETTERS)
def test_fragments_are_the_greedy_longest_matches(summary, source):
    expected, start = [], 0
    while start < len(summary):
        length = max(size for size in range(len(summary) - start + 1) if summary[start : start + size] in source)
        expected += [(start, source.index(summary[start : start + length]), length)] if length else []
        start += length or 1
    assert list(fragments(summary, source)) == expected


def test_abstractiveness_of_a_worked_example():
    assert abstractiveness("a b c d x e", "e A b c d") == pytest.approx(
        {
            "density": 17 / 6,
            "coverage": 500 / 6,
            "lcs": 400 / 6,
            "overlap4": 100 / 3,
            "novel1": 100 / 6,
            "novel2": 40,
            "length": 6,
        }
    )


def test_bertscore_equals_a_direct_computation(caplog):
    from transformers import AutoModel, AutoTokenizer

    name, texts = "FacebookAI/roberta-base", ("Rain closed the bridge.", "Floods shut the old crossing on Monday.")
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    states = [
        model(**tokenizer(" " + text, return_tensors="pt"), output_hidden_states=True).hidden_states[10][0]
        for text in texts
    ]
    cosines = torch.cosine_similarity(states[0][:, None], states[1][None], dim=-1)
    precision, recall = cosines[1:-1].amax(1).mean().item(), cosines[:, 1:-1].amax(0).mean().item()

    inputs = [texts[0], "", "word " * 600], [texts[1], "a", "b"]
    score, empty, _ = Evaluator(metrics="bertscore", bertscore_model=name).score(*inputs).examples["bertscore"]
    assert (score.precision, score.recall, empty.f1) == pytest.approx((100 * precision, 100 * recall, 0), abs=1e-3)
    assert "cut 1 of 6" in caplog.text
    rescaled = Evaluator(metrics="bertscore", bertscore_model=name, rescale=True).score([texts[0]], [texts[1]])
    assert 0 < rescaled.headline("bertscore") < score.f1 - 20


def test_summac_ranks_a_faithful_summary_above_its_corruptions():
    source = "Nora Fenwick guided two boats into the harbor. The repairs will cost $600,000. Luis Arden lost his radio."
    faithful = "Nora Fenwick led two boats to the harbor."
    summaries = [
        faithful,
        *(faithful.replace(*swap) for swap in (("Nora Fenwick", "Ida Renwick"), ("two", "nine"), ("led", "never led"))),
    ]
    for closest in (None, 1):
        best, *others = (
            Evaluator(metrics="summac", closest=closest).score(summaries, summaries, [source] * 4).values("summac")
        )
        assert -1 <= min(others) <= max(others) < best - 0.5 < 0.5


def test_significance_agrees_with_a_paired_t_test():
    import numpy as np
    from scipy.stats import ttest_rel

    generator = np.random.default_rng(0)
    base = generator.normal(40, 10, 300)
    for gain in (0, 0.2, 1):
        other = base + generator.normal(gain, 2, 300)
        p = significance(Scores("", {"m": tuple(other)}), Scores("", {"m": tuple(base)}))["m"]
        assert p == pytest.approx(ttest_rel(other, base).pvalue, abs=0.04)
    assert significance(*[Scores("", {"m": tuple(base)})] * 2) == {"m": 1}


@pytest.mark.parametrize("method", METHODS)
def test_a_baseline_copies_within_its_budget(articles, method):
    documents = [path.read_text() for path in articles]
    words = extract(documents, method, 40).split()
    assert 30 < len(words) <= 40
    assert set(words) <= set(" ".join(documents).split())
    assert (extract([], method), extract(["Hi."], method)) == ("", "Hi.")


@pytest.mark.parametrize("method", ["lexrank", "textrank", "mmr"])
def test_a_ranker_picks_the_sentence_that_the_others_echo(method):
    central = "The flood destroyed the bridge and school."
    others = [
        "My aunt grows very fine red tulips.",
        "A flood came down from the hills.",
        "Cars once crossed that bridge each day.",
    ]
    assert extract([*others, central, "Pupils miss their old school very much."], method, 7) == central
