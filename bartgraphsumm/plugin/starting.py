"""What can be settled only once fairseq's trainer exists: the batch, the schedule, and how a stored run goes on."""

import logging
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from fairseq import checkpoint_utils

from bartgraphsumm.model.cards import find_cards, hide_cards
from bartgraphsumm.model.config import ModelConfig, is_large
from bartgraphsumm.model.schedules import batch_warning, rate_warning, total_updates, update_freq_for
from bartgraphsumm.plugin.continuing import adapt_stored_run
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_integer

logger = logging.getLogger(__name__)

_fairseq_load_checkpoint = checkpoint_utils.load_checkpoint


def settle_before_training() -> None:
    """Hook into `load_checkpoint`, which fairseq calls between making its trainer and building the optimizer."""
    checkpoint_utils.load_checkpoint = _load_checkpoint


def mend_flags(args: Namespace) -> None:
    """Correct the flags that fairseq would misread. This runs when the command line is parsed."""
    # fairseq takes --bf16 to mean a TPU.
    if getattr(args, "bf16", False):
        args.tpu = False
    # Otherwise the first process sends the checkpoint to the others as pickled objects, which torch refuses.
    args.load_checkpoint_on_all_dp_ranks = True
    # Prepared data needs no loader process, and a forked one would keep a copy of every weight that is updated.
    args.num_workers = 0
    # fairseq requires a number here. Zero stands for the run's length, which is known later.
    if getattr(args, "total_num_update", 0) is None:
        args.total_num_update = 0
    if hasattr(args, "save_dir"):
        is_training = hasattr(args, "update_freq")
        if args.cpu and is_training:
            _keep_to_the_cpu(args)
        with one_line_errors():
            _require_usable_cards(args)
        # fairseq's flat float32 copy of the weights is made only on a GPU.
        needs_gpu = args.fp16 and not (args.memory_efficient_fp16 or args.fp16_no_flatten_grads)
        if needs_gpu and (args.cpu or not find_cards().usable):
            logger.warning("--fp16 needs a GPU, so training is in float32")
            args.fp16 = False


def _keep_to_the_cpu(args: Namespace) -> None:
    """In spite of --cpu, fairseq moves gradient norms to any card that it sees, and starts a process for each."""
    # That is fairseq's default. Under torchrun, the launcher's own number takes its place later.
    if args.distributed_world_size == torch.cuda.device_count() and args.distributed_init_method is None:
        args.distributed_world_size = 1
    if args.distributed_backend == "nccl":
        args.distributed_backend = "gloo"
    hide_cards()


def _require_usable_cards(args: Namespace) -> None:
    if args.cpu:
        return
    for index, fault in find_cards().faults.items():
        if index is None:
            logger.warning("No GPU is used: %s", fault)
        elif index == args.device_id or index < args.distributed_world_size:
            raise InputError(fault)


def _load_checkpoint(cfg: Any, trainer: Any, **options: Any) -> Any:
    config = getattr(trainer.get_model(), "config", None)
    if not trainer.cuda and isinstance(config, ModelConfig) and is_large(config):
        logger.warning("Training a large model on the CPU, which takes weeks for a corpus of the papers' size")
    with one_line_errors():
        _settle_batch(trainer)
        length = _length_of(trainer)
        trainer.task.countdown.total = length
        _settle_schedule(trainer, length)
    with _adapting_to(trainer):
        return _fairseq_load_checkpoint(cfg, trainer, **options)


def _settle_batch(trainer: Any) -> None:
    batches = getattr(trainer.cfg.model, "batches_per_update", None)
    if batches is None:
        return
    require_integer("--batches-per-update", batches, 1)
    if list(trainer.cfg.optimization.update_freq) != [1]:
        raise InputError("--batches-per-update sets --update-freq; give only one of them")
    processes = trainer.data_parallel_world_size
    trainer.cfg.optimization.update_freq = [update_freq_for(batches, processes)]
    if warning := batch_warning(batches, processes):
        logger.warning(warning)


def _length_of(trainer: Any) -> int | None:
    batches = trainer.get_train_iterator(epoch=1, load_dataset=True, disable_iterator_cache=True)
    settings = trainer.cfg.optimization
    return total_updates(len(batches), settings.update_freq, settings.max_epoch, settings.max_update)


def _settle_schedule(trainer: Any, length: int | None) -> None:
    schedule = trainer.cfg.lr_scheduler
    if schedule._name != "polynomial_decay":
        return
    if not schedule.total_num_update:
        if length is None:
            raise InputError("The rate decays to the run's end; give --max-epoch, --max-update or --total-num-update")
        schedule.total_num_update = length
        logger.info("The learning rate decays over the run's %d updates", length)
    if length is None or schedule.end_learning_rate:
        return
    if warning := rate_warning(length, schedule.warmup_updates, schedule.total_num_update):
        logger.warning(warning)


@contextmanager
def _adapting_to(trainer: Any) -> Iterator[None]:
    """Within the block, each checkpoint that fairseq reads is edited to fit this trainer."""
    read = checkpoint_utils.load_checkpoint_to_cpu

    def read_and_adapt(*arguments: Any, **options: Any) -> dict[str, Any]:
        state = read(*arguments, **options)
        adapt_stored_run(state, trainer)
        return state

    checkpoint_utils.load_checkpoint_to_cpu = read_and_adapt
    try:
        yield
    finally:
        checkpoint_utils.load_checkpoint_to_cpu = read
