"""Everything under a folder, through symbolic links too."""

import os
from collections.abc import Iterable
from pathlib import Path


def walk(path: Path) -> list[Path]:
    """The files and the linked folders under a folder, in order; or the file itself.

    Hidden ones are no input, and an unfinished output may be one of them. A link to a folder that is walked anyway is
    listed, but not entered again.
    """
    if not path.is_dir():
        return [path] if path.is_file() else []
    found: list[Path] = []
    waiting, entered = [path], {path.resolve()}
    while waiting:
        entries = _entries_under(waiting.pop())
        found += entries
        for link in filter(Path.is_dir, entries):
            target = link.resolve()
            if entered.isdisjoint([target, *target.parents]) and not leads_back(link, [path, link.parent]):
                entered.add(target)
                waiting.append(link)
    return sorted(found)


def leads_back(link: Path, folders: Iterable[Path]) -> bool:
    """Whether a link leads to one of these folders, or to one above them."""
    return link.is_symlink() and any(folder.resolve().is_relative_to(link.resolve()) for folder in folders)


def _entries_under(folder: Path) -> list[Path]:
    """As `walk`, but without entering any link."""
    entries = (
        Path(parent, name)
        for parent, subfolders, files in os.walk(folder)
        for name in (*subfolders, *files)
        if not name.startswith(".")
    )
    return sorted(entry for entry in entries if entry.is_file() or (entry.is_symlink() and entry.is_dir()))
