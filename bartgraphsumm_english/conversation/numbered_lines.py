"""A court's or a deposition's transcript, which numbers the lines of each page in its margin."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.conversation.forms import has_ended
from bartgraphsumm_english.labels import label_of, stop_label_of

# That of a video has the time of day in one margin or the other.
_TIME = r"\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
_NUMBERED = re.compile(rf"(?:{_TIME}\s+)?(?P<number>\d{{1,4}})(?:\s+(?P<text>.*))?")
_TIME_AT_END = re.compile(rf"(?:^|\s\s){_TIME}$")
_SIGN_OF_NUMBER = re.compile(r"^[ \t\f·]*(?:[\d:]{5,8} +)?\d{1,4}[ \t·]", re.MULTILINE)
_FEWEST_LINES = 4


def unnumbered_blocks(text: str) -> list[Block] | None:
    """Its paragraphs, and then as notices what stands between its pages. None if its lines have no numbers."""
    if len(_SIGN_OF_NUMBER.findall(text)) < _FEWEST_LINES:
        return None
    # Some programs fill the gaps with dots.
    lines = [stripped for line in text.replace("·", " ").splitlines() if (stripped := line.strip())]
    numbered = _numbered(lines)
    if 2 * len(numbered) < len(lines):
        return None
    said: list[str] = []
    between_pages: list[str] = []
    for at, next_at in pairwise([*numbered, len(lines)]):
        said.append(_TIME_AT_END.sub("", numbered[at]["text"] or "").strip())
        following = numbered.get(next_at)
        ends_page = int(following["number"]) <= int(numbered[at]["number"]) if following else bool(between_pages)
        for line in lines[at + 1 : next_at]:
            (between_pages if ends_page or line.isdigit() else said).append(line)
    paragraphs = [*lines[: min(numbered)], *map(" ".join, _paragraphs(said))]
    return [
        *(Block(Role.PARAGRAPH, paragraph) for paragraph in paragraphs),
        *(Block(Role.NOTICE, line, reason="page header") for line in between_pages),
    ]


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


def _paragraphs(lines: Sequence[str]) -> list[list[str]]:
    paragraphs: list[list[str]] = []
    for previous, line in pairwise(["", *lines]):
        if line and previous and _goes_on(paragraphs[-1], line):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
    return paragraphs


def _goes_on(paragraph: Sequence[str], line: str) -> bool:
    """Labels, headings and the reporter's remarks in brackets stand out. All other lines are wrapped."""
    previous = paragraph[-1]
    label = stop_label_of(line) or label_of(line)
    is_in_capitals = label is not None and label.speaker.isupper()
    if is_in_capitals and (has_ended(previous) or line.startswith(("Q.", "Q ")) or label_of(line)):
        return False
    if paragraph[0].startswith("("):
        return ")" not in previous
    is_heading = previous.isupper() and len(paragraph) == 1 and not stop_label_of(previous)
    return not (is_heading or (has_ended(previous) and (line.startswith("(") or line.isupper() or label_of(line))))
