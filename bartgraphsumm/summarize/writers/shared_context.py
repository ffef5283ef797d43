"""llama.cpp's requests share one context by default, and all of them fail once they overfill it together."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class SharedContext:
    """`tokens` is None where each request has a context of its own."""

    def __init__(self, tokens: int | None) -> None:
        self._tokens, self._taken, self._change = tokens, 0, Condition()

    @contextmanager
    def holding(self, tokens: int) -> Iterator[None]:
        """Waits until so many are free. A request that takes more than all goes alone, since they are an estimate."""
        with self._change:
            self._change.wait_for(lambda: not (self._tokens and self._taken and self._taken + tokens > self._tokens))
            self._taken += tokens
        try:
            yield
        finally:
            with self._change:
                self._taken -= tokens
                self._change.notify_all()
