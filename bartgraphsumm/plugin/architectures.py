"""The `--arch` names, and the model that a training command asks for."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from fairseq.models import register_model_architecture

from bartgraphsumm.checkpoints.stored import Description
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig, adjust
from bartgraphsumm.plugin.model import CONFIG_FLAGS, MODEL_NAME
from bartgraphsumm.plugin.starting import mend_flags
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given

_LAST = "checkpoint_last.pt"


for _name in ARCHITECTURES:
    register_model_architecture(MODEL_NAME, _name)(mend_flags)


def requested_config(args: Namespace, start: Description | None, vocabulary_size: int) -> ModelConfig:
    """The starting checkpoint's model, or else the architecture's, under the flags that were given."""
    preset = ARCHITECTURES[args.arch]
    if start and ARCHITECTURES.get(start.architecture) != preset:
        raise InputError(
            f"The starting checkpoint is a {start.architecture}, not a {args.arch}; "
            f"`bartgraphsumm convert CHECKPOINT --arch {args.arch}` makes one from it"
        )
    config = start.config if start else replace(preset, vocabulary_size=vocabulary_size)
    return adjust(config, given(**{name: getattr(args, name, None) for name in CONFIG_FLAGS}))


def starting_checkpoint(args: Namespace) -> tuple[Path | None, bool]:
    """The file that fairseq's trainer is about to load, and whether that resumes a run rather than starts one."""
    resumes = not (args.reset_optimizer or args.reset_dataloader)
    if args.restore_file != _LAST:
        return Path(args.restore_file), resumes
    last = Path(args.save_dir) / f"checkpoint_last{args.checkpoint_suffix}.pt"
    if last.exists():
        return last, resumes
    if args.continue_once:
        return Path(args.continue_once), resumes
    if args.finetune_from_model:
        return Path(args.finetune_from_model), False
    return None, False
