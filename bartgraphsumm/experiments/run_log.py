"""What a run shows while it lasts: run.log, which is only ever added to, and loss.svg."""

import logging
import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from bartgraphsumm.experiments import loss_curve
from bartgraphsumm.experiments.stages import Stage
from bartgraphsumm.runtime.errors import InputError

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_PLOTS = 60


class RunLog:
    def __init__(self, file: TextIO, plot: Path, training: Stage | None) -> None:
        self._file = file
        self._plot = plot
        self._training = training
        self._last_plot = time.monotonic()

    def show(self, printed: str) -> None:
        """Pass on what a command printed."""
        if not printed:
            return
        for stream in (sys.stderr, self._file):
            print(printed, end="", file=stream, flush=True)
        if "loss" in printed and time.monotonic() - self._last_plot > _SECONDS_BETWEEN_PLOTS:
            self.draw()

    def draw(self) -> None:
        """Bring the plot up to date. If that fails, warn once and go on, since a plot is never worth a run."""
        self._last_plot = time.monotonic()
        try:
            if not loss_curve.is_free(self._plot):
                raise InputError(f"{self._plot} is another program's file")
            if self._training:
                loss_curve.draw_losses(self._training.log, self._plot)
            else:
                self._plot.unlink(missing_ok=True)
        except (InputError, OSError) as error:
            if self._training:
                logger.warning("The loss is not plotted: %s", error)
            self._training = None


@contextmanager
def run_log(folder: Path, training: Stage | None, warnings: Sequence[str]) -> Iterator[RunLog]:
    """Open the folder's log. Until the block ends, the package's own messages go there too."""
    with (folder / "run.log").open("a", encoding="utf-8", errors="replace") as file:
        print(f"# {shlex.join(sys.argv)}", file=file, flush=True)
        for warning in warnings:
            print(f"warning: {warning}", file=file, flush=True)
        handler = logging.StreamHandler(file)
        handler.setFormatter(logging.Formatter("%(asctime)s | %(message)s", "%Y-%m-%d %H:%M:%S"))
        logging.getLogger("bartgraphsumm").addHandler(handler)
        log = RunLog(file, folder / "loss.svg", training)
        try:
            yield log
        except (InputError, OSError) as error:
            print(f"error: {error}", file=file)
            raise
        finally:
            log.draw()
            logging.getLogger("bartgraphsumm").removeHandler(handler)
