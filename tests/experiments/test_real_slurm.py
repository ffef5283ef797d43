"""Runs on a real Slurm, against the same runs in one local process."""

import json
import os
import re
import shutil

import pytest
import slurm_cluster
from slurm_cluster import wait_until
from support import program, weights_in
from torch.testing import assert_close

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not slurm_cluster.is_installed(), reason="Slurm and munge are not installed"),
    pytest.mark.skipif(os.geteuid() != 0, reason="Slurm's daemons need root"),
]
ON_CPUS = "--launcher", "slurm", "slurm.gpus_per_node=0"
# Two processes draw other dropout masks than one, and Adam makes much of a tiny gradient's rounding.
EXACT = "train.dropout=0", "train.attention_dropout=0", "train.adam_eps=1e-3"
TWO_BATCHES = "train={batch_size: 2, update_freq: null, batches_per_update: 2, max_epoch: 0, max_update: 4}"
# The training stops for good before each update that has a file named after it, and takes that file away.
PAUSING = """
import time
from pathlib import Path
from bartgraphsumm.plugin.task import LongSummarizationTask as Task

step = Task.optimizer_step

def pausing_step(self, optimizer, model, update_num):
    if (mark := Path(f"pause-{update_num + 1}")).exists():
        mark.unlink()
        time.sleep(9999)
    step(self, optimizer, model, update_num)

Task.optimizer_step = pausing_step
"""


@pytest.fixture(scope="module")
def daemons():
    with slurm_cluster.running_cluster() as cluster:
        yield cluster


@pytest.fixture
def slurm(daemons, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield daemons
    daemons.cancel_all()


@pytest.fixture
def run(slurm, root, sample):
    def run(*arguments, config=root / "configs/smoke.yaml"):
        return program("bartgraphsumm", "run", config, "--data", sample, *arguments, env=slurm.environment).stderr

    return run


@pytest.fixture
def gather(slurm):
    return lambda folder: json.loads(slurm.ask("bartgraphsumm", "gather", folder, "--format", "json"))


def test_a_sweep_shares_its_stages_and_ends_as_a_local_one(slurm, run, gather, root, tmp_path):
    config = tmp_path / "sweep.yaml"
    rows = {"graph": {}, "plain": {"model.arch": "bart_tiny_long", "generate.engine": "fast"}}
    sweep = {"extends": str(root / "configs/smoke.yaml"), "seeds": [1, 2], "rows": rows, "generate": {"batch_size": 2}}
    config.write_text(json.dumps(sweep))
    submitting = *ON_CPUS, "slurm.shards=2", "--out", "a sweep"
    slurm.ask("scontrol", "update", "PartitionName=main", "State=DOWN")
    run(*submitting, config=config)
    jobs = slurm.jobs("%i %j")
    kinds = [job.split()[1].partition("-")[0] for job in jobs]
    counts = {"corpus": 3, "annotate": 9, "graph": 3, "prepare": 2, "train": 4, "generate": 12, "results": 4}
    assert {kind: kinds.count(kind) for kind in counts} == counts
    assert "already" in run(*submitting, config=config)
    assert slurm.jobs("%i %j") == jobs
    assert [each["state"] for each in gather("a sweep")["unfinished"]] == ["waiting"] * 4
    # Another test set needs data of its own, but the same training.
    other = "--row", "plain", "seed=1", "limit.test=2", "cache=a sweep/stages", "--out", "other"
    assert re.search(": train is job [0-9]+ already", run(*ON_CPUS, *other, config=config))
    slurm.ask("scontrol", "update", "PartitionName=main", "State=UP")
    slurm.drain()

    run("--out", "local", config=config)
    gathered = gather("a sweep")
    assert gathered["unfinished"] == []
    by_name = {row["name"]: row for row in gathered["rows"]}
    assert by_name == {row["name"]: row for row in gather("local")["rows"]}
    for seed in ("graph/seed-1", "graph/seed-2", "plain/seed-1", "plain/seed-2"):
        there, here = tmp_path / "a sweep" / seed, tmp_path / "local" / seed
        assert (there / "test.hypo").read_text() == (here / "test.hypo").read_text()
        assert_close(weights_in(there / "checkpoints"), weights_in(here / "checkpoints"), atol=0, rtol=0)
    # A local run finds nothing to do in what the cluster has made.
    assert "$ " not in run("--out", "a sweep", config=config)


def test_a_training_that_is_requeued_preempted_and_timed_out_ends_in_the_same_weights(slurm, run, gather, tmp_path):
    def paused_at(update):
        wait_until(lambda: slurm.release() and not (tmp_path / f"pause-{update}").exists())

    (tmp_path / "pausing").mkdir()
    (tmp_path / "pausing/__init__.py").write_text(PAUSING)
    settings = "model={arch: bart_tiny_long, user_dir: pausing}", "train={max_epoch: 3, save_interval_updates: 2}"
    run(*settings, "--out", "unbroken")
    for update in (3, 6, 8):
        (tmp_path / f"pause-{update}").touch()
    job = re.search(": train is job ([0-9]+)", run(*settings, *ON_CPUS, "--out", "broken"))[1]

    paused_at(3)
    (progress,) = gather("broken")["unfinished"]
    assert (progress["state"], progress["stage"], progress["job"]) == ("running", "train", job)
    slurm.ask("scontrol", "requeue", job)
    paused_at(6)
    slurm.ask("srun", "--partition=urgent", "--cpus-per-task=2", "true")
    paused_at(8)
    # With this little time left, Slurm sends its warning.
    slurm.ask("scontrol", "update", f"JobId={job}", "TimeLimit=2")
    wait_until(lambda: "Restarts=3" in slurm.ask("scontrol", "show", "job", job))
    slurm.ask("scontrol", "update", f"JobId={job}", "TimeLimit=60")
    slurm.drain()

    log = (tmp_path / f"broken/stages/jobs/{job}_0_log.out").read_text()
    assert "DUE TO PREEMPTION" in log
    assert f"Requeued job {job}" in log
    assert re.findall(r"Loaded checkpoint .* @ ([0-9]+) updates", log) == ["2", "4", "6"]
    assert_close(*(weights_in(tmp_path / out / "checkpoints") for out in ("broken", "unbroken")), atol=0, rtol=0)
    assert (tmp_path / "broken/test.hypo").read_text() == (tmp_path / "unbroken/test.hypo").read_text()


def test_a_failed_job_is_shown_with_its_reason_and_the_next_submission_goes_on_from_it(slurm, run, gather):
    settings = "model.arch=bart_tiny_long", "--out", "out"
    # Slurm hands out a card that torch cannot see.
    run(*settings, "--launcher", "slurm", "slurm={partition: cards, cpu_partition: main}")
    slurm.drain()
    (failed,) = gather("out")["unfinished"]
    assert (failed["state"], failed["stage"]) == ("failed", "train")
    assert "The job has 1 GPU(s)" in failed["reason"]
    assert re.findall("out: ([a-z]+)", run(*settings, *ON_CPUS)) == ["train", "generate", "evaluate", "results"]
    slurm.drain()
    assert [row["name"] for row in gather("out")["rows"]] == ["out (test)"]


def test_a_job_refuses_a_corpus_that_changed_while_it_waited(slurm, run, gather, sample, tmp_path):
    data = shutil.copytree(sample, tmp_path / "data")
    run(*ON_CPUS, "--data", data, "--out", "out", "model.arch=bart_tiny_long", "slurm.options.hold=true")
    (data / "train.source").write_text((data / "train.source").read_text().replace(" the ", " a "))
    slurm.ask("scontrol", "release", ",".join(slurm.jobs()))
    slurm.drain()
    (failed,) = gather("out")["unfinished"]
    assert (failed["stage"], "has changed" in failed["reason"]) == ("corpus train", True)


def test_an_earlier_submission_does_not_overwrite_a_later_run(slurm, run, tmp_path):
    settings = "model.arch=bart_tiny_long", "--out", "out"
    run(*settings)
    run(*settings, *ON_CPUS, "evaluate.metrics=[rouge2]", "slurm.options.hold=true")
    assert "scancel" in run(*settings, *ON_CPUS, "evaluate.metrics=[rouge1]")
    wait_until(lambda: not (tmp_path / "out/.jobs.json").exists())
    slurm.ask("scontrol", "release", ",".join(slurm.jobs()), check=False)
    slurm.drain()
    assert list(json.loads((tmp_path / "out/test.scores.json").read_text())["intervals"]) == ["rouge1"]


def test_the_nodes_need_no_internet(slurm, run, gather, tmp_path, monkeypatch):
    monkeypatch.setitem(slurm.environment, "HF_HOME", str(tmp_path / "empty cache"))
    model = "model={arch: bart_base_long_graph, start: facebook/bart-base}", "train=null", "limit.test=1"
    run(*ON_CPUS, *model, "slurm.options.export='ALL,HF_HUB_OFFLINE=1'", "--out", "out")
    slurm.drain()
    assert gather("out")["unfinished"] == []


def test_an_option_that_slurm_refuses_gets_one_line(slurm, root, sample):
    words = "run", root / "configs/smoke.yaml", "--data", sample, *ON_CPUS, "slurm.options.constraint=none_such"
    result = program("bartgraphsumm", *words, env=slurm.environment, check=False)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "Invalid feature" in result.stderr


def test_two_nodes_train_to_the_weights_of_one_process_by_the_launcher_and_by_the_script(
    slurm, run, root, sample, tmp_path
):
    settings = "model.arch=bart_tiny_long", *EXACT, TWO_BATCHES
    run(*settings, "--out", "alone")
    run(*settings, *ON_CPUS, "slurm={partition: pair, nodes: 2, cpus: 1}", "train.processes=auto", "--out", "launched")
    slurm.drain()
    nodes = "--partition=pair", "--gpus-per-node=0", "--cpus-per-task=1"
    script = root / "scripts/slurm.sh", root / "configs/smoke.yaml", "--data", sample
    slurm.ask("sbatch", "--wait", *nodes, *script, *settings, "--out", "scripted")
    for out in ("launched", "scripted"):
        assert "training on 2 devices" in (tmp_path / out / "run.log").read_text()
        together, alone = (weights_in(tmp_path / each / "checkpoints") for each in (out, "alone"))
        assert_close(together, alone, atol=1e-5, rtol=0)


def test_the_shell_scripts_run_as_jobs(slurm, root, sample, tiny_bart, tmp_path):
    settings = f"--export=ALL,ARCH=bart_tiny_long_graph,START={tiny_bart},PRECISION=--cpu"
    for script, *arguments in (
        ("preprocess.sh", sample, "work"),
        ("train.sh", "work", "--max-epoch", 1, "--update-freq", 2),
        ("generate.sh", "work", "--max-len-b", 60),
        ("score.sh", "work"),
    ):
        slurm.ask("sbatch", "--wait", settings, "--output=printed", root / "scripts" / script, *arguments)
    assert "3 examples" in (tmp_path / "printed").read_text()
