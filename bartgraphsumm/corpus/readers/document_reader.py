"""The shape of a reader of documents: what it is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bartgraphsumm.runtime.files import decode, suffix_of
from bartgraphsumm.screenplay.lines import Line, label_lines
from bartgraphsumm.screenplay.script import is_screenplay

# A note's mark or a power must not turn "1961" into "19612".
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class DocumentFile:
    """A file's name and bytes. `screenplay` says whether it is one; None leaves that to its look."""

    path: Path
    raw: bytes
    screenplay: bool | None = None

    @property
    def suffix(self) -> str:
        return suffix_of(self.path)

    @cached_property
    def text(self) -> str:
        """The decoded bytes. Raises InputError for a binary file."""
        return decode(self.raw, self.path)


@dataclass(frozen=True)
class Content:
    """What a file holds: usually one text, and for a screenplay also its labelled `lines`."""

    texts: list[str]
    lines: list[Line] | None = None


@dataclass(frozen=True)
class DocumentReader:
    """One format: whether a file is in it, and what such a file holds."""

    recognizes: Callable[[DocumentFile], bool]
    read: Callable[[DocumentFile], Content]


def screenplay_content(lines: list[Line], file: DocumentFile) -> Content:
    """A screenplay's text, with its labels unless the user wants it read as prose."""
    text = "\n".join(line.text for line in lines)
    if file.screenplay is False:
        return Content([text])
    return Content([text], lines)


def screenplay_in(layout: str, file: DocumentFile) -> Content | None:
    """The screenplay in text that has kept its indentation and blank lines, or None if the text is prose."""
    if file.screenplay is False:
        return None
    lines = label_lines(layout)
    if file.screenplay or (lines and is_screenplay(lines)):
        return screenplay_content(lines, file)
    return None
