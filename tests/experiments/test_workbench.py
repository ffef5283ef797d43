"""The examples of docs/workbench.md, run as they stand there."""

import json
import re
import shlex
from pathlib import Path

import pytest
from support import program

from bartgraphsumm import InputError, baseline_summary

PAGE = (Path(__file__).resolve().parents[2] / "docs/workbench.md").read_text(encoding="utf-8")


@pytest.fixture
def follow(root, tmp_path, monkeypatch):
    """In a folder like a clone with the page's files, run the commands of one section."""
    monkeypatch.chdir(tmp_path)
    for name in ("configs", "data"):
        Path(name).symlink_to(root / name)
    for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", PAGE, re.DOTALL):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)

    def run(title):
        section = PAGE.partition(f"## {title}\n")[2].partition("\n## ")[0]
        lines = re.findall(r"^    (bartgraphsumm .*)", section, re.MULTILINE)
        assert lines
        return [program(*shlex.split(line)).stdout for line in lines]

    return run


def count_scored_in(run):
    return json.loads(Path("runs", run, "test.scores.json").read_text())["count"]


@pytest.mark.slow
def test_a_variant_trains_decodes_and_is_scored_and_an_edit_trains_anew(cli, follow):
    _, summary = follow("A variant of our model")
    assert summary.strip()
    assert count_scored_in("gated") == 3
    assert cli("summarize", "data/articles", "--model", "runs/gated").is_refusal("gated", "--user-dir")
    code = Path("my_idea/__init__.py")
    code.write_text(code.read_text().replace("sigmoid", "tanh"))
    waiting = re.findall(r"^# (.*)", cli("run", "gated.yaml", "--dry-run").stdout, re.MULTILINE)
    assert waiting == ["train", "generate test", "evaluate test"]


@pytest.mark.slow
def test_another_model_of_fairseqs_trains_decodes_and_is_scored(cli, follow):
    follow("Any model of fairseq's")
    assert count_scored_in("little") == 3
    assert cli("summarize", "data/articles", "--model", "runs/little").is_refusal("fairseq-generate")
    assert cli("run", "little.yaml", "--dry-run", "train.lora_rank=2").is_refusal("train.lora_rank has no effect")
    assert cli("run", "little.yaml", "--dry-run", "model.arch=litle").is_refusal("'litle'", "user_dir")
    unread = cli("run", "little.yaml", "--dry-run", "--out", "other", "recipe.graph_input=separate").stdout
    assert re.findall(r"^# (annotate|prepare)", unread, re.MULTILINE) == ["prepare"]


@pytest.mark.slow
def test_seeds_are_gathered_and_ablated(follow):
    _, table = follow("Seeds and significance")
    assert re.search(r"^graph \(test\) & 3 & ", table, re.MULTILINE)
    assert "3 clusters and 3 seed(s)" in follow("What a model takes from its graph")[0]


@pytest.mark.slow
def test_a_notebook_runs_a_config_and_cites_a_baseline_and_the_model_is_exported(follow, monkeypatch, tmp_path):
    first, *cited = program("python", "notebook.py").stdout.splitlines()
    assert float(first.split()[0]) == json.loads(Path("runs/trial/test.scores.json").read_text())["rouge1"]["f1"]
    assert "--lr 0.001" in Path("runs/trial/run.log").read_text()
    assert {line.split()[0] for line in cited} == {"supported"}
    follow("For a colleague with only transformers")
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    assert program("python", "colleague.py").stdout.strip()


def test_a_baseline_from_python_is_that_of_the_command(cli, articles):
    texts = [path.read_text() for path in articles]
    printed = cli("summarize", *articles, "--method", "lead", "--words", 40).stdout
    assert baseline_summary(texts, "lead", words=40).text == printed.strip()
    with pytest.raises(InputError, match="lexrank"):
        baseline_summary(texts, "model")
