"""Bad input ends a command with one line, and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bartgraphsumm.cli.terminal import harmless
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.memory import room_for
from bartgraphsumm_english.errors import PipelineError
from graph_construction import GraphError


@contextmanager
def exiting_on_error(status: int) -> Iterator[None]:
    try:
        with room_for("The work"):
            yield
    except (InputError, GraphError, PipelineError) as error:
        _fail(str(error), status)
    except OSError as error:
        _fail(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error), status)


def _fail(message: str, status: int) -> None:
    print("error: " + harmless(" ".join(message.splitlines())), file=sys.stderr)
    sys.exit(status)
