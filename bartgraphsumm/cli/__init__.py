"""The `bartgraphsumm` command. Its modules parse and print, and import the heavy parts only when they run."""

import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bartgraphsumm.cli.errors import exiting_on_error
from bartgraphsumm.cli.terminal import harmless
from bartgraphsumm.runtime.command import one_command, set_aside

__all__ = ["main"]


class _StandardErrorHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._warnings: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = harmless(record.getMessage())
        if record.levelno >= logging.WARNING:
            message = "warning: " + message
            # A file may be read more than once, as a table is for its header.
            if message in self._warnings:
                return
            self._warnings.add(message)
        # Looked up on each call: a progress bar swaps the stream to print above itself.
        print(message, file=sys.stderr, flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    from bartgraphsumm.cli.app import app

    # With huge pages, PyTorch spends far less time on first touching large tensors. Child processes inherit this.
    if sys.platform == "linux":
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # Results are UTF-8 wherever they go, also through a pipe on Windows or under the C locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    handler = _StandardErrorHandler()
    loggers = [
        logging.getLogger(package) for package in ("bartgraphsumm", "bartgraphsumm_english", "graph_construction")
    ]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    try:
        with exiting_on_error(status=1), one_command(), _tidy_on_termination():
            # The shell may have sent standard output or standard error to a file among the documents.
            set_aside(1, 2)
            app(arguments, prog_name="bartgraphsumm")
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


@contextmanager
def _tidy_on_termination() -> Iterator[None]:
    """`kill` and a scheduler's time limit then unwind as Ctrl-C does, which removes scratch files."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, _unwind)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _unwind(number: int, _: object) -> None:
    # A scheduler and `run` may both send one, and a second would break off the wait for workers, which then hang.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(128 + number)
