"""Outputs that are written where they stand, and never replaced: pipes, devices, and files that the shell opened."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from bartgraphsumm.runtime.errors import InputError

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>[0-9]+)(?:/task/[0-9]+)?)/fd/(?P<number>[0-9]{1,9})")
# Linux follows no more.
_MOST_LINKS = 40


def is_stream(path: Path) -> bool:
    return _descriptor_behind(path) is not None or (path.exists() and not path.is_file() and not path.is_dir())


def require_open(path: Path) -> None:
    """Raise InputError if a path names a descriptor that takes no writing."""
    number = _own_descriptor(path)
    if number is not None:
        try:
            os.write(number, b"")
        except OSError:
            raise InputError(f"{path} is not open for writing; give another output") from None


def open_stream(path: Path) -> BinaryIO:
    number = _own_descriptor(path)
    if number is None:
        return path.open("ab")
    sys.stdout.flush()
    # Opened anew, the file would not share its position with the shell, and each would write over the other.
    return os.fdopen(number, "wb", closefd=False)


def _own_descriptor(path: Path) -> int | None:
    found = _descriptor_behind(path)
    if found is None or found["process"] not in (None, Path("/proc/self").resolve().name):
        return None
    return int(found["number"])


def _descriptor_behind(path: Path) -> re.Match[str] | None:
    """Links are followed one at a time, since the last would lead on to the open file's own name."""
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if found := _DESCRIPTOR.fullmatch(str(path)):
            return found
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None
