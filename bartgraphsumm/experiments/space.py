"""How much disk the stages that are still to run will take."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.stages import Stage
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tuning import trained_count, tune

# Measured on Multi-News. The later stages' files are small beside these.
_BYTES_PER_CLUSTER = {"corpus": 14_000, "annotate": 44_000, "graph": 6_400}
_BYTES_PER_TOKEN = 3
_BYTES_PER_WEIGHT = 4
_ADAM_MOMENTS = 2


@dataclass
class Need:
    """Bytes on one disk. `least` is enough if every checkpoint is the best so far, and `most` whatever happens."""

    folder: Path
    free: int
    least: int = 0
    most: int = 0


def needs_of(plans: Sequence[Plan]) -> list[Need]:
    """What the plans' remaining stages need of each disk."""
    needs: dict[int, Need] = {}
    being_saved: dict[int, int] = {}
    for plan, stage in _waiting(plans):
        existing = next(path for path in stage.folder.absolute().parents if path.exists())
        disk = existing.stat().st_dev
        need = needs.setdefault(disk, Need(stage.folder.parent, shutil.disk_usage(existing).free))
        size = _size_of(plan, stage)
        copies = 1
        if stage.kind == "train" and (train := plan.experiment.train):
            # The best, the last and the kept ones may all differ, and each new one is written beside the old.
            copies = 2 + (train.keep_interval_updates if train.save_interval_updates else 0)
            being_saved[disk] = max(being_saved.get(disk, 0), size)
        written = _bytes_in(stage.folder)
        need.least += max(size - written, 0)
        need.most += max(size * copies - written, 0)
    for disk, size in being_saved.items():
        needs[disk].least += size
        needs[disk].most += size
    return list(needs.values())


def _waiting(plans: Sequence[Plan]) -> list[tuple[Plan, Stage]]:
    """Each stage that is not done, with a plan that has it. A stage that rows share counts once."""
    stages = {stage.folder: (plan, stage) for plan in plans for stage in plan.own_stages if not stage.is_done}
    return list(stages.values())


def _size_of(plan: Plan, stage: Stage) -> int:
    experiment = plan.experiment
    if stage.kind in _BYTES_PER_CLUSTER:
        _, split = stage.title.split()
        return _BYTES_PER_CLUSTER[stage.kind] * (plan.count_of(split) or 0)
    if stage.kind == "prepare":
        tokens = experiment.recipe.max_source_tokens + experiment.recipe.max_target_tokens
        return _BYTES_PER_TOKEN * tokens * sum(plan.count_of(name) or 0 for name in plan.splits)
    if stage.kind not in ("convert", "train") or experiment.model.config is None:
        return 0
    model = Bart.without_weights(experiment.model.config)
    weights = trained_count(model)
    if stage.kind == "train" and experiment.train and "--no-save-optimizer-state" not in experiment.train.flags:
        tune(model, experiment.train.tuning)
        weights += _ADAM_MOMENTS * trained_count(model)
    return _BYTES_PER_WEIGHT * weights


def _bytes_in(folder: Path) -> int:
    """The size of a folder's files. Hard links to one checkpoint count once."""
    statuses = (file.lstat() for file in folder.glob("*"))
    return sum({status.st_ino: status.st_size for status in statuses}.values())
