"""The time left for a whole training. fairseq's bar covers one epoch, and its plain log has no estimate."""

import logging
import math
import time
from datetime import timedelta

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 60


class Countdown:
    """Logs the time left, now and then. The pace includes validating and saving, and leaves out starting up."""

    def __init__(self) -> None:
        self.total: int | None = None
        self._first: tuple[int, float] | None = None
        self._last_line = -math.inf

    def tick(self, update: int) -> None:
        """Note that this update is done."""
        now = time.monotonic()
        if self._first is None:
            self._first = (update, now)
        first_update, started = self._first
        is_due = now - self._last_line >= _SECONDS_BETWEEN_LINES
        if is_due and self.total and first_update < update <= self.total:
            seconds_per_update = (now - started) / (update - first_update)
            left = timedelta(seconds=round(seconds_per_update * (self.total - update)))
            logger.info("Update %d of %d, about %s left", update, self.total, left)
            self._last_line = now
