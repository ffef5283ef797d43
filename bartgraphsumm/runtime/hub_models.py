"""Loading and running a model through transformers."""

from collections.abc import Iterator
from contextlib import contextmanager

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Quietly, and with one line for a model that cannot be had."""
    with quietly():
        try:
            yield
        except Exception as error:  # A broken download or file surfaces as almost any exception.
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise InputError(f"{name} could not be loaded: {reason}") from None


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' reports on unused weights and settings."""
    logs = optional("transformers", "metrics").logging
    verbosity = logs.get_verbosity()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(verbosity)
