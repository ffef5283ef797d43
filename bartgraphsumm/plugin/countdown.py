"""The time left for a whole training. fairseq's bar covers one epoch, and its plain log has no estimate."""

import logging
import math
import time
from datetime import timedelta

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 60


class Countdown:
    """The pace includes validating and saving, and leaves out starting up."""

    def __init__(self) -> None:
        self.total: int | None = None
        self._first: tuple[int, float] | None = None
        self._last_line = -math.inf

    def tick(self, update: int) -> None:
        now = time.monotonic()
        first_update, started = self._first = self._first or (update, now)
        if self.total and first_update < update <= self.total and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            seconds = (now - started) / (update - first_update) * (self.total - update)
            logger.info("Update %d of %d, about %s left", update, self.total, timedelta(seconds=round(seconds)))
            self._last_line = now
