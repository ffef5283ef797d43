"""Runs the stages that are not done yet, and fills the run's folder."""

import json
import logging
import shlex
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bartgraphsumm.experiments.config import Experiment
from bartgraphsumm.experiments.fairseq_commands import placement_for
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.preflight import Preflight
from bartgraphsumm.experiments.processes import execute
from bartgraphsumm.experiments.run_folder import RunFolder
from bartgraphsumm.experiments.run_log import RunLog, run_log
from bartgraphsumm.experiments.stages import Stage
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.locks import exclusive
from bartgraphsumm.runtime.outputs import open_output, remove

logger = logging.getLogger(__name__)


def run_experiments(experiments: Sequence[Experiment], dry_run: bool) -> None:
    if not dry_run and any(experiment.data is None for experiment in experiments):
        raise InputError("This experiment needs a corpus; give its folder with --data")
    plans = [Plan(experiment) for experiment in experiments]
    preflight = Preflight(plans, dry_run)
    preflight.check()
    if dry_run:
        waiting = {stage.key: stage for plan in plans for stage in plan.stages if not stage.is_done}
        for stage in waiting.values():
            print(f"# {stage.title}", *map(shlex.join, stage.commands), sep="\n")
        return
    for plan in plans:
        out = Path(plan.experiment.out)
        with _locked(out, wait=False), run_log(out, plan.training, preflight.warnings) as log:
            if plan.experiment.train and plan.waiting("train"):
                logger.info("Training will have %s", placement_for(plan.experiment, plan.experiment.train).describe())
            costs = {stage.key: _complete(stage, log) for stage in plan.stages}
            RunFolder(plan).publish(costs)


@contextmanager
def _locked(folder: Path, wait: bool) -> Iterator[IO[Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as lock, exclusive(lock, str(folder), wait):
        yield lock


def _complete(stage: Stage, log: RunLog) -> dict[str, Any]:
    """Run a stage unless it is done, and return its receipt: its time, its peak memory and its commands."""
    # Another run that shares the cache may be in this stage, and then its result serves both.
    with _locked(stage.folder, wait=True) as lock:
        if stage.is_done:
            logger.info("== %s: already done", stage.title)
            return dict(json.loads(stage.receipt.read_bytes()))
        logger.info("== %s", stage.title)
        for leftover in stage.folder.glob(".*.part"):
            remove(leftover)
        started = time.monotonic()
        if stage.before:
            stage.before()
        for words in stage.commands:
            logger.info("$ %s", shlex.join(words))
        peak = execute(stage, lock, log.show)
        if stage.after:
            stage.after()
        cost = {
            "stage": stage.title,
            "seconds": round(time.monotonic() - started, 1),
            "peak_megabytes": peak,
            "commands": [shlex.join(words) for words in stage.commands],
        }
        with open_output(stage.receipt) as stream:
            print(json.dumps(cost, indent=2), file=stream)
        return cost
