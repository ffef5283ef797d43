"""The stock fairseq command lines of an experiment."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from bartgraphsumm.experiments.architectures import version_of
from bartgraphsumm.experiments.config import Experiment, Generate, Train
from bartgraphsumm.experiments.placement import Placement
from bartgraphsumm.experiments.stages import Command, command
from bartgraphsumm.model.cards import find_cards, visible_names

# Flags of our model, which another may lack or set otherwise.
_MODEL_FLAGS = ("dropout", "attention_dropout")
_PLACED = ("processes", "update_freq", "batches_per_update", "launcher")
_NOT_FLAGS = (*_PLACED, "precision", "best_by", "tensorboard", "flags")
_WITHOUT_EFFECT_ON_WEIGHTS = (
    *_PLACED,
    "checkpoint_activations",
    "tensorboard",
    "log_interval",
    "keep_interval_updates",
)


def training_identity(experiment: Experiment, train: Train) -> list[object]:
    """What decides the trained weights. That has the total batch, and not the number of devices that share it."""
    settings = {name: value for name, value in asdict(train).items() if name not in _WITHOUT_EFFECT_ON_WEIGHTS}
    search = asdict(experiment.generate.search) if train.best_by == "rouge" else None
    return [
        settings,
        Placement.of(train).actual_batches,
        experiment.seed,
        search,
        version_of(experiment.model.user_dir),
    ]


def train_command(
    experiment: Experiment, placement: Placement, data: Path, start: Path | None, folder: Path, validates: bool
) -> Command:
    """The fairseq-train command, behind whatever launches its processes. It saves its checkpoints in `folder`."""
    train, architecture = experiment.train, experiment.model.architecture
    assert train
    settings = _named_after_fields(train)
    hardware = _hardware(placement)
    if architecture.like is None:
        settings |= {name: None for name in _MODEL_FLAGS if settings[name] == getattr(Train, name)}
        hardware["bf16"] = hardware.pop("autocast_bf16")
    # A starting checkpoint brings its own shape.
    origin = {"finetune_from_model": start} if start else experiment.model.changes
    training = command(
        "fairseq-train",
        data,
        **_plugin(experiment),
        arch=architecture.name,
        **origin,
        criterion="label_smoothed_cross_entropy",
        optimizer="fused_adam",
        lr_scheduler="polynomial_decay",
        **settings,
        required_batch_size_multiple=1,
        num_workers=0,
        seed=experiment.seed,
        save_dir=folder,
        no_epoch_checkpoints=True,
        disable_validation=not validates,
        log_format="simple",
        tensorboard_logdir=folder / "tensorboard" if train.tensorboard else None,
        **_best_checkpoint(train, experiment.generate),
        **hardware,
    )
    launcher = train.launcher or _local_launcher(placement)
    return [*launcher, *training, *train.flags]


def placement_for(experiment: Experiment, train: Train, nodes: int) -> Placement:
    """Only our model has mixed bfloat16. For another, `auto` is fairseq's own mixed precision where there is a GPU."""
    if train.precision == "auto" and experiment.model.architecture.like is None:
        train = replace(train, precision="float16")
    return Placement.of(train, nodes)


def _plugin(experiment: Experiment) -> dict[str, Any]:
    """fairseq takes one user-dir, so a user's own has to import ours."""
    ours = Path(__file__).resolve().parent.parent
    return {"user_dir": experiment.model.user_dir or ours, "task": "long_summarization"}


def _named_after_fields(train: Train) -> dict[str, Any]:
    options = {name: value for name, value in asdict(train).items() if name not in _NOT_FLAGS}
    options["adam_betas"] = str(tuple(train.adam_betas))
    if train.lora_targets:
        options["lora_targets"] = ",".join(train.lora_targets)
    if not train.noisy_tune:
        del options["noisy_tune"]
    return options


def _best_checkpoint(train: Train, generate: Generate) -> dict[str, Any]:
    if train.best_by == "loss":
        return {}
    search = json.dumps(asdict(generate.search))
    return {"eval_rouge": search, "best_checkpoint_metric": "rouge", "maximize_best_checkpoint_metric": True}


def _local_launcher(placement: Placement) -> Command:
    launcher = _only_on(placement.cards)
    if placement.processes and placement.processes > 1:
        meeting = "--standalone" if placement.nodes == 1 else f"--nnodes={placement.nodes}"
        launcher += ["torchrun", meeting, f"--nproc-per-node={placement.processes // placement.nodes}", "--no-python"]
    return launcher


def _hardware(placement: Placement) -> dict[str, Any]:
    options: dict[str, Any] = {
        "cpu": not placement.cards,
        "fp16": placement.precision == "float16",
        "autocast_bf16": placement.precision == "bfloat16",
    }
    if placement.processes is None:
        options["batches_per_update"] = placement.batches
    else:
        options["distributed_world_size"] = placement.processes
        options["update_freq"] = placement.update_freq
    if placement.processes != 1:
        options["ddp_backend"] = "legacy_ddp"
        options["distributed_backend"] = "nccl" if placement.cards else "gloo"
    return options


def generate_command(
    experiment: Experiment,
    data: Path,
    split: str,
    checkpoint: Path,
    results: Path,
    device: str,
    shard: int,
    shards: int,
) -> Command:
    """The fairseq-generate command for one shard, which writes RESULTS/generate-SPLIT.txt."""
    generate = experiment.generate
    cards = _cards_of(device)
    # fairseq-generate takes --num-shards and --shard-id, but ignores them.
    sharding = {"distributed_world_size": shards, "distributed_rank": shard} if shards > 1 else {}
    generating = command(
        "fairseq-generate",
        data,
        **_plugin(experiment),
        path=checkpoint,
        gen_subset=split,
        beam=generate.beam,
        lenpen=generate.lenpen,
        min_len=generate.min_len,
        max_len_b=generate.max_len,
        no_repeat_ngram_size=generate.no_repeat_ngram,
        batch_size=generate.batch_size,
        required_batch_size_multiple=1,
        num_workers=0,
        results_path=results,
        **sharding,
        cpu=not cards,
        decoding_dtype=generate.dtype,
    )
    return [*_only_on(cards), *generating]


def _cards_of(device: str) -> list[int]:
    kind, _, index = device.lower().partition(":")
    if kind == "auto":
        return find_cards().usable[:1]
    return [int(index or 0)] if kind == "cuda" else []


def _only_on(cards: Sequence[int]) -> Command:
    """A prefix that shows a command only these cards, since fairseq takes the first that it sees."""
    if list(cards) == list(range(len(cards))):
        return []
    return ["env", f"CUDA_VISIBLE_DEVICES={visible_names(cards)}"]
