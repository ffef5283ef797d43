"""A court's or a deposition's transcript, which numbers the lines of each page in its margin."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.conversation.forms import has_ended
from bartgraphsumm_english.labels import label_of, stop_label_of

# That of a video has the time of day in one margin or the other.
_TIME = r"\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
_NUMBERED = re.compile(rf"(?:{_TIME}\s+)?(?P<number>\d{{1,4}})(?:\s+(?P<text>.*))?")
_TIME_AT_END = re.compile(rf"(?:^|\s\s){_TIME}$")
_SIGN_OF_NUMBER = re.compile(r"^[ \t\f·]*(?:[\d:]{5,8} +)?\d{1,4}[ \t·]", re.MULTILINE)
# Some programs fill the gaps with dots, and a PDF's gaps may have been taken for those of a table.
_FILLING = str.maketrans("·|", "  ")
_FEWEST_LINES = 4
_LONGEST_ACRONYM = 4


def unnumbered(blocks: Sequence[Block]) -> list[Block]:
    """Its paragraphs, and then as notices what stands between its pages. Empty if its lines have no numbers."""
    if sum(len(_SIGN_OF_NUMBER.findall(block.text)) for block in blocks) < _FEWEST_LINES:
        return []
    lines = [
        Block(Role.PARAGRAPH, text, page=block.page, page_label=block.page_label)
        for block in blocks
        for line in block.text.translate(_FILLING).splitlines()
        if (text := line.strip())
    ]
    numbered = _numbered([line.text for line in lines])
    if 2 * len(numbered) < len(lines):
        return []
    said: list[Block] = []
    between_pages: list[Block] = []
    for at, next_at in pairwise([*numbered, len(lines)]):
        said.append(replace(lines[at], text=_TIME_AT_END.sub("", numbered[at]["text"] or "").strip()))
        if next_at in numbered:
            ends_page = int(numbered[next_at]["number"]) <= int(numbered[at]["number"])
        else:
            # The last page has a foot if the others do.
            ends_page = bool(between_pages)
        for line in lines[at + 1 : next_at]:
            (between_pages if ends_page or line.text.isdigit() else said).append(line)
    notices = (replace(line, role=Role.NOTICE, reason="page header") for line in between_pages)
    return [*lines[: min(numbered)], *map(Block.joined, _paragraphs(said)), *notices]


def _numbered(lines: Sequence[str]) -> dict[int, re.Match[str]]:
    """The lines whose numbers count up. A page's own number is not in step with those."""
    numbered = {}
    last = 0
    for at, (match, following) in enumerate(pairwise([*map(_NUMBERED.fullmatch, lines), None])):
        if match is None:
            continue
        number = int(match["number"])
        if (match["text"] and number in (1, last + 1)) or (following and int(following["number"]) == number + 1):
            numbered[at], last = match, number
    return numbered


def _paragraphs(lines: Sequence[Block]) -> list[list[Block]]:
    paragraphs: list[list[Block]] = []
    previous = ""
    for line in lines:
        if line.text and previous and _goes_on(paragraphs[-1][0].text, previous, line.text):
            paragraphs[-1].append(line)
        elif line.text:
            paragraphs.append([line])
        previous = line.text
    return paragraphs


def _goes_on(first: str, previous: str, line: str) -> bool:
    """Labels, headings and the reporter's remarks in brackets stand out. All other lines are wrapped."""
    if (label := label_of(line)) and (has_ended(previous) or not line[label.length :][:1].islower()):
        return False
    if (label := stop_label_of(line)) and (label.speaker == "Q" or (label.speaker.isupper() and has_ended(previous))):
        return False
    if first.startswith("("):
        return ")" not in previous
    is_heading = previous == first and _is_in_capitals(first) and not stop_label_of(first)
    return not (is_heading or (has_ended(previous) and (line.startswith("(") or _is_in_capitals(line))))


def _is_in_capitals(line: str) -> bool:
    return line.isupper() and len(line) > _LONGEST_ACRONYM
