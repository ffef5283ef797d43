"""The news-wire SGML of NIST's DUC-2004, in which each <TEXT> is a document."""

import html
import re

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
)

_OPENING = re.compile(r"\s*<DOC[\s>]", re.IGNORECASE)
_TEXT_TAG = re.compile(r"</?TEXT>", re.IGNORECASE)
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n[ \t]*\n|\n(?=[ \t])", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")


def recognizes(file: DocumentFile) -> bool:
    return bool(_OPENING.match(file.text))


def read(file: DocumentFile) -> Content:
    # The pieces lie outside and inside a <TEXT> by turns.
    bodies = _TEXT_TAG.split(file.text)[1::2]
    return Content([_story(body) for body in bodies])


def _story(body: str) -> str:
    """The text of one <TEXT>, with a line per paragraph."""
    paragraphs = [_without_markup(paragraph) for paragraph in _PARAGRAPH_BREAK.split(body)]
    return "\n".join(paragraph for paragraph in paragraphs if paragraph)


def _without_markup(paragraph: str) -> str:
    text = _TAG.sub(" ", paragraph)
    text = _ENTITY.sub(_character_for, text)
    text = text.replace("``", '"').replace("''", '"').replace("`", "'")
    return " ".join(text.split())


def _character_for(match: re.Match[str]) -> str:
    entity = match[0].lower()
    if entity == "&md;":
        return "—"
    character = html.unescape(entity)
    # Entities that HTML does not know, such as &UR;, are typesetting codes of the news wire.
    return character if len(character) == 1 else " "


READER = DocumentReader(recognizes, read)
