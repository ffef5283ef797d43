"""The `bartgraphsumm` command. Its modules parse and print, and import the heavy parts only when they run."""

import io
import logging
import os
import sys
from collections.abc import Sequence

from bartgraphsumm.errors import InputError
from graph_construction import GraphError

__all__ = ["main"]


class _StandardErrorHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        # Looked up on each call: a progress bar swaps the stream to print above itself.
        print(prefix + record.getMessage(), file=sys.stderr, flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    from bartgraphsumm.cli.app import app

    # With huge pages, PyTorch spends far less time on first touching large tensors. Child processes inherit this.
    if sys.platform == "linux":
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # Results are UTF-8 wherever they go, also through a pipe on Windows or under the C locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    handler = _StandardErrorHandler()
    loggers = [logging.getLogger(package) for package in ("bartgraphsumm", "graph_construction")]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    try:
        app(arguments, prog_name="bartgraphsumm")
    except (InputError, GraphError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error))
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


def _fail(message: str) -> None:
    print("error: " + " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(1)
