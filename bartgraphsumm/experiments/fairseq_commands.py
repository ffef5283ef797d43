"""The stock fairseq command lines of an experiment."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bartgraphsumm.experiments.config import Experiment, Generate, Train
from bartgraphsumm.experiments.placement import Placement
from bartgraphsumm.experiments.stages import Command, command
from bartgraphsumm.model.cards import find_cards, visible_names
from bartgraphsumm.model.config import architecture_name

_PLUGIN: dict[str, Any] = {"user_dir": Path(__file__).resolve().parent.parent, "task": "long_summarization"}
_PLACED = ("processes", "update_freq", "batches_per_update", "launcher")
_NOT_FLAGS = (*_PLACED, "precision", "best_by", "tensorboard", "flags")
_WITHOUT_EFFECT_ON_WEIGHTS = (*_PLACED, "tensorboard", "log_interval", "keep_interval_updates")


def training_identity(experiment: Experiment, train: Train) -> list[object]:
    """It has the total batch and not the devices, so a run can move to another machine."""
    settings = {name: value for name, value in asdict(train).items() if name not in _WITHOUT_EFFECT_ON_WEIGHTS}
    search = asdict(experiment.generate.search) if train.best_by == "rouge" else None
    return [settings, Placement.of(train).actual_batches, experiment.seed, search]


def train_command(
    experiment: Experiment, train: Train, data: Path, start: Path | None, folder: Path, validates: bool
) -> Command:
    placement = Placement.of(train)
    options = _PLUGIN | {"arch": architecture_name(experiment.model.arch)}
    options |= {"finetune_from_model": start} if start else experiment.model.changes
    options |= {"criterion": "label_smoothed_cross_entropy", "optimizer": "fused_adam"}
    options |= {"lr_scheduler": "polynomial_decay"}
    options |= {name: value for name, value in asdict(train).items() if name not in _NOT_FLAGS}
    options |= {"adam_betas": str(tuple(train.adam_betas)), "noisy_tune": train.noisy_tune or None}
    options |= {"required_batch_size_multiple": 1, "num_workers": 0, "seed": experiment.seed}
    options |= {"save_dir": folder, "no_epoch_checkpoints": True, "disable_validation": not validates}
    options |= {"log_format": "simple", "tensorboard_logdir": folder / "tensorboard" if train.tensorboard else None}
    if train.best_by == "rouge":
        search = json.dumps(asdict(experiment.generate.search))
        options |= {"eval_rouge": search, "best_checkpoint_metric": "rouge", "maximize_best_checkpoint_metric": True}
    training = command("fairseq-train", data, **options, **_hardware(placement))
    return [*(train.launcher or _local_launcher(placement)), *training, *train.flags]


def _local_launcher(placement: Placement) -> Command:
    several = ["torchrun", "--standalone", f"--nproc-per-node={placement.processes}", "--no-python"]
    return [*_only_on(placement.cards), *(several if placement.processes != 1 else [])]


def _hardware(placement: Placement) -> dict[str, Any]:
    options: dict[str, Any] = {"cpu": not placement.cards, "fp16": placement.precision == "float16"}
    options |= {"autocast_bf16": placement.precision == "bfloat16"}
    if placement.processes:
        options |= {"distributed_world_size": placement.processes, "update_freq": placement.update_freq}
    else:
        options |= {"batches_per_update": placement.batches}
    if placement.processes != 1:
        options |= {"ddp_backend": "legacy_ddp", "distributed_backend": "nccl" if placement.cards else "gloo"}
    return options


def generate_command(
    generate: Generate, data: Path, split: str, checkpoint: Path, results: Path, shard: int, shards: int
) -> Command:
    """It writes RESULTS/generate-SPLIT.txt."""
    options = _PLUGIN | {"path": checkpoint, "gen_subset": split, "beam": generate.beam, "lenpen": generate.lenpen}
    options |= {"min_len": generate.min_len, "max_len_b": generate.max_len}
    options |= {"no_repeat_ngram_size": generate.no_repeat_ngram, "batch_size": generate.batch_size}
    options |= {"required_batch_size_multiple": 1, "num_workers": 0, "results_path": results}
    options |= {"num_shards": shards, "shard_id": shard} if shards > 1 else {}
    cards = _cards_of(generate.devices[shard])
    options |= {"cpu": not cards, "decoding_dtype": generate.dtype}
    return [*_only_on(cards), *command("fairseq-generate", data, **options)]


def _cards_of(device: str) -> list[int]:
    kind, _, index = device.lower().partition(":")
    if kind == "auto":
        return find_cards().usable[:1]
    return [int(index or 0)] if kind == "cuda" else []


def _only_on(cards: Sequence[int]) -> Command:
    """fairseq takes the first cards that it sees."""
    if list(cards) == list(range(len(cards))):
        return []
    return ["env", f"CUDA_VISIBLE_DEVICES={visible_names(cards)}"]
