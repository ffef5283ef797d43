"""The shell scripts, and the papers' own run at full size."""

import json
import os
import re
import shlex

import pytest
from replicas import write_fairseq_bart, write_multi_news
from support import BIN, program

from bartgraphsumm.checkpoints.stored import Checkpoint


def environment(**settings):
    return os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | settings


def test_the_slurm_script_passes_its_cpus_on_and_keeps_the_papers_batch(root, tmp_path):
    (tmp_path / "scontrol").write_text("#!/bin/sh\necho node1; echo node2\n")
    (tmp_path / "scontrol").chmod(0o755)
    job = {"NNODES": "2", "GPUS_ON_NODE": "4", "CPUS_PER_TASK": "16", "JOB_NODELIST": "node[1-2]", "JOB_ID": "7"}
    settings = environment(**{f"SLURM_{name}": value for name, value in job.items()})
    settings["PATH"] = f"{tmp_path}{os.pathsep}{settings['PATH']}"
    config = root / "configs/multi_news/paper.yaml"
    commands = program(root / "scripts/slurm.sh", config, "--dry-run", env=settings, cwd=tmp_path).stdout
    training = next(line for line in commands.splitlines() if "fairseq-train" in line)
    assert shlex.split(training)[:5] == ["srun", "--cpus-per-task=16", "torchrun", "--nnodes=2", "--nproc-per-node=4"]
    assert "--distributed-world-size 8 --update-freq 2" in training
    assert "--device cuda:3" in commands


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["lines", "parquet"])
def test_the_shell_scripts_run_from_text_to_scores(root, sample, tiny_bart, tmp_path, layout):
    import pyarrow.parquet

    data = sample
    for split in ("train", "val", "test") if layout == "parquet" else ():
        columns = [(sample / f"{split}.{side}").read_text().splitlines() for side in ("source", "target")]
        data = tmp_path / "hub"
        data.mkdir(exist_ok=True)
        pyarrow.parquet.write_table(
            pyarrow.table(columns, ["document", "summary"]), data / f"{split}-00000-of-00001.parquet"
        )
    settings = environment(ARCH="bart_tiny_long_graph", START=str(tiny_bart), PRECISION="--cpu")
    program(root / "scripts/preprocess.sh", data, tmp_path, env=settings)
    program(root / "scripts/train.sh", tmp_path, "--max-epoch", 1, "--update-freq", 2, env=settings)
    program(root / "scripts/generate.sh", tmp_path, "--max-len-b", 60, env=settings)
    assert "3 examples" in program(root / "scripts/score.sh", tmp_path, env=settings).stdout


@pytest.fixture(scope="module")
def downloads(root, sample, tmp_path_factory):
    """bart-large-cnn in the layout of fairseq's bart.large, and news, real where it is there, in Multi-News's."""
    from transformers import AutoModelForSeq2SeqLM

    folder = tmp_path_factory.mktemp("downloads")
    start = write_fairseq_bart(AutoModelForSeq2SeqLM.from_pretrained("facebook/bart-large-cnn"), folder / "bart.large")
    real = root.parent / "shared/data/multi_news"
    # So few fill no whole update, so each update is an epoch, on the same clusters.
    counts = {"train": 3, "val": 1, "test": 3}
    yield start / "model.pt", write_multi_news(real if real.is_dir() else sample, folder / "multi_news", counts)
    (start / "model.pt").unlink()


@pytest.fixture
def work(tmp_path):
    """Its checkpoints take 7 GB and more."""
    yield tmp_path
    for path in list(tmp_path.rglob("*.pt")):
        path.unlink()


def assert_is_the_papers_model_after_three_updates(checkpoint, log):
    weights = Checkpoint.load(checkpoint).weights
    assert sum({tensor.data_ptr(): tensor.numel() for tensor in weights.values()}.values()) == 462_966_784
    assert "large model on the CPU" in log
    assert "decays over the run's 3 updates" in log
    losses = [float(loss) for loss in re.findall(r"train_inner.* nll_loss=([^,]+),", log)]
    assert len(losses) == 3
    # Random weights would give 15.6 bits a token.
    assert losses[-1] < losses[0] < 10


@pytest.mark.slow
def test_the_papers_config_runs_at_full_size_from_the_published_layouts(root, downloads, work):
    start, data = downloads
    config = root / "configs/multi_news/main.yaml"
    brief = "train.max_update=3", "train.warmup_updates=0", "train.log_interval=1", "train.save_interval=9", "workers=1"
    places = "--data", data, f"model.start={start}"
    program(
        "bartgraphsumm",
        "run",
        config,
        "--row",
        "graph-500",
        *places,
        *brief,
        cwd=work,
        env=environment(CUDA_VISIBLE_DEVICES=""),
    )
    run = work / "runs/multi_news-main/graph-500"
    log = (run / "run.log").read_text()
    assert "--update-freq 16" in log
    assert_is_the_papers_model_after_three_updates(run / "checkpoints/checkpoint_best.pt", log)
    scores = json.loads((run / "test.scores.json").read_text())
    assert scores["count"] == 3
    assert scores["rouge1"]["f1"] > 10
    assert "<svg" in (run / "loss.svg").read_text()


@pytest.mark.slow
def test_the_shell_scripts_run_at_full_size_from_the_published_layouts(root, downloads, work):
    start, data = downloads
    settings = environment(START=str(start), CUDA_VISIBLE_DEVICES="")
    recipe = "--max-source-tokens", 500, "--lowercase", "--no-clean", "--share", "strict"
    program(root / "scripts/preprocess.sh", data, work, *recipe, env=settings)
    brief = (
        "--max-update",
        3,
        "--warmup-updates",
        0,
        "--log-interval",
        1,
        "--log-format",
        "simple",
        "--save-interval",
        9,
    )
    log = program(root / "scripts/train.sh", work, *brief, env=settings).stdout
    assert_is_the_papers_model_after_three_updates(work / "checkpoints/checkpoint_best.pt", log)
    program(root / "scripts/generate.sh", work, env=settings)
    scores = json.loads(program(root / "scripts/score.sh", work, "--json", env=settings).stdout)
    assert scores["count"] == 3
    assert scores["rouge1"]["f1"] > 10
