"""The labelled lines of Fountain and Final Draft files, which say themselves what each paragraph is."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.errors import InputError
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
_BONEYARD = re.compile(r"/\*.*?\*/", re.DOTALL)
_LINES_SEARCHED = 200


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
        parts = filter(str.strip, "".join(paragraph.xpath("Text/text()")).splitlines())
        lines += [_line(paragraph.sourceline, kind, " ".join(part.split())) for part in parts]
    return lines


def fountain_lines(text: str) -> list[Line]:
    from screenplain.parsers import fountain

    # The parser keeps no line numbers, so each line is found again in the file, which keeps its length here.
    source = [_letters(line) for line in _BONEYARD.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")]
    script = fountain.parse(io.StringIO(text.lstrip("\n")))
    at = text.lstrip("\n").partition("\n\n")[0].count("\n") + 1 if script.title_page else 0
    lines = []
    for kind, rich_text in (pair for paragraph in script for pair in _labelled(paragraph)):
        if words := " ".join(str(rich_text).split()):
            wanted = _letters(words)[:20]
            nearby = range(at, min(at + _LINES_SEARCHED, len(source)))
            at = next((each for each in nearby if wanted in source[each]), at - 1) + 1
            lines.append(_line(max(at, 1), kind, words))
    return lines


def _line(number: int, kind: str, text: str) -> Line:
    # Both formats leave "FADE IN:" to the writer, who usually types it as action.
    return Line(number, "transition" if kind == "action" and fixed_kind(text) == "transition" else kind, text)


def _labelled(paragraph: Any) -> Iterator[tuple[str, Any]]:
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
