"""Short names for settings and files, which change whenever those do."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path


def fingerprint(settings: object, paths: Sequence[Path] = ()) -> str:
    """A short name for these settings and the content of these files and folders."""
    hashed = hashlib.sha256(json.dumps(settings, sort_keys=True, default=str).encode())
    for path in paths:
        # Hidden files are no input, and the unfinished output may be one of them.
        for file in sorted(path.rglob("[!.]*")) if path.is_dir() else [path]:
            if file.is_file():
                hashed.update(f"{file.relative_to(path)}:{file.stat().st_size}".encode(errors="replace"))
                with file.open("rb") as stream:
                    while block := stream.read(2**20):
                        hashed.update(block)
    return hashed.hexdigest()[:12]
