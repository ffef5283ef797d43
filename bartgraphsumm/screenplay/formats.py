"""The labelled lines of Fountain and Final Draft files, which say themselves what each paragraph is."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.screenplay.fountain_source import story_lines, strict_source
from bartgraphsumm.screenplay.lines import Line
from bartgraphsumm.screenplay.patterns import fixed_kind

_FINAL_DRAFT_KINDS = {
    "scene heading": "scene",
    "action": "action",
    "general": "action",
    "shot": "action",
    "character": "character",
    "dialogue": "dialogue",
    "lyrics": "dialogue",
    "parenthetical": "parenthetical",
    "transition": "transition",
}
_LINES_SEARCHED = 200
_LETTERS_COMPARED = 20


def final_draft_lines(raw: bytes, path: Path) -> list[Line]:
    from lxml import etree

    try:
        root = etree.fromstring(raw.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: this Final Draft file is damaged ({error.msg})") from None
    if root.tag != "FinalDraft":
        raise InputError(f"{path} is XML, but not Final Draft's")
    lines = []
    for paragraph in root.xpath("Content/Paragraph | Content/Paragraph/DualDialogue/Paragraph"):
        kind = _FINAL_DRAFT_KINDS.get(paragraph.get("Type", "general").lower(), "other")
        parts = "".join(paragraph.xpath("Text/text()")).splitlines()
        lines += [_line(paragraph.sourceline, kind, " ".join(part.split())) for part in parts if part.strip()]
    return lines


def fountain_lines(text: str) -> list[Line]:
    from screenplain.parsers import fountain

    story = story_lines(text)
    script = fountain.parse(io.StringIO(strict_source(story)))
    # The parser keeps no line numbers, so each line is found again in the file.
    source = [_letters(line or "") for line in story]
    number = 0
    lines = []
    for paragraph in script:
        for kind, rich_text in _labelled(paragraph):
            if words := " ".join(str(rich_text).split()):
                number = _line_number(words, source, after=number)
                lines.append(_line(max(number, 1), kind, words))
    return lines


def _line_number(words: str, source: list[str], after: int) -> int:
    """The number, from 1, of the next line that has these words, or `after` if none nearby does."""
    wanted = _letters(words)[:_LETTERS_COMPARED]
    for index in range(after, min(after + _LINES_SEARCHED, len(source))):
        if wanted in source[index]:
            return index + 1
    return after


def _line(number: int, kind: str, text: str) -> Line:
    # Both formats leave "FADE IN:" to the writer, who usually types it as action.
    if kind == "action" and fixed_kind(text) == "transition":
        kind = "transition"
    return Line(number, kind, text)


def _labelled(paragraph: Any) -> Iterator[tuple[str, Any]]:
    """The kind and the text of each line of one of screenplain's paragraphs."""
    match type(paragraph).__name__:
        case "Slug":
            yield "scene", paragraph.line
        case "Transition":
            yield "transition", paragraph.line
        case "Action":
            yield from (("action", line) for line in paragraph.lines)
        case "DualDialog":
            yield from (*_labelled(paragraph.left), *_labelled(paragraph.right))
        case "Dialog":
            yield "character", paragraph.character
            yield from (("parenthetical" if is_aside else "dialogue", text) for is_aside, text in paragraph.blocks)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
