"""A stage's commands as child processes. What they print goes to the stage's log, which the runner follows."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from bartgraphsumm.experiments.stages import Command, Stage
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import open_output

_SECONDS_BETWEEN_LOOKS = 0.05
_CHARACTERS_KEPT = 2**16
_OUR_PROGRAMS = ("torchrun", "fairseq-train", "fairseq-generate")


def execute(stage: Stage, lock: IO[Any], show: Callable[[str], None]) -> int:
    """Run the commands, `show` what they print, and return the most megabytes that one of their processes held."""
    peak, ending = 0, ""
    with ExitStack() as stack:
        log = stack.enter_context(stage.log.open("ab"))
        printed = stack.enter_context(stage.log.open(encoding="utf-8", errors="replace", newline=""))
        printed.seek(0, os.SEEK_END)
        stdout = stack.enter_context(open_output(stage.stdout)) if stage.stdout else log
        running = []
        for words in stage.commands:
            # A command that outlives a killed runner keeps the lock, so no second one writes beside it.
            process = subprocess.Popen(resolved(words), stdout=stdout, stderr=log, pass_fds=[lock.fileno()])
            stack.callback(_stop, process)
            running.append(process)
        while running:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            for process in running:
                peak = max(peak, _reap(process))
            text = printed.read()
            show(text)
            ending = (ending + text)[-_CHARACTERS_KEPT:]
            for process in running:
                if process.returncode:
                    raise InputError(f"The stage `{stage.title}` {_failure(process.returncode, ending)}")
            running = [process for process in running if process.returncode is None]
    return peak


def _failure(status: int, ending: str) -> str:
    """A command's own error is said again, since a launcher buries it under a traceback."""
    errors = re.findall(r"^error: (.+)", ending, re.MULTILINE)
    if errors:
        return f"failed: {errors[-1]}"
    cause = "was killed" if status < 0 else "failed, for the reason above"
    return f"{cause}; the same command goes on from there"


def _reap(process: "subprocess.Popen[bytes]") -> int:
    """If it has ended, set its return code and give its peak in megabytes. `Popen.poll` does not tell the peak."""
    ended, status, usage = os.wait4(process.pid, os.WNOHANG)
    if not ended:
        return 0
    process.returncode = os.waitstatus_to_exitcode(status)
    # macOS counts bytes, and Linux kilobytes.
    units_per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_maxrss // units_per_megabyte


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    process.wait()


def resolved(words: Command) -> Command:
    """The command with its programs taken from this Python's environment, whether or not that is on the PATH."""
    if words[0] == "bartgraphsumm":
        return [sys.executable, "-m", *words]
    return [_program(word) if word in _OUR_PROGRAMS else word for word in words]


def _program(name: str) -> str:
    if path := shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name):
        return path
    raise InputError(f"{name} is not installed; run `bartgraphsumm setup`")
