"""The stock fairseq command lines of an experiment."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bartgraphsumm.decoding.precision import choose_device, has_fast_bfloat16
from bartgraphsumm.experiments.config import Experiment, Generate, Train
from bartgraphsumm.experiments.stages import Command, command
from bartgraphsumm.model.config import architecture_name

_PLUGIN: dict[str, Any] = {"user_dir": Path(__file__).resolve().parent.parent, "task": "long_summarization"}
_NOT_FLAGS = ("precision", "best_by", "tensorboard", "processes", "launcher", "flags")
_WITHOUT_EFFECT_ON_WEIGHTS = ("tensorboard", "launcher", "log_interval", "keep_interval_updates")


def training_identity(experiment: Experiment, train: Train) -> list[object]:
    settings = {name: value for name, value in asdict(train).items() if name not in _WITHOUT_EFFECT_ON_WEIGHTS}
    return [settings, experiment.seed, asdict(experiment.generate.search) if train.best_by == "rouge" else None]


def train_command(
    experiment: Experiment, train: Train, data: Path, start: Path | None, folder: Path, validates: bool
) -> Command:
    options = _PLUGIN | {"arch": architecture_name(experiment.model.arch)}
    options |= {"finetune_from_model": start} if start else experiment.model.changes
    options |= {"criterion": "label_smoothed_cross_entropy", "optimizer": "fused_adam"}
    options |= {"lr_scheduler": "polynomial_decay"}
    options |= {name: value for name, value in asdict(train).items() if name not in _NOT_FLAGS}
    options |= {"adam_betas": str(tuple(train.adam_betas)), "noisy_tune": train.noisy_tune or None}
    options |= {"required_batch_size_multiple": 1, "num_workers": 0, "seed": experiment.seed}
    options |= {"save_dir": folder, "no_epoch_checkpoints": True, "disable_validation": not validates}
    options |= {"log_format": "tqdm" if sys.stderr.isatty() else "simple"}
    options |= {"tensorboard_logdir": folder / "tensorboard" if train.tensorboard else None}
    if train.best_by == "rouge":
        search = json.dumps(asdict(experiment.generate.search))
        options |= {"eval_rouge": search, "best_checkpoint_metric": "rouge", "maximize_best_checkpoint_metric": True}
    launcher = train.launcher or ["torchrun", "--standalone", f"--nproc-per-node={train.processes}", "--no-python"]
    is_launched = bool(train.launcher) or train.processes > 1
    return [*launcher * is_launched, *command("fairseq-train", data, **options, **_hardware(train)), *train.flags]


def _hardware(train: Train) -> dict[str, Any]:
    device = choose_device("auto")
    is_cpu, precision = device.type == "cpu", train.precision
    if precision == "auto":
        precision = "bfloat16" if has_fast_bfloat16(device) else "float32" if is_cpu else "float16"
    # A CPU has no use for float16, so a config written for GPUs trains there in float32.
    options: dict[str, Any] = {"cpu": is_cpu, "fp16": precision == "float16" and not is_cpu}
    options |= {"autocast_bf16": precision == "bfloat16", "distributed_world_size": train.processes}
    if train.processes > 1:
        options |= {"ddp_backend": "legacy_ddp", "distributed_backend": "gloo" if is_cpu else "nccl"}
    return options


def generate_command(generate: Generate, data: Path, split: str, checkpoint: Path) -> Command:
    options = _PLUGIN | {"path": checkpoint, "gen_subset": split, "beam": generate.beam, "lenpen": generate.lenpen}
    options |= {"min_len": generate.min_len, "max_len_b": generate.max_len}
    options |= {"no_repeat_ngram_size": generate.no_repeat_ngram, "batch_size": generate.batch_size}
    options |= {"cpu": generate.devices == ["cpu"], "fp16": generate.dtype == "float16", "num_workers": 0}
    return command("fairseq-generate", data, **options)
