"""What a job has had from a server: the tokens that it used, and the answers, which are paid for only once."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from threading import Lock

from bartgraphsumm.runtime.companions import companion
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.outputs import resumable
from bartgraphsumm.runtime.resuming import keep_whole_lines
from bartgraphsumm.runtime.streams import is_stream
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.replies import Reply

logger = logging.getLogger(__name__)


class Ledger:
    def __init__(self) -> None:
        self._lock = Lock()
        self._tokens_read = self._tokens_written = 0
        self._path: Path | None = None
        self._earlier: dict[str, Candidate] = {}

    @contextmanager
    def job(self, output: Path | None) -> Iterator[None]:
        """Answers come out of order, so the finished lines of an output do not hold them all."""
        try:
            if output is None or is_stream(output):
                yield
                return
            path = companion(output.resolve(), "answers.partial")
            with resumable(output, path):
                with path.open("r+b") as file:
                    keep_whole_lines(file)
                    file.seek(0)
                    self._earlier = {key: Candidate(*values) for key, values in map(json.loads, file)}
                self._path = path
                yield
        finally:
            self._path = None
            if self._tokens_read or self._tokens_written:
                logger.info("Tokens used: %d read, %d written.", self._tokens_read, self._tokens_written)

    def counted(self, reply: Reply) -> Reply:
        with self._lock:
            self._tokens_read += reply.tokens_read
            self._tokens_written += reply.tokens_written
        return reply

    def answer(self, question: object, ask: Callable[[], Candidate]) -> Candidate:
        """Kept by question and not by job, so that a corpus less a refused cluster is not paid for again."""
        key = fingerprint(question)
        if key in self._earlier:
            return self._earlier[key]
        candidate = ask()
        with self._lock:
            if path := self._path:
                with path.open("a", encoding="utf-8") as file:
                    print(json.dumps([key, astuple(candidate)]), file=file)
        return candidate
