"""Runs the stages that are not done yet, and fills the run's folder."""

import json
import logging
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import IO, Any

from omegaconf import OmegaConf

from bartgraphsumm.errors import InputError
from bartgraphsumm.experiments.config import Experiment
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.stages import Command, Stage
from bartgraphsumm.locks import exclusive
from bartgraphsumm.outputs import open_output, remove, replacing

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
RECORD = "run.json"
_DONE = "done.json"
_PACKAGES = ("bartgraphsumm", "fairseq", "torch", "spacy", "tokenizers", "scikit-learn", "networkx")


def run_experiments(experiments: Sequence[Experiment], dry_run: bool) -> None:
    plans = [Plan(experiment, dry_run) for experiment in experiments]
    waiting = {stage.key: stage for plan in plans for stage in plan.stages if not _is_done(stage)}
    if dry_run:
        for stage in waiting.values():
            print(f"# {stage.title}", *map(shlex.join, stage.commands), sep="\n")
        return
    # A missing fairseq should show now, not after hours of annotation.
    for stage in waiting.values():
        for words in stage.commands:
            _resolved(words)
    for plan in plans:
        with _locked(Path(plan.experiment.out), wait=False):
            costs = {stage.key: _complete(stage) for stage in plan.stages}
            _publish(plan, costs)


def _is_done(stage: Stage) -> bool:
    return (stage.folder / _DONE).is_file() and stage.result.exists()


@contextmanager
def _locked(folder: Path, wait: bool) -> Iterator[IO[Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock, exclusive(lock, str(folder), wait):
        yield lock


def _complete(stage: Stage) -> dict[str, Any]:
    # Another run that shares the cache may be in this stage, and then its result serves both.
    with _locked(stage.folder, wait=True) as lock:
        if _is_done(stage):
            logger.info("== %s: already done", stage.title)
            return dict(json.loads((stage.folder / _DONE).read_bytes()))
        logger.info("== %s", stage.title)
        for leftover in stage.folder.glob(".*.part"):
            remove(leftover)
        started = time.monotonic()
        if stage.before:
            stage.before()
        peak = _execute(stage, lock)
        if stage.after:
            stage.after()
        cost = {"stage": stage.title, "seconds": round(time.monotonic() - started, 1), "peak_megabytes": peak}
        cost |= {"commands": list(map(shlex.join, stage.commands))}
        _write_json(stage.folder / _DONE, cost)
        return cost


def _execute(stage: Stage, lock: IO[Any]) -> int:
    """Run the commands, and return the most memory that one of their processes held."""
    peak = 0
    with ExitStack() as stack:
        stdout = stack.enter_context(open_output(stage.stdout)) if stage.stdout else sys.__stderr__
        processes = []
        for words in stage.commands:
            logger.info("$ %s", shlex.join(words))
            # A command that outlives a killed runner keeps the lock, so no second one writes beside it.
            processes.append(subprocess.Popen(_resolved(words), stdout=stdout, pass_fds=[lock.fileno()]))
            stack.callback(_stop, processes[-1])
        for process in processes:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = max(peak, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10))
            if process.returncode:
                cause = "was killed" if process.returncode < 0 else "failed, for the reason above"
                raise InputError(f"The stage `{stage.title}` {cause}; the same command goes on from there")
    return peak


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    process.wait()


def _resolved(words: Command) -> Command:
    """Programs come from this Python's environment, whether or not it is on the PATH."""
    if words[0] == "bartgraphsumm":
        return [sys.executable, "-m", *words]
    return [_program(word) if word in ("torchrun", "fairseq-train", "fairseq-generate") else word for word in words]


def _program(name: str) -> str:
    if path := shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name):
        return path
    raise InputError(f"{name} is not installed; run `bartgraphsumm setup`")


def _publish(plan: Plan, costs: dict[str, dict[str, Any]]) -> None:
    """The folder changes only after every stage has succeeded, so its files always belong together."""
    out = Path(plan.experiment.out)
    earlier = json.loads((out / RECORD).read_bytes())["files"] if (out / RECORD).is_file() else []
    for path in out.iterdir():
        if path.name in earlier and (path.is_symlink() or path.name not in plan.outputs):
            path.unlink()
    for name, source in plan.outputs.items():
        if source.is_dir():
            (out / name).unlink(missing_ok=True)
            (out / name).symlink_to(os.path.relpath(source.resolve(), out.resolve()))
        else:
            with replacing(out / name) as scratch:
                shutil.copyfile(source, scratch)
    with open_output(out / "config.yaml") as stream:
        stream.write(OmegaConf.to_yaml(asdict(plan.experiment)))
    installed = {str(each.name).lower(): each.version for each in metadata.distributions()}
    versions = {"python": platform.python_version(), **{name: installed.get(name) for name in _PACKAGES}}
    record = {"format": FORMAT_VERSION, "name": plan.experiment.name, "seed": plan.experiment.seed}
    record |= {"versions": versions, "paper": plan.experiment.paper, "files": list(plan.outputs), "stages": costs}
    _write_json(out / RECORD, record)


def _write_json(path: Path, content: object) -> None:
    with open_output(path) as stream:
        print(json.dumps(content, indent=2), file=stream)
