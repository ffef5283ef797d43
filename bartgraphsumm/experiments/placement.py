"""How a training lies on this machine's devices. The total batch is the config's, whatever their number."""

import os
from dataclasses import dataclass

import torch

from bartgraphsumm.decoding.precision import has_fast_bfloat16
from bartgraphsumm.experiments.config import Precision, Train
from bartgraphsumm.model.cards import find_cards
from bartgraphsumm.model.schedules import update_freq_for
from bartgraphsumm.runtime.errors import InputError

_USUAL_UPDATE_FREQ = 4


@dataclass(frozen=True)
class Placement:
    """Where a training runs. One update has `batches` in all; `processes` is None where the launcher decides it."""

    batches: int
    processes: int | None
    cards: list[int]
    precision: Precision
    nodes: int = 1

    @classmethod
    def of(cls, train: Train, nodes: int = 1) -> "Placement":
        """Place a training on this machine. With several `nodes`, the others are taken to be like this one."""
        cards = find_cards().usable
        wanted = max(1, len(cards)) if train.processes == "auto" else int(train.processes)
        if train.batches_per_update and not train.update_freq:
            batches = train.batches_per_update
        else:
            batches = wanted * (train.update_freq or _USUAL_UPDATE_FREQ)
        precision = _precision(train.precision, cards)
        if train.launcher:
            return cls(batches, None if train.processes == "auto" else wanted, cards, precision)
        devices = nodes * (len(cards) or os.cpu_count() or 1)
        if train.processes == "auto" or wanted > devices:
            wanted = largest_divisor(batches, at_most=min(wanted, devices))
        return cls(batches, wanted, cards[: wanted // nodes], precision, nodes)

    @property
    def update_freq(self) -> int | None:
        if self.processes is None:
            return None
        return update_freq_for(self.batches, self.processes)

    @property
    def actual_batches(self) -> int:
        """The batches that an update really has. That differs from `batches` where the processes do not divide it."""
        if self.processes is None:
            return self.batches
        return self.processes * update_freq_for(self.batches, self.processes)

    def require_precision(self) -> None:
        devices = [torch.device("cuda", index) for index in self.cards]
        if self.precision == "bfloat16" and not all(map(has_fast_bfloat16, devices)):
            raise InputError("These GPUs have no bfloat16; set train.precision to float16")

    def describe(self) -> str:
        devices = f"{len(self.cards)} GPU(s)" if self.cards else "the CPU"
        if self.nodes > 1:
            devices += f" of each of {self.nodes} nodes"
        place = f"{self.processes} process(es) on {devices}" if self.processes else "the launcher's processes"
        return f"{place}, in {self.precision}, with {self.actual_batches} batches to an update"


def largest_divisor(number: int, at_most: int) -> int:
    return max(divisor for divisor in range(1, at_most + 1) if number % divisor == 0)


def _precision(asked: Precision, cards: list[int]) -> Precision:
    devices = [torch.device("cuda", index) for index in cards] or [torch.device("cpu")]
    if asked == "auto" and all(map(has_fast_bfloat16, devices)):
        return "bfloat16"
    # A CPU has no use for float16, so a config written for GPUs trains there in float32.
    if asked in ("auto", "float16"):
        return "float16" if cards else "float32"
    return asked
