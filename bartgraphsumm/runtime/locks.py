"""Locks between processes. The system frees them when their holder dies, so a kill leaves none behind."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from bartgraphsumm.runtime.errors import InputError

# Some cluster file systems are mounted without locks.
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


@contextmanager
def exclusive(file: IO[Any], name: str, wait: bool = False) -> Iterator[None]:
    """Keep other processes out. The lock lasts while any process has the file open."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise InputError(f"Another process is writing {name}; wait for it, or choose another output") from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
    yield


@contextmanager
def passing_lock(path: Path, name: str) -> Iterator[None]:
    """A lock whose file is gone afterwards."""
    while True:
        with path.open("a") as file, exclusive(file, name):
            # The last holder may have removed the file between our opening and our locking it.
            if _is_at(file, path):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        path.unlink()
                return


def _is_at(file: IO[Any], path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
