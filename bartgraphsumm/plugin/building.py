"""The model that `fairseq-train` asks for: its description, what of it trains, and how it takes its first weights."""

import logging
from argparse import Namespace
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from fairseq.models import ARCH_MODEL_REGISTRY
from torch import Tensor

from bartgraphsumm.checkpoints.bases import Base
from bartgraphsumm.checkpoints.compatibility import recipe_for, require_fit, require_same_input
from bartgraphsumm.checkpoints.stored import Checkpoint, Description, read_torch_file
from bartgraphsumm.checkpoints.variants import variant_named
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.model.bart import Bart, check_weights
from bartgraphsumm.model.lora import is_factor
from bartgraphsumm.model.noise import Noise
from bartgraphsumm.model.tuning import Tuning, narrow_frozen, trained_count, tune
from bartgraphsumm.plugin.architectures import own_code_of, requested_config, starting_checkpoint
from bartgraphsumm.plugin.kept_states import FOLDER, KeptStates
from bartgraphsumm.plugin.model import LongBart
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given

logger = logging.getLogger(__name__)

# The best, the last, a kept one and one being written, in float32.
_CHECKPOINT_BYTES_PER_WEIGHT = 4 * 4


def model_to_train(args: Namespace, prepared: Prepared) -> tuple[LongBart, Description]:
    path, resumes = starting_checkpoint(args)
    start = _load_start(args, path, resumes) if path else None
    # A warm start that is given as --restore-file holds no run to go on with.
    goes_on = resumes and start is not None and start.description.recipe is not None
    config = requested_config(args, start.description if start else None, len(prepared.vocabulary))
    tuning = Tuning(**given(**{each.name: getattr(args, each.name, None) for each in fields(Tuning)}))
    require_fit(prepared.recipe, config)
    recipe = recipe_for(prepared.recipe, config).to_json()
    description = Description(args.arch, config, prepared.vocabulary.to_json(), recipe, tuning=tuning)
    description = replace(description, own_code=own_code_of(args.arch))
    scale = getattr(args, "noisy_tune", None)
    if start:
        weights = start.description.plain(start.weights)
        if not start.description.own_code:
            check_weights(Bart.without_weights(config), weights, str(path))
        require_same_input(prepared, start.description, str(path), same_recipe=resumes)
        if goes_on:
            description = _going_on(description, start.description, str(path))
        else:
            is_trained = start.description.recipe is not None
            base = Base.of(str(path), weights) if is_trained else start.description.base
            description = replace(description, base=base, noise=Noise(scale, args.seed) if scale else None)
    elif scale:
        raise InputError("--noisy-tune perturbs a pretrained model; name one with --finetune-from-model")

    model = model_of(description, str(path), getattr(args, "autocast_bf16", False), is_random=start is None)
    _tune(model, tuning, args)
    if start and not goes_on:
        model.before_loading = partial(_first_weights, model, start.description, description.noise)
    return model, description


def model_of(description: Description, origin: str, autocast: bool = False, is_random: bool = False) -> LongBart:
    name = description.architecture
    if description.own_code == "subclass":
        if name not in ARCH_MODEL_REGISTRY:
            raise InputError(f"{origin} is a {name}; give the --user-dir that registers it")
        return ARCH_MODEL_REGISTRY[name](description.config, autocast, is_random)
    model = LongBart(description.config, autocast, is_random)
    if description.own_code:
        variant_named(name, origin).change(model)
    return model


def _load_start(args: Namespace, path: Path, resumes: bool) -> Checkpoint:
    state = read_torch_file(path)
    start = Checkpoint.from_state(state, str(path))
    # fairseq would take one more step before it looks at the count.
    if resumes and 0 < args.max_update <= state["optimizer_history"][-1]["num_updates"]:
        logger.info("%s has reached --max-update already", path)
        raise SystemExit(0)
    return start


def _going_on(wanted: Description, stored: Description, origin: str) -> Description:
    tuning = wanted.tuning or Tuning()
    # Version 0.1 stored no tuning, and had only BitFit.
    before = stored.tuning or Tuning(bitfit=tuning.bitfit)
    for name in (each.name for each in fields(Tuning)):
        if getattr(tuning, name) != getattr(before, name):
            raise InputError(
                f"{origin} was trained with {name}={getattr(before, name)}, not {getattr(tuning, name)}; "
                "go on with the same flags, or start from it with --finetune-from-model and another --save-dir"
            )
    return replace(wanted, base=stored.base, noise=stored.noise)


def _tune(model: LongBart, tuning: Tuning, args: Namespace) -> None:
    total = trained_count(model)
    tune(model, tuning)
    # A user's own layers have no pretrained weights to protect.
    for name in _own_weights(model):
        model.get_parameter(name).requires_grad_()
    if trained_count(model) < total:
        method = "LoRA" if tuning.lora_rank else "BitFit" if tuning.bitfit else "The run"
        logger.info("%s trains %.3f%% of the parameters", method, 100 * trained_count(model) / total)
    if dtype := getattr(args, "frozen_dtype", None):
        if tuning == Tuning():
            raise InputError("--frozen-dtype has no effect without --bitfit, --lora-rank or --freeze-layers")
        narrow_frozen(model, dtype)
    for stack in (model.encoder, model.decoder):
        stack.checkpoint_activations = getattr(args, "checkpoint_activations", False)
    model.is_encoder_frozen = not trained_count(model.encoder)
    if model.is_encoder_frozen and args.max_epoch != 1:
        reserve = _CHECKPOINT_BYTES_PER_WEIGHT * (total + 2 * trained_count(model))
        model.kept_states = KeptStates(model.encoder, Path(args.save_dir, FOLDER), reserve)


def _own_weights(model: LongBart) -> list[str]:
    """The names of the parameters that a user's code has added, or given another shape."""
    shapes = {name: tensor.shape for name, tensor in Bart.without_weights(model.config).state_dict().items()}
    return [name for name, each in model.named_parameters() if each.shape != shapes.get(name) and not is_factor(name)]


def _first_weights(
    model: LongBart, start: Description, noise: Noise | None, stored: dict[str, Tensor]
) -> dict[str, Tensor]:
    """The start's weights with any factors of its own merged in, and beside them this run's fresh ones.

    Those are LoRA's factors, and the weights of a user's own layers.
    """
    weights = start.plain(stored)
    if noise:
        logger.info("NoisyTune adds noise of scale %g to the starting weights", noise.scale)
        weights = noise.added_to(weights)
    fresh = model.state_dict()
    taken = {name: tensor for name, tensor in weights.items() if name in fresh and tensor.shape == fresh[name].shape}
    if new := [name for name in fresh if name not in taken and not is_factor(name)]:
        logger.info("%d weights are not in the starting model and start fresh, such as %s", len(new), new[0])
    if unused := [name for name in weights if name not in taken]:
        logger.warning("%d weights of the starting model find no place, such as %s", len(unused), unused[0])
    return fresh | taken
