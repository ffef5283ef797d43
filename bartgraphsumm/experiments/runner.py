"""Runs the stages that are not done yet, and fills the run's folder."""

import json
import logging
import shlex
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from bartgraphsumm.experiments.config import Experiment
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.preflight import Preflight
from bartgraphsumm.experiments.processes import execute
from bartgraphsumm.experiments.run_folder import RunFolder
from bartgraphsumm.experiments.run_log import RunLog, run_log
from bartgraphsumm.experiments.stages import Stage
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.locks import take_lock
from bartgraphsumm.runtime.outputs import open_output, remove
from bartgraphsumm.runtime.settings import given

logger = logging.getLogger(__name__)


def run_experiments(experiments: Sequence[Experiment], dry_run: bool) -> None:
    require_corpus(experiments, dry_run)
    plans = [Plan(experiment) for experiment in experiments]
    preflight = Preflight(plans, dry_run)
    preflight.check()
    if dry_run:
        waiting = {stage.key: stage for plan in plans for stage in plan.stages if not stage.is_done}
        for stage in waiting.values():
            print(f"# {stage.title}", *map(shlex.join, stage.commands), sep="\n")
        return
    for plan in plans:
        with locked(Path(plan.experiment.out), wait=False):
            finish(plan, preflight.warnings)


def require_corpus(experiments: Sequence[Experiment], dry_run: bool) -> None:
    if not dry_run and any(experiment.data is None for experiment in experiments):
        raise InputError("This experiment needs a corpus; give its folder with --data")


@contextmanager
def locked(folder: Path, wait: bool) -> Iterator[IO[Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as lock:
        take_lock(lock, str(folder), wait)
        yield lock


def finish(plan: Plan, warnings: Sequence[str]) -> None:
    """Do what is left of a plan, and fill its folder, which the caller has locked."""
    with run_log(Path(plan.experiment.out), plan.training, warnings) as log:
        if plan.waiting("train"):
            logger.info("Training will have %s", plan.placement.describe())
        costs = {stage.key: complete(stage, log) for stage in plan.stages}
        RunFolder(plan).publish(costs)


def complete(stage: Stage, log: RunLog) -> dict[str, Any]:
    """Run a stage unless it is done, and return its receipt: its time, its peak memory and its commands."""
    # Another run that shares the cache may be in this stage, and then its result serves both.
    with locked(stage.folder, wait=True) as lock:
        if stage.is_done:
            logger.info("== %s: already done", stage.title)
            return _receipt_of(stage)
        logger.info("== %s", stage.title)
        for leftover in stage.folder.glob(".*.part"):
            remove(leftover)
        started = time.monotonic()
        if stage.before:
            stage.before()
        # Jobs on a cluster may have done these.
        done = [_receipt_of(shard) for shard in stage.shards if shard.is_done]
        commands = [shard.commands[0] for shard in stage.shards if not shard.is_done] if done else stage.commands
        for words in commands:
            logger.info("$ %s", shlex.join(words))
        peak = execute(replace(stage, commands=commands), lock, log.show)
        if stage.after:
            stage.after()
        cost = {
            "stage": stage.title,
            "seconds": round(time.monotonic() - started + max((each["seconds"] for each in done), default=0), 1),
            "peak_megabytes": max([peak, *(each["peak_megabytes"] for each in done)]),
            "commands": [*(line for each in done for line in each["commands"]), *map(shlex.join, commands)],
            **given(number_type=stage.number_type),
        }
        with open_output(stage.receipt) as stream:
            print(json.dumps(cost, indent=2), file=stream)
        return cost


def _receipt_of(stage: Stage) -> dict[str, Any]:
    return dict(json.loads(stage.receipt.read_bytes()))
