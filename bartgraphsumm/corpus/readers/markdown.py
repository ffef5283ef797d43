"""Markdown, without its markup, front matter and blocks of code."""

import re
from typing import TYPE_CHECKING

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A---\n(?:.+\n){1,50}?---\n")
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".md", ".markdown")


def read(file: DocumentFile) -> Content:
    return screenplay_in(file.text, file) or Content([_prose(file.text)])


def _prose(markdown: str) -> str:
    """A line for each paragraph, heading and cell."""
    from markdown_it import MarkdownIt

    lines = []
    for block in MarkdownIt().enable("table").parse(_FRONT_MATTER.sub("", markdown)):
        if block.children:
            lines.append("".join(_text_of(token) for token in block.children))
    return "\n".join(lines)


def _text_of(token: "Token") -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    return _BREAKS.get(token.type, "")


READER = DocumentReader(recognizes, read)
