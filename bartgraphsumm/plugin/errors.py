"""Bad input inside a stock fairseq command."""

from collections.abc import Iterator
from contextlib import contextmanager

from bartgraphsumm.runtime.errors import InputError
from graph_construction import GraphError


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Exit with the message, which fairseq would bury in a traceback or replace with its own."""
    try:
        yield
    except (InputError, GraphError) as error:
        raise SystemExit(f"error: {error}") from None
