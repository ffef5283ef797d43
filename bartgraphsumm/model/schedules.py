"""A training's length in updates, its batch on any number of devices, and whether its learning rate suits that."""

import math
from collections.abc import Sequence


def total_updates(batches: int, update_freq: Sequence[int], max_epoch: int, max_update: int) -> int | None:
    """The updates of a training, or None if it has no set end. `batches` is what one process has in an epoch.

    As in fairseq, the last `update_freq` holds for all later epochs, and a limit of 0 is no limit.
    """
    frequencies = [update_freq[min(epoch, len(update_freq) - 1)] for epoch in range(max_epoch)]
    by_epochs = sum(math.ceil(batches / frequency) for frequency in frequencies)
    limits = [limit for limit in (by_epochs, max_update) if limit != 0]
    return min(limits, default=None)


def update_freq_for(batches_per_update: int, processes: int) -> int:
    return max(1, round(batches_per_update / processes))


def batch_warning(batches_per_update: int, processes: int) -> str | None:
    actual = processes * update_freq_for(batches_per_update, processes)
    if actual == batches_per_update:
        return None
    return f"{processes} processes cannot share {batches_per_update} batches evenly, so an update has {actual}"


def rate_warning(length: int, warmup_updates: int, total_num_update: float) -> str | None:
    """What is amiss with polynomial_decay, whose rate is 0 once `total_num_update` and the warm-up are both past."""
    idle = length - max(int(total_num_update), warmup_updates + 1)
    if idle > 0:
        return (
            f"{idle:,} of the {length:,} updates have a learning rate of 0, since total_num_update is "
            f"{int(total_num_update):,}; leave it out, and the rate decays over the whole run"
        )
    if length <= warmup_updates:
        return f"The run's {length:,} updates end within its {warmup_updates:,} of warm-up, so the rate stays low"
    return None
