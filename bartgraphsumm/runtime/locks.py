"""Locks between processes. The system frees them when their holder dies, so a kill leaves none behind."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from bartgraphsumm.runtime.errors import InputError

# Some cluster file systems are mounted without locks.
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


def take_lock(file: IO[Any], name: str, wait: bool = False) -> None:
    """Keep other processes out, or raise InputError if one is in and `wait` is off.

    The lock is never released, but ends when the last process closes the file. So a child that inherits the
    descriptor holds it even after its parent is killed.
    """
    from filelock import lock_descriptor

    try:
        is_ours = lock_descriptor(file.fileno(), blocking=wait)
    except OSError as error:
        if error.errno in _NO_LOCKS:
            return
        raise
    if not is_ours:
        raise InputError(f"Another process is writing {name}; wait for it, or choose another output")


@contextmanager
def temporary_lock(path: Path, name: str) -> Iterator[None]:
    """Hold a lock on a file of its own, which is gone afterwards."""
    while True:
        with path.open("a") as file:
            take_lock(file, name)
            # The last holder may have removed the file between our opening and our locking it.
            if _is_still_at(file, path):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        path.unlink()
                return


def _is_still_at(file: IO[Any], path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
