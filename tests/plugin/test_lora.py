"""LoRA and frozen layers through the stock fairseq commands."""

import json
import re

import pytest
import torch
from support import PLUGIN, TRAINING, program, random_source, small_model, train, weights_in
from torch.testing import assert_close

from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.checkpoints.stored import Checkpoint, read_torch_file
from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.plugin.kept_states import KeptStates

LORA = "--lora-rank", 4, "--lora-targets", "q_proj,fc1", "--lr", 0.02


@pytest.fixture
def start(cli, tiny_bart, tmp_path):
    cli("convert", tiny_bart, "-o", tmp_path / "start.pt", "--arch", "bart_tiny_long_graph", "--graph-start", "copy")
    return "--arch", "bart_tiny_long_graph", "--finetune-from-model", tmp_path / "start.pt", "--batch-size", 5


def test_lora_trains_resumes_exports_and_decodes_alike_everywhere(cli, start, prepared, tmp_path):
    flags = *start, *LORA, "--freeze-layers", "encoder", "--noisy-tune", 0.1
    log = train(prepared, tmp_path, *flags, "--max-epoch", 2).stdout
    assert re.search(r"LoRA trains 0\.\d+%", log)
    log += train(prepared, tmp_path, *flags, "--max-epoch", 4).stdout
    losses = [float(loss) for loss in re.findall(r"\| train \| epoch \d+ \| loss (\S+)", log)]
    assert len(losses) == 4
    assert losses[3] < losses[0] - 0.3
    assert not (tmp_path / "encoder-states").exists()
    last = tmp_path / "checkpoint_last.pt"
    moments = read_torch_file(last)["last_optimizer_state"]["state"].values()
    assert len(moments) == 2 * 3 * 2
    assert all(4 in each["exp_avg"].shape for each in moments)

    assert cli("export", last, "--adapter", "-o", tmp_path / "a.safetensors").exit_code == 0
    search = "--beam", 2, "--min-len", 4, "--lenpen", 1
    fairseq = "--cpu", "--path", last, "--max-len-b", 12, "--no-repeat-ngram-size", 3, "--results-path", tmp_path
    program("fairseq-generate", prepared, *PLUGIN, *search, *fairseq)
    ours = cli("generate", prepared, "--model", tmp_path / "a.safetensors", *search, "--max-len", 12).stdout
    assert ours.splitlines() == read_summaries(tmp_path / "generate-test.txt")


def test_a_frozen_encoder_runs_once_for_each_example_in_any_process(tmp_path):
    encoder, read = small_model().encoder.requires_grad_(False), []
    sources = [random_source(20 + seed, seed) for seed in range(3)]
    expected = encoder(sources)
    encoder.register_forward_pre_hook(lambda _, inputs: read.extend(inputs[0]))
    first, second = (KeptStates(encoder, tmp_path / "kept", reserve=0) for _ in range(2))
    first.memory_of(sources[:2])
    memory = second.memory_of(sources)
    assert (read, memory.lengths) == (sources, expected.lengths)
    assert_close(memory.states, expected.states, atol=1e-4, rtol=0)

    encoder.layers[0].fc1.weight += 1
    KeptStates(encoder, tmp_path / "kept", reserve=0).memory_of(sources[:1])
    assert len(read) == 4


def test_a_full_disk_only_makes_the_encoder_run_again(tmp_path, caplog):
    encoder, sources = small_model().encoder.requires_grad_(False), [random_source(20, 0)]
    kept = KeptStates(encoder, tmp_path / "kept", reserve=2**70)
    assert_close(kept.memory_of(sources).states, kept.memory_of(sources).states)
    assert caplog.text.count("no room") == 1
    assert list((tmp_path / "kept").iterdir()) == []


@pytest.mark.slow
def test_a_run_goes_on_only_with_its_own_tuning_and_can_start_another(cli, start, prepared, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    train(prepared, first, *start, *LORA, "--frozen-dtype", "bfloat16", "--autocast-bf16", "--max-update", 2)
    refusal = train(prepared, first, *start, "--lora-rank", 2, "--max-update", 3, check=False)
    assert "lora_rank=4, not 2" in refusal.stderr.splitlines()[-1]
    train(
        prepared, second, *start, "--finetune-from-model", first / "checkpoint_last.pt", "--bitfit", "--max-update", 1
    )
    assert cli("export", second, "--adapter", "-o", tmp_path / "a.safetensors").exit_code == 0
    before, after = load_pretrained(str(first)).weights, load_pretrained(str(tmp_path / "a.safetensors")).weights
    assert_close(after, weights_in(second))
    assert all(torch.equal(before[name], after[name]) for name in before if name.endswith("weight"))


@pytest.mark.slow
@pytest.mark.parametrize("frozen", [0, "encoder"])
def test_two_processes_with_lora_match_one(start, prepared, tmp_path, frozen):
    flags = *start, *LORA, "--freeze-layers", frozen, "--batch-size", 1, "--max-epoch", 2, "--adam-eps", 1e-2
    flags += "--dropout", 0, "--attention-dropout", 0, "--lr", 1e-3
    train(prepared, tmp_path / "one", *flags, "--update-freq", 2)
    launch = "--standalone", "--nproc-per-node=2", "-m", "fairseq_cli.train", prepared, *PLUGIN, *TRAINING
    two = "--distributed-backend", "gloo", "--ddp-backend", "legacy_ddp", "--save-dir", tmp_path / "two"
    program("torchrun", *launch, *flags, *two)
    assert_close(weights_in(tmp_path / "two"), weights_in(tmp_path / "one"), atol=1e-4, rtol=0)


@pytest.mark.slow
def test_a_config_with_lora_leaves_an_adapter_that_writes_the_runs_summaries(cli, root, sample, tiny_bart, tmp_path):
    settings = "train.lora_rank=2", "train.lora_targets=[v_proj,fc2]", "train.freeze_layers=encoder"
    model = f"model.start={tiny_bart}", "model.graph_start=copy", "generate.engine=fast", "generate.dtype=float32"
    outcome = cli("run", root / "configs/smoke.yaml", "--data", sample, "--out", tmp_path, *settings, *model)
    assert outcome.exit_code == 0, outcome.stderr
    assert Checkpoint.load(tmp_path / "checkpoints/checkpoint_best.pt").description.tuning.lora_rank == 2
    assert "adapter.safetensors" in json.loads((tmp_path / "run.json").read_text())["files"]
    options = "--model", tmp_path / "adapter.safetensors", "--beam", 2, "--min-len", 5, "--max-len", 30
    assert cli("summarize", sample / "test.source", *options).stdout == (tmp_path / "test.hypo").read_text()
