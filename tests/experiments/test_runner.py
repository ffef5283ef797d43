import json
import os
import re
import shutil
import signal
import subprocess
import time

import pytest
import torch
from support import BIN, program
from torch.testing import assert_close

from bartgraphsumm.checkpoints.stored import Checkpoint
from bartgraphsumm.decoding.precision import NumberTypes
from bartgraphsumm.experiments.loss_curve import losses_in
from bartgraphsumm.model import kernels
from bartgraphsumm.runtime.locks import take_lock

SMALL_CARD = """
import torch
from bartgraphsumm.plugin.model import LongBart

def forward(*arguments, **options):
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")

LongBart.forward = forward
"""


@pytest.fixture(scope="module")
def smoke(root, sample, tmp_path_factory):
    out = tmp_path_factory.mktemp("smoke") / "a run"
    arguments = "run", root / "configs/smoke.yaml", "--data", sample, "train.save_interval_updates=2"
    return arguments, out, program("bartgraphsumm", *arguments, "--out", out).stderr


def waiting(cli, *arguments):
    return [line[2:] for line in cli(*arguments, "--dry-run").stdout.splitlines() if line.startswith("# ")]


def test_a_run_prints_its_commands_and_fills_its_folder(cli, smoke):
    _, out, log = smoke
    assert "$ fairseq-train" in log
    assert "$ fairseq-generate" in log
    assert (
        len((out / "test.hypo").read_text().splitlines())
        == json.loads((out / "test.scores.json").read_text())["count"]
        == 3
    )
    assert json.loads((out / "run.json").read_text())["versions"]["fairseq"] == "0.12.2"
    assert (out / "checkpoints/checkpoint_best.pt").is_file()
    assert waiting(cli, "run", out / "config.yaml") == []


def test_the_folder_keeps_a_log_and_a_plot_of_the_loss(smoke):
    log = (smoke[1] / "run.log").read_text()
    assert all(words in log for words in ("== annotate train", "$ fairseq-train", "done training"))
    losses = losses_in(log)
    assert list(losses["validation"]) == [2, 3, 4, 6]
    assert losses["validation"][6] == float(re.findall(r"valid on 'valid' subset . loss ([0-9.]+)", log)[-1])
    assert "validation" in (smoke[1] / "loss.svg").read_text()


@pytest.fixture
def finished(smoke, tmp_path):
    """A copy of the finished run, and the arguments that go on with it."""
    out = shutil.copytree(smoke[1], tmp_path / "exp", symlinks=True)
    return (*smoke[0], "--out", out), out


def test_a_run_never_replaces_its_config_or_a_file_of_the_users(cli, finished):
    arguments, out = finished
    own = (out / "config.yaml").read_text() + "# My notes.\n"
    (out / "config.yaml").write_text(own)
    (out / "loss.svg").write_text("<svg>mine</svg>")
    (out / "test.hypo").chmod(0o600)
    assert cli("run", out / "config.yaml", "--out", out, "evaluate.metrics=[rouge1]").exit_code == 0
    assert cli(*arguments).exit_code == 0
    assert ((out / "config.yaml").read_text(), (out / "loss.svg").read_text()) == (own, "<svg>mine</svg>")
    assert "rougeSU4" in (out / "config.resolved.yaml").read_text()
    assert (out / "test.hypo").stat().st_mode & 0o777 == 0o600
    (out / "test.hypo").write_text("My corrections.\n")
    assert cli(*arguments).is_refusal("test.hypo is in the way")


def test_a_folder_of_the_first_release_is_still_the_runs_own(cli, finished):
    arguments, out = finished
    record = json.loads((out / "run.json").read_text())
    del record["digests"]
    (out / "run.json").write_text(json.dumps(record))
    assert cli(*arguments, "generate.splits=[]").exit_code == 0
    assert sorted(path.name for path in out.glob("[!.]*")) == [
        *("checkpoints", "config.yaml", "loss.svg", "run.json", "run.log", "stages")
    ]


@pytest.mark.slow
def test_fairseq_generate_on_two_devices_writes_what_the_fast_engine_does(cli, finished):
    arguments, out = finished
    same = "generate.lenpen=1.5", "generate.batch_size=1"
    assert cli(*arguments, *same, "generate.devices=[cpu,cpu]").exit_code == 0
    logs = out.glob("stages/generate-*/shard-*-of-2/*/generate-test.txt")
    assert sorted(log.read_text().count("\nD-") for log in logs) == [1, 2]
    sharded = (out / "test.hypo").read_text()
    assert cli(*arguments, *same, "generate.engine=fast").exit_code == 0
    assert sharded == (out / "test.hypo").read_text()


def test_a_change_redoes_only_the_stages_that_it_affects(cli, smoke, sample, tmp_path):
    arguments = *smoke[0], "--out", smoke[1]
    assert waiting(cli, *arguments) == []
    assert waiting(cli, *arguments, "generate.beam=3") == ["generate test", "evaluate test"]
    assert waiting(cli, *arguments, "train.lr=0.1") == ["train", "generate test", "evaluate test"]
    assert waiting(cli, *arguments, "recipe.graph.threshold=0.9")[:4] == [
        "graph train",
        "graph valid",
        "graph test",
        "prepare",
    ]
    data = shutil.copytree(sample, tmp_path / "moved")
    assert waiting(cli, *arguments, "--data", data) == []
    (data / "test.source").write_text((data / "test.source").read_text().replace("storm", "gale"))
    assert "train" not in (changed := waiting(cli, *arguments, "--data", data))
    assert "annotate test" in changed


def test_a_run_decodes_in_float32_unless_told_and_records_the_real_type(cli, finished, monkeypatch):
    def recorded():
        stages = json.loads((out / "run.json").read_text())["stages"].values()
        return [stage["number_type"] for stage in stages if stage["stage"] == "generate test"]

    arguments, out = finished
    assert recorded() == ["float32"]
    auto = *arguments, "generate={engine: fast, dtype: auto, devices: [cpu]}"
    assert cli(*auto).exit_code == 0
    assert recorded() == [str(NumberTypes.of("auto", torch.device("cpu")))]
    assert waiting(cli, *auto) == []
    has_bfloat16 = kernels.has_bfloat16_instructions()
    monkeypatch.setattr(kernels, "has_bfloat16_instructions", lambda: not has_bfloat16)
    assert waiting(cli, *auto) == ["generate test", "evaluate test"]
    assert waiting(cli, *arguments) == []


def test_a_run_that_runs_out_of_memory_fails_and_is_not_cached(cli, finished, tmp_path):
    arguments, out = finished
    (tmp_path / "small_card").mkdir()
    (tmp_path / "small_card/__init__.py").write_text(SMALL_CARD)
    scores = (out / "test.scores.json").read_text()
    arguments = *arguments, f"model.user_dir={tmp_path}/small_card"
    outcome = cli(*arguments)
    assert outcome.exit_code == 1
    assert re.match(
        "error: The stage `train` failed: .*out of memory.*train.batch_size", outcome.stderr.splitlines()[-1]
    )
    assert (out / "test.scores.json").read_text() == scores
    assert len(list(out.glob("stages/train-*"))) == 2
    assert len(list(out.glob("stages/train-*/done.json"))) == 1


def test_two_runs_cannot_write_one_folder(cli, smoke):
    with (smoke[1] / ".lock").open("w") as lock:
        take_lock(lock, "")
        assert cli(*smoke[0], "--out", smoke[1]).is_refusal("Another process")


def test_finished_runs_gather_into_a_table_and_a_plot(cli, smoke, tmp_path):
    assert cli(*smoke[0], "--out", smoke[1], "paper.rouge1=49.03").exit_code == 0
    table = cli("gather", smoke[1].parent, "--plot", tmp_path / "plot.svg", "--format", "markdown").stdout
    ours = json.loads((smoke[1] / "test.scores.json").read_text())["rouge1"]["f1"]
    assert f"| {ours:.2f}" in table
    assert "| 49.03 |" in table
    assert "<svg" in (tmp_path / "plot.svg").read_text()


def test_ablating_a_run_takes_its_own_data_and_search(cli, smoke):
    result = json.loads(cli("ablate", smoke[1], "--json").stdout)
    assert result["models"][0]["summaries"]["true"] == (smoke[1] / "test.hypo").read_text().splitlines()
    scores = json.loads((smoke[1] / "test.scores.json").read_text())
    assert result["measures"]["rouge1"]["true"]["mean"] == pytest.approx(scores["rouge1"]["f1"])


@pytest.mark.slow
def test_seeds_run_gather_and_ablate(cli, finished):
    arguments, out = finished
    assert cli(*arguments, "seeds=[1,2]", "baselines.lead.method=lead").exit_code == 0
    table = cli("gather", out / "seed-1", out / "seed-2", "--against", "lead", "--format", "json").stdout
    ours, lead = json.loads(table)["rows"]
    assert (ours["seeds"], lead["name"]) == ([1, 2], "lead (test)")
    assert ours["metrics"]["rouge1"]["against"]["difference"] < 0
    assert "2 seed(s)" in cli("ablate", out, "--loss-only").stdout


@pytest.mark.slow
def test_a_run_killed_in_every_stage_ends_as_an_unbroken_one(smoke, tmp_path):
    command = [BIN / "bartgraphsumm", *smoke[0], "--out", tmp_path]
    for stage in (
        "corpus valid",
        "annotate train",
        "graph train",
        "prepare",
        "train",
        "generate test",
        "evaluate test",
    ):
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
            assert f"== {stage}\n" in process.stderr
            if stage == "train":
                assert any("Saved checkpoint" in line for line in process.stderr)
            time.sleep(1.5 * stage.startswith(("annotate", "generate")))
            os.killpg(process.pid, signal.SIGKILL)
    program(*command)
    for name in ("test.hypo", "test.scores.json"):
        assert (tmp_path / name).read_bytes() == (smoke[1] / name).read_bytes()
    weights = (Checkpoint.load(out / "checkpoints/checkpoint_last.pt").weights for out in (tmp_path, smoke[1]))
    assert_close(*weights, atol=0, rtol=0)


TINY = "train.max_epoch=1 train.processes=1 train.precision=float32 workers=1 generate.min_len=3 generate.max_len=12"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "row", "arch", "settings"),
    [
        ("multi_news/input_length", "bart-500", "bart_tiny", ""),
        ("multi_news/graph_input", "graph-only", "bart_tiny_long", "generate.devices=[cpu,cpu]"),
        ("multi_news/graph_input", "concatenated", "bart_tiny_long", "train.processes=2"),
        ("multi_news/oracle", "oracle-50", "bart_tiny_long_graph", ""),
        ("multi_news/duc2004", "bart-long", "bart_tiny_long", "test_data={duc}"),
        ("multi_news/denoised", None, "bart_tiny_long_graph", "model.start={denoising}"),
        ("screenplay/main", "noisytune", "led_tiny", "data={scripts} evaluate.metrics=[rouge,novel1]"),
        ("screenplay/inputs", "dialogue-16384", "led_tiny", "data={scripts} generate.splits=[test]"),
    ],
)
def test_each_kind_of_experiment_runs_at_tiny_size(
    root, sample, ferry, tiny_bart, duc, tmp_path_factory, config, row, arch, settings
):
    folder = tmp_path_factory.mktemp("kind")
    for split in ("train", "val", "test"):
        (folder / split).mkdir()
        for name in "abc":
            shutil.copy(ferry, folder / split / f"{name}.fountain")
            (folder / split / f"{name}.summary.txt").write_text("Maud takes Teo across the river.")
    denoising = folder / "denoising.yaml"
    tiny = {"model": {"arch": arch, "start": str(tiny_bart)}, "train": {"processes": 1, "precision": "float32"}}
    denoising.write_text(json.dumps({"extends": str(root / "configs/multi_news/denoising.yaml"), **tiny}))
    overrides = f"{TINY} data={sample} model.arch={arch} model.start={tiny_bart} cache={folder.parent}/kinds {settings}"
    overrides = overrides.format(duc=duc, scripts=folder, denoising=denoising).split()
    program(
        "bartgraphsumm",
        "run",
        root / f"configs/{config}.yaml",
        "--out",
        folder / "out",
        *(["--row", row] if row else []),
        *overrides,
    )
    scores = json.loads((folder / "out" / (row or "") / "test.scores.json").read_text())
    assert scores["count"] == (2 if "duc" in config else 3)
