"""Times contenders in turn. Each lives in a process of its own, so that its peak memory is its own."""

import gc
import multiprocessing
import os
import platform
import re
import resource
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import torch

Job = Callable[[], Any]
_jobs: list[Job] = []


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: int
    output: Any


TABLE_HEAD = "| Work | Speed | Seconds, ours and the peer's | Peak MB | Outputs |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    title: str
    ours: Result
    peer: Result
    agreement: str

    def __str__(self) -> str:
        speed, seconds, memory = self._figures()
        return f"{self.title}: {speed} ({seconds} s; {memory} MB; {self.agreement})"

    def in_table(self) -> str:
        return "| " + " | ".join([self.title, *self._figures(), self.agreement]) + " |"

    def _figures(self) -> tuple[str, str, str]:
        ours, peer = self.ours, self.peer
        seconds, memory = f"{ours.seconds:.4g} and {peer.seconds:.4g}", f"{ours.megabytes} and {peer.megabytes}"
        return f"{peer.seconds / ours.seconds:.2f}x", seconds, memory


def parser(description: str | None, rounds: int, device: str = "cpu") -> ArgumentParser:
    options = ArgumentParser(description=description)
    options.add_argument("--device", default=device)
    options.add_argument("--rounds", type=int, default=rounds)
    return options


def machine(device: str = "cpu") -> str:
    if device.startswith("cuda"):
        return f"{torch.cuda.get_device_name(device)}, torch {torch.__version__}"
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    name = match[1] if (match := re.search(r"model name\s*: (.*)", info)) else platform.processor()
    features = [flag for flag in ("avx2", "avx512f", "avx512_vnni", "avx512_bf16", "amx_bf16") if flag in info]
    return f"{name} ({', '.join(features)}), {torch.get_num_threads()} threads, torch {torch.__version__}"


def compare(builders: Mapping[str, Callable[[], Job]], rounds: int, warm_up: bool = True) -> dict[str, Result]:
    """Each builder returns the job to time. `output` is what its first call returned."""
    # The command line turns huge pages on, so every contender gets them.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        workers = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in builders}
        for building in [worker.submit(_build, builders[name]) for name, worker in workers.items()]:
            building.result()
        runs: dict[str, list[Result]] = {name: [] for name in builders}
        for _ in range(rounds + warm_up):
            for name, worker in workers.items():
                runs[name].append(worker.submit(_run).result())
    return {
        name: Result(median(run.seconds for run in each[warm_up:]), each[-1].megabytes, each[0].output)
        for name, each in runs.items()
    }


def _build(builder: Callable[[], Job]) -> None:
    _jobs.append(builder())
    gc.collect()
    # What loading and converting took is not the job's.
    if torch.cuda.is_initialized():
        torch.cuda.reset_peak_memory_stats()
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


def _run() -> Result:
    started = time.perf_counter()
    output = _jobs[0]()
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return Result(time.perf_counter() - started, _peak_megabytes(), output)


def _peak_megabytes() -> int:
    if torch.cuda.is_initialized():
        return torch.cuda.max_memory_allocated() >> 20
    if sys.platform == "linux":
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) >> 10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 20
