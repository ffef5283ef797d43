"""Progress on standard error: a bar on a terminal, an occasional line in a log."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

Item = TypeVar("Item")
_LOG_EVERY_SECONDS = 30


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """The same items, with progress shown as they are taken."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    if sys.stderr.isatty():
        return _with_bar(items, description, total)
    return _with_lines(items, description, total)


def _with_bar(items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    # Redirected results would follow the bar to standard error, so only a terminal's are.
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(description), total=total)
        for item in items:
            yield item
            bar.advance(task)


def _with_lines(items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]:
    last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last_line > _LOG_EVERY_SECONDS:
            count = f"{done}/{total}" if total else str(done)
            print(f"{description}: {count}", file=sys.stderr, flush=True)
            last_line = time.monotonic()
