"""Short names for settings and files, which change whenever those do."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

_BLOCK_BYTES = 2**20
_DIGITS = 12


def fingerprint(settings: object, paths: Sequence[Path] = ()) -> str:
    """A short name for these settings and the content of these files and folders."""
    hashed = hashlib.sha256(json.dumps(settings, sort_keys=True, default=str).encode())
    for path in paths:
        for file in _files_at(path):
            hashed.update(f"{file.relative_to(path)}:{file.stat().st_size}".encode(errors="replace"))
            with file.open("rb") as stream:
                while block := stream.read(_BLOCK_BYTES):
                    hashed.update(block)
    return hashed.hexdigest()[:_DIGITS]


def _files_at(path: Path) -> list[Path]:
    # Hidden files are no input, and the unfinished output may be one of them.
    entries = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return [entry for entry in entries if entry.is_file()]
