import json
import statistics

import numpy as np
import pytest

from bartgraphsumm.evaluation import Score, Scores, significance
from bartgraphsumm.evaluation.bootstrap import Estimate
from bartgraphsumm.evaluation.comparison import example_records
from bartgraphsumm.experiments.loading import load_experiments

CLUSTERS = np.random.default_rng(0).normal(45, 8, 60)


def scores_of(values):
    return Scores("rouge", {"rouge1": tuple(Score(value, value, value) for value in values)})


def leave_run(folder, seed, values, **record):
    """The files that a run with these values of ROUGE-1 leaves."""
    folder.mkdir(parents=True, exist_ok=True)
    scores = scores_of(values)
    (folder / "test.scores.json").write_text(json.dumps(scores.to_json()))
    (folder / "test.examples.jsonl").write_text("\n".join(map(json.dumps, example_records({"": scores}))))
    record |= {"format": 1, "seed": seed, "paper": {}, "files": ["test.scores.json"]}
    (folder / "run.json").write_text(json.dumps(record))


@pytest.fixture
def sweep(tmp_path):
    """One row is a point better with every seed. Another is as good on average, but only through one lucky seed."""
    for row, shifts in {"plain": (0, 0.1, -0.1), "steady": (1, 1.1, 0.9), "lucky": (0, 0.1, 2.9)}.items():
        for seed, shift in enumerate(shifts, 1):
            leave_run(tmp_path / row / f"seed-{seed}", seed, CLUSTERS + shift)
    return tmp_path


def test_each_row_runs_with_each_seed_and_the_command_line_picks_one(tmp_path):
    config = tmp_path / "own.yaml"
    config.write_text("seeds: [4, 7]\nout: o\nrows: {a: {}, b: {seeds: [5]}}")
    runs = load_experiments(config)
    assert [(run.out, run.seed) for run in runs] == [("o/a/seed-4", 4), ("o/a/seed-7", 7), ("o/b/seed-5", 5)]
    assert {run.cache for run in runs} == {"o/stages"}
    assert [run.out for run in load_experiments(config, ["seed=7"], rows=["a"])] == ["o/a/seed-7"]


def test_seeds_share_the_data_and_train_apart(cli, root):
    lines = cli("run", root / "configs/smoke.yaml", "--dry-run", "seeds=[1,2,3]").stdout.splitlines()
    assert (lines.count("# prepare"), lines.count("# train")) == (1, 3)
    assert cli("run", root / "configs/smoke.yaml", "--dry-run", "seeds=[1,1]").is_refusal("twice")


def test_a_row_has_its_mean_and_spread_and_one_lucky_seed_is_not_significant(cli, sweep):
    rows = json.loads(cli("gather", sweep, "--against", "plain", "--format", "json").stdout)["rows"]
    plain, steady, lucky = (
        {row["name"]: row for row in rows}[f"{name} (test)"]["metrics"]["rouge1"]
        for name in ("plain", "steady", "lucky")
    )
    assert plain["against"] is None
    assert lucky["mean"] == pytest.approx(CLUSTERS.mean() + 1)
    assert lucky["sd"] == pytest.approx(statistics.stdev([0, 0.1, 2.9]))
    assert steady["against"]["difference"] == pytest.approx(lucky["against"]["difference"]) == 1
    assert steady["against"]["p_value"] < 0.01 < 0.2 < lucky["against"]["p_value"]
    cli("gather", sweep, "--against", sweep / "plain", "-o", sweep / "table.tex")
    latex = (sweep / "table.tex").read_text()
    assert "run & seeds & rouge1 & sd & diff & p \\\\" in latex
    assert "& 0.10 & 1.00 $\\pm$0.00* & 0.001 \\\\" in latex


def test_with_one_seed_the_test_is_that_of_evaluate(cli, tmp_path):
    other = CLUSTERS + np.random.default_rng(1).normal(0.3, 2, len(CLUSTERS))
    leave_run(tmp_path / "a", 1, CLUSTERS)
    leave_run(tmp_path / "b", 2, other)
    rows = json.loads(cli("gather", tmp_path / "a", tmp_path / "b", "--against", "a", "--format", "json").stdout)[
        "rows"
    ]
    assert (
        rows[1]["metrics"]["rouge1"]["against"]["p_value"]
        == significance(scores_of(other), scores_of(CLUSTERS))["rouge1"]
    )


def test_equal_systems_seldom_differ_significantly_though_their_seeds_do():
    random = np.random.default_rng(2)

    def system():
        return Estimate.over_seeds({seed: CLUSTERS + random.normal(random.normal(0, 0.3), 3, 60) for seed in (1, 2, 3)})

    assert sum((system() - system()).p_value < 0.05 for _ in range(300)) / 300 < 0.08


def test_what_cannot_be_pooled_or_paired_is_named(cli, sweep):
    assert cli("gather", sweep, "--against", "plane").is_refusal("plain (test)")
    leave_run(sweep / "elsewhere", 1, CLUSTERS, references={"test": "other"})
    assert "elsewhere (test) is not tested" in cli("gather", sweep, "--against", "plain").stderr
    (sweep / "lucky/seed-2/test.examples.jsonl").write_text("{}")
    assert cli("gather", sweep).is_refusal("test.examples.jsonl is damaged")
    leave_run(sweep / "plain/seed-4", 4, CLUSTERS, settings="changed")
    assert cli("gather", sweep / "plain").is_refusal("seed-4", "other settings")
