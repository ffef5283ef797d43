"""The `--arch` names, and the model that a training command asks for."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY, register_model_architecture

from bartgraphsumm.checkpoints.stored import Description
from bartgraphsumm.checkpoints.variants import LISTENERS, VARIANTS, Variant
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig, adjust, architecture_name
from bartgraphsumm.plugin.model import MODEL_NAME, LongBart
from bartgraphsumm.plugin.starting import mend_flags
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given

_LAST = "checkpoint_last.pt"


def _be_like(preset: str, args: Namespace) -> None:
    """A user's architecture sets `like` itself, or calls one of ours, as is fairseq's custom."""
    args.like = getattr(args, "like", preset)


def _register(variant: Variant) -> None:
    register_model_architecture(MODEL_NAME, variant.name)(partial(_be_like, variant.like))


for _name in ARCHITECTURES:
    register_model_architecture(MODEL_NAME, _name)(partial(_be_like, _name))
for _variant in VARIANTS.values():
    _register(_variant)
LISTENERS.append(_register)


def mend_flags_of_every_architecture() -> None:
    """An architecture's function is the only code that fairseq runs between parsing the flags and using them."""
    for name, fill_in in ARCH_CONFIG_REGISTRY.items():
        if getattr(fill_in, "func", None) is not _fill_in_and_mend:
            ARCH_CONFIG_REGISTRY[name] = partial(_fill_in_and_mend, fill_in)


def _fill_in_and_mend(fill_in: Callable[[Any], None], args: Any) -> None:
    fill_in(args)
    if isinstance(args, Namespace):
        mend_flags(args)


def is_long_bart(architecture: str | None) -> bool:
    return issubclass(ARCH_MODEL_REGISTRY.get(architecture, object), LongBart)


def own_code_of(architecture: str) -> str | None:
    """As `Description.own_code` has it."""
    if architecture in VARIANTS:
        return "variant"
    return None if ARCH_MODEL_REGISTRY[architecture] is LongBart else "subclass"


def preset_of(args: Namespace) -> str:
    if not hasattr(args, "like"):
        raise InputError(f'The architecture {args.arch} must name one of ours, as in args.like = "bart_base_long"')
    return architecture_name(args.like)


def changes_in(args: Namespace) -> dict[str, Any]:
    """The fields of `ModelConfig` that a flag or the architecture's function has set."""
    return given(**{each.name: getattr(args, each.name, None) for each in fields(ModelConfig)})


def requested_config(args: Namespace, start: Description | None, vocabulary_size: int) -> ModelConfig:
    """The starting checkpoint's model, or else the architecture's, under the flags that were given."""
    like = preset_of(args)
    preset = ARCHITECTURES[like]
    if start and start.architecture != args.arch and ARCHITECTURES.get(start.architecture) != preset:
        raise InputError(
            f"The starting checkpoint is a {start.architecture}, not a {like}; "
            f"`bartgraphsumm convert CHECKPOINT --arch {like}` makes one from it"
        )
    config = start.config if start else replace(preset, vocabulary_size=vocabulary_size)
    return adjust(config, changes_in(args))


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
