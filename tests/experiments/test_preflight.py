"""What can be known at the start fails at the start, with and without --dry-run."""

import shlex
import shutil
from types import SimpleNamespace

import pytest
from replicas import write_multi_news
from support import H100, V100, pretend_cards

from bartgraphsumm.model import kernels
from bartgraphsumm.model.cards import find_cards

pytestmark = pytest.mark.usefixtures("unremembered_cards")
A100, T4 = ("NVIDIA A100", (8, 0)), ("Tesla T4", (7, 5))


@pytest.fixture
def smoke(cli, root, sample, tmp_path):
    def run(*arguments):
        return cli("run", root / "configs/smoke.yaml", "--data", sample, "--out", tmp_path / "out", *arguments)

    return run


@pytest.fixture
def paper(cli, root, sample, tmp_path):
    """A dry run of the paper's graph model."""

    def run(*arguments):
        places = "--data", sample, "--out", tmp_path / "out", f"cache={tmp_path}/cache"
        config = root / "configs/multi_news/main.yaml"
        return cli("run", config, "--row", "graph-500", "--dry-run", "model.start=null", *places, *arguments)

    return run


def line_of(outcome, program):
    return next(line for line in outcome.stdout.splitlines() if program in line)


def flag(outcome, name):
    words = shlex.split(line_of(outcome, "fairseq-train"))
    return words[words.index(name) + 1] if name in words else None


@pytest.mark.parametrize("dry_run", [(), ("--dry-run",)], ids=["run", "dry"])
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("evaluate.metrics=[roug1]", "Unknown metric 'roug1'"),
        ("baselines.a={method: leed}", "baselines.a: --method must be one of"),
        ("baselines.a={method: lead, word: 9}", "did you mean words?"),
        ("baselines.a={method: lead, beam: 2}", "no effect"),
        ("baselines.a={min-len: 9, max_len: 3}", "must not exceed"),
        ("baselines.a={model: missing/folder/model}", "no such checkpoint"),
        ("model.start=bart.large/model.pt", "no such checkpoint"),
        ("model.start=facebook/bart-base", "width 768"),
        ("model.start=facebook/bart-bsae", "facebook/bart-bsae"),
        ("generate.devices=[cuda:7]", "'cuda:7' is not available"),
        ("generate.devices=[tpu]", "not on 'tpu'"),
        ("recipe.graph.pipeline=en_core_web_none", "setup --pipeline"),
        ("train.launcher=[no-such-launcher]", "no-such-launcher is not installed"),
        ("train.processes=many", "a whole number or 'auto'"),
        ("train=", "train=null"),
        ("cache=a:b", "fairseq splits"),
        ("test_data=missing", "no such folder"),
    ],
)
def test_a_fault_is_refused_before_anything_is_written(smoke, tmp_path, setting, cause, dry_run):
    assert smoke(setting, *dry_run).is_refusal(cause)
    assert not any(tmp_path.iterdir())


def test_a_flag_that_fairseq_lacks_is_refused(smoke):
    assert smoke("--dry-run", "train.flags=[--patiense, 3]").is_refusal("train.flags", "--patiense")


def test_a_colon_or_something_in_the_way_is_refused(smoke, tmp_path):
    assert smoke("--dry-run", "--out", tmp_path / "12:30").is_refusal("fairseq splits")
    (tmp_path / "out/checkpoints").mkdir(parents=True)
    assert smoke("--dry-run").is_refusal("checkpoints is in the way")
    (tmp_path / "file").touch()
    assert smoke("--dry-run", "--out", tmp_path / "file/out").is_refusal("is a file")


def test_a_corpus_that_would_fail_after_training_is_refused(smoke, sample, tmp_path):
    data = shutil.copytree(sample, tmp_path / "data")
    (data / "test.target").write_text("One line.\n")
    assert smoke("--dry-run", "--data", data).is_refusal("must be aligned")
    (data / "test.target").unlink()
    assert smoke("--dry-run", "--data", data).is_refusal("no reference summaries")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seed: 1\ntrain:\n  # lr: 1.0e-5\n", "own.yaml:2: `train:` is empty"),
        ("rows:\n  a:\n    train:  # as it is\n", "own.yaml:3: `train:` is empty"),
        ("baselines:\n  lead:\n", "`lead:` is empty"),
    ],
)
def test_a_section_that_a_comment_left_empty_is_refused(cli, tmp_path, text, cause):
    (tmp_path / "own.yaml").write_text(text)
    assert cli("run", tmp_path / "own.yaml", "--dry-run").is_refusal(cause)
    (tmp_path / "own.yaml").write_text("train: null\n")
    assert "fairseq-train" not in cli("run", tmp_path / "own.yaml", "--dry-run").stdout


@pytest.mark.parametrize(
    ("free", "exit_code", "words"), [(5e9, 1, "needs 11.1 GB to 22.2 GB"), (15e9, 0, "up to 22.2 GB")]
)
def test_too_little_disk_is_refused_and_a_tight_fit_is_warned_of(paper, monkeypatch, free, exit_code, words):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    outcome = paper()
    assert (outcome.exit_code, words in outcome.stderr) == (exit_code, True)


@pytest.mark.parametrize(
    ("cards", "settings", "processes", "update_freq"),
    [
        (0, (), "1", "16"),
        (1, (), "1", "16"),
        (3, (), "2", "8"),
        (4, (), "4", "4"),
        (8, (), "8", "2"),
        (4, ("train.processes=1",), "1", "16"),
        (2, ("train.processes=4", "train.update_freq=4"), "2", "8"),
        (4, ("train.update_freq=1",), "4", "1"),
    ],
)
def test_the_papers_batch_is_kept_on_any_number_of_cards(paper, monkeypatch, cards, settings, processes, update_freq):
    pretend_cards(monkeypatch, *[A100] * cards)
    outcome = paper(*settings)
    assert (flag(outcome, "--distributed-world-size"), flag(outcome, "--update-freq")) == (processes, update_freq)
    assert ("torchrun" in outcome.stdout) == (processes != "1")
    assert flag(outcome, "--total-num-update") is None
    assert ("trains on the CPU" in outcome.stderr) == (cards == 0)


def test_a_training_is_the_same_stage_on_other_devices(paper, monkeypatch):
    pretend_cards(monkeypatch, *[A100] * 4)
    folders = [flag(paper(f"train.processes={count}"), "--save-dir") for count in (1, 4, 3)]
    assert folders[0] == folders[1] != folders[2]
    assert "an update has 15" in paper("train.processes=3").stderr


def test_a_training_is_keyed_by_the_number_type_that_it_really_has(paper, monkeypatch):
    def stage(precision, *cards, cpu_has_bfloat16=False):
        find_cards.cache_clear()
        pretend_cards(monkeypatch, *cards)
        monkeypatch.setattr(kernels, "has_bfloat16_instructions", lambda: cpu_has_bfloat16)
        return flag(paper(f"train.precision={precision}"), "--save-dir")

    named = {precision: stage(precision, A100) for precision in ("float32", "float16", "bfloat16")}
    assert len(set(named.values())) == 3
    assert stage("auto", A100) == stage("auto", cpu_has_bfloat16=True) == named["bfloat16"]
    assert stage("auto", T4) == named["float16"]
    assert stage("auto") == stage("float16") == named["float32"]


def test_a_large_model_does_not_fall_to_the_cpu_beside_a_card_that_torch_cannot_use(paper, monkeypatch):
    pretend_cards(monkeypatch, V100)
    assert paper().is_refusal("V100", "CUDA 12.6", "CUDA_VISIBLE_DEVICES=")


def test_commands_see_only_the_cards_meant_for_them(paper, monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    pretend_cards(monkeypatch, V100, H100, H100)
    outcome = paper("generate={engine: fairseq, devices: ['cuda:2', cpu], dtype: bfloat16, batch_size: 2}")
    assert line_of(outcome, "fairseq-train").startswith("env CUDA_VISIBLE_DEVICES=1,2 torchrun")
    first, second = (line_of(outcome, f"--distributed-rank {shard}") for shard in (0, 1))
    assert first.startswith("env CUDA_VISIBLE_DEVICES=2 fairseq-generate")
    assert first.endswith("--distributed-world-size 2 --distributed-rank 0 --decoding-dtype bfloat16")
    assert second.endswith("--cpu --decoding-dtype bfloat16")


def test_updates_at_rate_zero_are_warned_of_before_the_run(paper, sample, tmp_path):
    data = write_multi_news(sample, tmp_path / "multi_news") / "data"
    for name in ("train.src.cleaned", "train.tgt"):
        (data / name).write_text("A line.\n" * 44_972)
    outcome = paper("--data", data, "train.update_freq=4", "train.total_num_update=20000")
    assert "69,944 of the 89,944 updates have a learning rate of 0" in outcome.stderr
    assert "rate" not in paper("--data", data).stderr


def test_a_model_that_reads_no_graph_gets_none_built(cli, root):
    rows = "--row", "bart", "--row", "bart-long"
    commands = cli("run", root / "configs/multi_news/cpu_comparison.yaml", "--dry-run", *rows).stdout
    assert "annotate" not in commands
    assert commands.count("--graph-input none") == 2
