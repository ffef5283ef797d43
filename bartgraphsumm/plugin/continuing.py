"""A stored run goes on in another number type, or on another number of devices, as a requeued job may have to."""

import logging
from collections.abc import Sequence
from typing import Any

import torch
from fairseq.optim import OPTIMIZER_REGISTRY
from torch import Tensor

logger = logging.getLogger(__name__)

_ADAMS = ("adam", "fused_adam")
_MOMENTS = ("exp_avg", "exp_avg_sq")
# For each parameter's number, its step count and its moments.
AdamState = dict[int, dict[str, Any]]


def adapt_stored_run(state: dict[str, Any], trainer: Any) -> None:
    """Edit a loaded checkpoint so that it fits this trainer. A warm start holds no run, and stays as it is."""
    if not state.get("last_optimizer_state"):
        return
    stored = state["cfg"]
    _adapt_position(state, stored["distributed_training"]["distributed_world_size"], trainer.data_parallel_world_size)
    optimizer = trainer.cfg.optimizer._name
    if optimizer in _ADAMS and stored["optimizer"]["_name"] == optimizer:
        _adapt_optimizer(state, trainer)


def _adapt_position(state: dict[str, Any], stored_processes: int, processes: int) -> None:
    """Rescale the place in the epoch. Batches are dealt to the processes in turn, and each counts only its own."""
    position = state["extra_state"]["train_iterator"]
    position["iterations_in_epoch"] = position["iterations_in_epoch"] * stored_processes // processes


def _adapt_optimizer(state: dict[str, Any], trainer: Any) -> None:
    """Lay the stored Adam state out as this trainer's optimizer expects it."""
    name, is_flat = _optimizer_of(trainer.cfg)
    history = state["optimizer_history"][-1]
    stored = state["last_optimizer_state"]
    parameters = [parameter for parameter in trainer.get_model().parameters() if parameter.requires_grad]
    (group,) = stored["param_groups"]
    was_flat = len(group["params"]) == 1
    if was_flat == is_flat and history["optimizer_name"] == name:
        return
    logger.info("The stored run used another number type; its optimizer's state carries over")
    if is_flat and not was_flat:
        stored["state"] = flattened(stored["state"], parameters)
        group["params"] = [0]
    elif was_flat and not is_flat:
        stored["state"] = split(stored["state"], parameters)
        group["params"] = list(range(len(parameters)))
    for parameter_state in stored["state"].values():
        parameter_state["step"] = int(parameter_state["step"])
    history["optimizer_name"] = name


def _optimizer_of(cfg: Any) -> tuple[str, bool]:
    """The class that the trainer will build, and whether it lays all parameters end to end in one."""
    common = cfg.common
    if common.memory_efficient_fp16 or common.memory_efficient_bf16:
        return "MemoryEfficientFP16Optimizer", False
    if common.amp:
        return "AMPOptimizer", False
    if common.fp16 or common.bf16:
        return "FP16Optimizer", not (common.bf16 or common.fp16_no_flatten_grads)
    return OPTIMIZER_REGISTRY[cfg.optimizer._name].__name__, False


def split(state: AdamState, parameters: Sequence[Tensor]) -> AdamState:
    """The state of one flat parameter, cut into a state for each of these."""
    separate: AdamState = {number: {"step": state[0]["step"]} for number in range(len(parameters))}
    for moment in _MOMENTS:
        parts = state[0][moment].split([parameter.numel() for parameter in parameters])
        for number, part in enumerate(parts):
            separate[number][moment] = part.view(parameters[number].shape)
    return separate


def flattened(state: AdamState, parameters: Sequence[Tensor]) -> AdamState:
    """The states of these parameters, end to end as that of one. A parameter that never had a gradient gets zeros."""
    flat: dict[str, Any] = {"step": max(int(each["step"]) for each in state.values())}
    for moment in _MOMENTS:
        parts = (
            state[number][moment].flatten() if number in state else torch.zeros(parameter.numel())
            for number, parameter in enumerate(parameters)
        )
        flat[moment] = torch.cat(list(parts))
    return {0: flat}
