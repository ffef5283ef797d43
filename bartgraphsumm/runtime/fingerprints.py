"""Short names for settings and files, which change whenever those do."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from bartgraphsumm.runtime.walking import walk

_BLOCK_BYTES = 2**20
_DIGITS = 12


def fingerprint(settings: object, paths: Sequence[Path] = ()) -> str:
    """A short name for these settings and the content of these files and folders."""
    hashed = hashlib.sha256(json.dumps(settings, sort_keys=True, default=str).encode())
    for path in paths:
        for entry in walk(path):
            hashed.update(_label(entry, path).encode(errors="replace"))
            if entry.is_file():
                with entry.open("rb") as stream:
                    while block := stream.read(_BLOCK_BYTES):
                        hashed.update(block)
    return hashed.hexdigest()[:_DIGITS]


def stamps_of(path: Path) -> tuple[tuple[str, int], ...]:
    """The name, size and date of each file at a path. They show a change without reading gigabytes."""
    return tuple((_label(entry, path), entry.stat().st_mtime_ns if entry.is_file() else 0) for entry in walk(path))


def _label(entry: Path, root: Path) -> str:
    if entry.is_dir():
        # A linked cluster goes by its folder's real name, and a folder that is linked twice is walked once.
        return f"{entry.relative_to(root)}:{entry.readlink()}:{entry.resolve().name}"
    return f"{entry.relative_to(root)}:{entry.stat().st_size}"
