"""Temporary copies of users' text, none of which outlasts the process, even if that is killed."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

# What a message calls the place of a file that has no name.
TEMPORARY_FOLDER = Path("the temporary folder (TMPDIR)")
_BYTES_IN_MEMORY = 8 * 2**20
# Its standard input ends when the process that started it does.
_SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


def nameless_file(owner: object) -> IO[bytes]:
    """A file that lasts as long as its owner. It is in memory while it is small, and never has a name on disk."""
    file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
    weakref.finalize(owner, file.close)
    return file


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder, for a program that needs names. A second process removes it if this one is killed."""
    with tempfile.TemporaryDirectory() as folder:
        sweeper = [sys.executable, "-I", "-S", "-c", _SWEEPER, folder]
        with subprocess.Popen(sweeper, stdin=subprocess.PIPE, start_new_session=True):
            yield Path(folder)


class PipedPath(type(Path())):  # type: ignore[misc]
    """What came through a pipe, as a file that can be read many times. Its name is only for readers and messages."""

    @classmethod
    def copy_of(cls, name: str, start: bytes, rest: IO[bytes]) -> Path:
        path = cls(name)
        path._copy = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(path, path._copy.close)
        path._copy.write(start)
        shutil.copyfileobj(rest, path._copy)
        path._copy.flush()
        return path

    def stat(self, **_: Any) -> os.stat_result:
        return os.fstat(self._copy.fileno())

    def open(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(_Cursor(self._copy))


class _Cursor(io.RawIOBase):
    """One reader's place in a file that others read too."""

    def __init__(self, file: io.BufferedRandom) -> None:
        self._file, self._place = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._place)
        size = self._file.readinto(buffer)
        self._place += size
        return size
