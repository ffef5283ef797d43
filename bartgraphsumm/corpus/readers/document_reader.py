"""The shape of a reader of documents: what it is given, and what it returns."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from bartgraphsumm.runtime.files import as_text, suffix_of
from bartgraphsumm.screenplay.lines import Line
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.layout import with_roles
from bartgraphsumm_english.transcripts import in_plain_form, rejoined_turns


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
        """The decoded bytes, with each letter and its accent as one character. Raises InputError for a binary file."""
        return normalize("NFC", as_text(self.raw, self.path))


@dataclass(frozen=True)
class Content:
    """What a file holds: usually one document, and for a screenplay also its labelled `lines`."""

    documents: list[Document]
    lines: list[Line] | None = None

    @classmethod
    def of_blocks(cls, blocks: Iterable[Block], date: datetime.date | None = None) -> "Content":
        """One document. What its file marks as no more than a paragraph gets the role that it has in plain text."""
        filled = [_composed(block) for block in blocks if block.text]
        if turns := rejoined_turns(filled):
            return cls([Document.of_blocks(turns, date=date, marked_kind=Kind.CONVERSATION)])
        return cls([Document.of_blocks(in_plain_form(with_roles(filled)), date=date)])


@dataclass(frozen=True)
class DocumentReader:
    """One format: whether a file is in it, and what such a file holds."""

    recognizes: Callable[[DocumentFile], bool]
    read: Callable[[DocumentFile], Content]


def _composed(block: Block) -> Block:
    """A letter and its accent as one character. Apart, the accent would end a word."""
    label = normalize("NFC", block.text[: block.label_length])
    return replace(block, text=normalize("NFC", block.text), label_length=len(label))
