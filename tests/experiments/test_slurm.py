"""What is asked of Slurm, and what `gather` makes of its answers. test_real_slurm.py has the jobs themselves."""

import json
import os
import re

import pytest
from support import H100, pretend_cards

from bartgraphsumm.experiments.loading import load_experiments
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.site import Site
from bartgraphsumm.experiments.slurm.submissions import Submission, Submitted
from bartgraphsumm.experiments.slurm_cluster import Partition, able_to_finish, find_partition, queue
from bartgraphsumm.model import kernels
from bartgraphsumm.model.cards import find_cards

PARTITIONS = """\
gpu*|64|gpu:a100:4(S:0-1),shard:a100:16(S:0-1)|2-00:00:00
gpu*|32|gpu:v100:2|2-00:00:00
cpu|128|(null)|infinite
debug|8|gpu:8|30:00
"""


@pytest.fixture
def answers(tmp_path, monkeypatch):
    def answer(program, text):
        (tmp_path / program).write_text(f"#!/bin/sh\ncat <<'END'\n{text}END\n")
        (tmp_path / program).chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("SBATCH_PARTITION", raising=False)
    answer("sinfo", PARTITIONS)
    return answer


@pytest.fixture
def paper(cli, root, sample, tmp_path, answers):
    """A dry run of the paper's graph model, on a login node with no card."""

    def run(*settings):
        places = "--data", sample, "--out", tmp_path / "out", f"cache={tmp_path}/cache", "model.start=null"
        config = root / "configs/multi_news/main.yaml", "--row", "graph-500"
        return cli("run", *config, *places, "--launcher", "slurm", "--dry-run", *settings)

    return run


def jobs_in(outcome):
    """By title: the titles that a job waits for, and its options."""
    assert outcome.exit_code == 0, outcome.stderr
    found = re.findall(r"# [0-9]+: (.+), for [^,\n]+(?:, after (.+))?\n(.+)", outcome.stdout)
    return {title: ({found[int(each) - 1][0] for each in after.split()}, options) for title, after, options in found}


def test_a_partition_is_read_from_sinfo(answers, monkeypatch):
    assert find_partition(None) == Partition("gpu", 64, 4, 2880)
    assert find_partition("gpu", "v100") == Partition("gpu", 32, 2, 2880)
    assert find_partition("cpu,debug") == Partition("cpu,debug", 8, 8, 30)
    monkeypatch.setenv("SBATCH_PARTITION", "cpu")
    assert find_partition(None) == Partition("cpu", 128, 0, None)


def test_jobs_wait_for_what_they_read_and_only_some_ask_for_cards(paper):
    outcome = paper("slurm={shards: 2, cpu_partition: cpu, options: {account: nlp}}", "baselines.lead.method=lead")
    jobs = jobs_in(outcome)
    assert "GPU" not in outcome.stderr
    assert jobs["annotate test"][0] == {"annotate test, shard 1 of 2", "annotate test, shard 2 of 2"}
    assert jobs["prepare"][0] == {
        f"{kind} {split}" for kind in ("corpus", "graph") for split in ("train", "valid", "test")
    }
    assert jobs["generate test, shard 2 of 2"][0] == {"prepare", "train"}
    assert jobs["summarize test with lead"][0] == {"corpus test"}
    on_cards = {title for title, (_, options) in jobs.items() if "--gres" in options}
    assert on_cards == {"train", "generate test, shard 1 of 2", "generate test, shard 2 of 2"}
    assert jobs["train"][1] == "--partition=gpu --nodes=1 --cpus-per-task=16 --time=1440 --gres=gpu:4 --account=nlp"
    assert jobs["prepare"][1] == "--partition=cpu --nodes=1 --cpus-per-task=8 --time=1440 --account=nlp"


@pytest.mark.parametrize(
    ("setting", "request_"),
    [
        ("train.processes=8", "--nodes=2 --cpus-per-task=16 --time=1440 --gres=gpu:4"),
        ("slurm={nodes: 2, gpus_per_node: 3}", "--nodes=2 --cpus-per-task=8 --time=1440 --gres=gpu:2"),
        (
            "slurm={gpu_type: v100, memory_gb: 60}",
            "--nodes=1 --cpus-per-task=8 --time=1440 --gres=gpu:v100:2 --mem=60G",
        ),
        ("slurm.partition=debug", "--nodes=1 --cpus-per-task=8 --time=30 --gres=gpu:8"),
    ],
)
def test_a_training_keeps_the_papers_batch_on_the_nodes_that_there_are(paper, setting, request_):
    assert jobs_in(paper(setting))["train"][1].endswith(request_)


@pytest.mark.usefixtures("answers", "unremembered_cards")
@pytest.mark.parametrize("precision", ["auto", "float16"])
@pytest.mark.parametrize(("gpus", "number_type"), [(1, "float16"), (0, "float32")])
def test_a_training_is_one_stage_on_the_login_node_and_in_its_job(root, monkeypatch, precision, gpus, number_type):
    settings = f"train.precision={precision}", f"slurm.gpus_per_node={gpus}"
    (experiment,) = load_experiments(root / "configs/smoke.yaml", settings)
    site = Site.of(experiment.slurm)
    pretend_cards(monkeypatch)
    submitted = Plan(experiment, site)

    find_cards.cache_clear()
    pretend_cards(monkeypatch, *[H100] * gpus)
    monkeypatch.setattr(kernels, "has_bfloat16_instructions", lambda: True)
    in_the_job = Plan(submitted.experiment, site).training
    (named,) = load_experiments(root / "configs/smoke.yaml", [f"train.precision={number_type}"])
    assert in_the_job.number_type == number_type
    assert submitted.training.key == in_the_job.key == Plan(named).training.key


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("slurm.partition=gpus", "one of cpu, debug, gpu"),
        ("slurm.partition=cpu", "slurm.gpus_per_node=0"),
        ("slurm.gpus_per_node=8", "past the 4"),
        ("slurm.nodes=3", "cannot share train.batches_per_update=16"),
        ("generate.dtype=auto", "depend on the node"),
        ("baselines.a.dtype=int8", "depend on the node"),
        ("train.launcher=[srun]", "remove train.launcher"),
        ("slurm.options.time=5", "slurm.minutes"),
        ('slurm.options.comment="a\\nrm x"', "one line"),
        ("cache=50%", "'%'"),
    ],
)
def test_what_cannot_run_on_the_cluster_is_refused(paper, setting, cause):
    assert paper(setting).is_refusal(cause)


def test_a_job_behind_one_that_has_failed_is_not_counted_on(answers):
    answers(
        "squeue",
        "2|PENDING|afterok:1(failed)|a\n3|PENDING|afterok:2(unfulfilled)|b\n4|RUNNING|(null)|c|d\n"
        "5|PENDING|afterok:4(unfulfilled)|e\n6|COMPLETING|(null)|f\n",
    )
    assert [job.name for job in able_to_finish(queue())] == ["c|d", "e"]


def test_gather_tells_running_waiting_and_failed_runs_apart(cli, tmp_path, answers):
    logs = tmp_path / "sweep/stages/jobs"
    logs.mkdir(parents=True)
    (logs.parent / "done.json").touch()
    for number, row in enumerate(("a/seed-1", "a/seed-2", "b"), 1):
        jobs = [
            Submitted("prepare", "prepare-0", "9", logs.parent / "done.json"),
            Submitted("train", f"train-{number}", f"{number}0", logs.parent / "not-yet.json"),
            Submitted("results", f"results-{number}", f"{number}1", None),
        ]
        Submission(tmp_path / "sweep" / row, logs, jobs).save()
    attempts = "error: It was requeued\nStarting with JobEnvironment\n", "error: The stage `train` was killed\n"
    (logs / "30_0_log.out").write_text("".join(attempts) + "slurmstepd: error: Detected 1 oom-kill event\n")
    answers("squeue", "10|RUNNING||train-1\n11|PENDING||results-1\n20|PENDING||train-2\n21|PENDING||results-2\n")

    lines = cli("gather", tmp_path / "sweep", "--format", "csv", "--against", "b").stdout.splitlines()
    assert lines[1:] == [
        "a/seed-1,running: train (job 10)",
        "a/seed-2,waiting: train (job 20)",
        "b,failed: train (job 30)",
    ]
    failed = json.loads(cli("gather", tmp_path / "sweep", "--format", "json").stdout)["unfinished"][-1]
    assert failed["reason"] == "The stage `train` was killed; Detected 1 oom-kill event"
    assert failed["reason"] in cli("gather", tmp_path / "sweep").stdout
