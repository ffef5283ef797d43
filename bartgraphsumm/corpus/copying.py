"""A corpus from any layout, written again under plain names."""

import json
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from bartgraphsumm.corpus.splits import SPLIT_NAMES, Split
from bartgraphsumm.runtime.files import copy_unzipped
from bartgraphsumm.runtime.outputs import OutputFolder, open_output

FORMAT_VERSION = 1
_MANIFEST = "splits.json"


def write_records(split: Split, output: Path, limit: int | None = None) -> None:
    """Write a split as JSON Lines, which can hold every kind of cluster."""
    with open_output(output) as stream:
        for cluster in islice(split.clusters(), limit):
            print(json.dumps(cluster.to_json(), ensure_ascii=False), file=stream)


def copy_splits(splits: Mapping[str, Split], output: Path) -> None:
    """A line corpus becomes SPLIT.source and SPLIT.target, byte for byte, and any other SPLIT.jsonl."""
    earlier = _names_written_in(output)
    with OutputFolder(output, _MANIFEST, earlier).filling() as folder:
        for key, split in splits.items():
            _copy_split(split, folder, SPLIT_NAMES[key][0])
        # A file of the user's that equals ours is left alone, and stays hers.
        ours = sorted(
            path.name for path in folder.iterdir() if path.name in earlier or not (output / path.name).exists()
        )
        (folder / _MANIFEST).write_text(json.dumps({"format": FORMAT_VERSION, "files": ours}) + "\n", encoding="utf-8")


def _copy_split(split: Split, folder: Path, name: str) -> None:
    if not split.is_lines:
        write_records(split, folder / f"{name}.jsonl")
        return
    copy_unzipped(split.source, folder / f"{name}.source")
    if split.target:
        copy_unzipped(split.target, folder / f"{name}.target")


def _names_written_in(folder: Path) -> list[str]:
    """The files that an earlier copy put in a folder, by its manifest."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        return [_MANIFEST, *manifest["files"]] if manifest["format"] == FORMAT_VERSION else []
    except (OSError, ValueError, KeyError, TypeError):
        return []
