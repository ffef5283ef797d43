"""The text of a paragraph, from its runs: the stretches of it that have one format."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bartgraphsumm_english.blocks import Block, Role

STRUCK, HIDDEN, DELETED, MOVED, PLACEHOLDER = "struck out", "hidden", "deleted", "moved elsewhere", "placeholder"
# What a tracked change takes out of the document, with its paragraph ends and its numbers.
REMOVED = (DELETED, MOVED)
# Text in the colour of its ground. It is hidden too, but leaves a blank on the page.
INVISIBLE = "invisible"

# A note's mark or a power must not turn "1961" into "19612".
RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The endings of ordinals, and a trade mark.
_NO_POWER = re.compile(r"(?i)(?:st|nd|rd|th|d|e|er|re|TM)\b")
_HYPHENATED = re.compile("[A-Za-z]{2}-|-[A-Za-z]{2}")
# Word puts a mark of direction before the number that a cross-reference gives.
_PLAINER = str.maketrans("\u2011", "-", "\xad\u200e\u200f")
# An empty field of a form shows these words. Only .docx can mark them as no answer, and not every program does.
_PROMPT = re.compile(r"(Click (?:or tap )?(?:here )?to enter (?:text|a date)\.?|Choose an item\.)")
_WORD_END = re.compile(r"[\w.,;:!?)”’%]")
_PUNCTUATION = re.compile(r"[.,;:!?)](?!\w)")


class Height(Enum):
    """Where a run stands to its line. A lifted one is raised by some points, as may be done only for the look."""

    LEVEL = auto()
    RAISED = auto()
    LOWERED = auto()
    LIFTED = auto()


class Run(NamedTuple):
    """Some text. With a `reason`, it is not in force."""

    text: str
    reason: str = ""
    height: Height = Height.LEVEL


def height_of(half_points: int) -> Height:
    """The height of a run that is moved up this far. Less than two points only evens out a line."""
    return Height.LIFTED if half_points >= 4 else Height.LEVEL


def paragraph_blocks(runs: Iterable[Run]) -> list[Block]:
    """The text that is in force, which may be blank, and then a void block for each stretch that is not."""
    kept: list[str] = []
    void: list[Run] = []
    gap: list[Run] = []
    for reason, stretch in groupby(_with_prompts_void(_on_the_line(runs)), key=lambda run: run.reason):
        text = "".join(run.text for run in stretch)
        if reason:
            gap.append(Run(text, reason))
            continue
        if text := _across(kept, gap, text) if gap else text:
            kept.append(text)
        void += gap
        gap = []
    set_aside = (Block(Role.VOID, run.text.strip(), reason=run.reason) for run in void + gap if run.text.strip())
    return [Block(Role.PARAGRAPH, "".join(kept)), *set_aside]


def _on_the_line(runs: Iterable[Run]) -> Iterator[Run]:
    """Runs in which what is raised or lowered shows in the characters, so that 10⁶ is not 106."""
    before = " "
    for (reason, height), alike in groupby((run for run in runs if run.text), key=lambda run: run[1:]):
        text = "".join(run.text for run in alike).translate(_PLAINER)
        if height is Height.LOWERED:
            text = text.translate(LOWERED)
        elif height is Height.RAISED or (height is Height.LIFTED and not before.isspace() and " " not in text.strip()):
            text = _raised(text, before)
        if reason == INVISIBLE:
            yield from (Run(text.strip(), HIDDEN), Run(" ")) if text.strip() else [Run(text)]
            before = " "
        elif text:
            before = before if reason else text[-1]
            yield Run(text, reason)


def _raised(text: str, before: str) -> str:
    """Raised text as it is written on the line, after the character `before`."""
    if (before.isdigit() or before.isspace()) and text.strip() == "o":
        return text.replace("o", "°")
    if before.isdigit() and text.isascii() and text[:1].isalpha() and not _NO_POWER.match(text):
        return "^" + text
    return text if _HYPHENATED.search(text) else text.translate(RAISED)


def _with_prompts_void(runs: Iterable[Run]) -> Iterator[Run]:
    for run in runs:
        for number, part in enumerate([run.text] if run.reason else _PROMPT.split(run.text)):
            if part:
                yield Run(part, PLACEHOLDER if number % 2 else run.reason)


def _across(kept: list[str], gap: list[Run], text: str) -> str:
    """The text that follows a gap, with one space or none between it and what is `kept`."""
    if not kept:
        return text.lstrip(" ")
    if kept[-1].endswith("[") and text.startswith("]"):
        # Bills put what they strike out in brackets.
        kept[-1], text = kept[-1][:-1], text[1:]
    if _PUNCTUATION.match(text):
        kept[-1] = kept[-1].rstrip(" \xa0")
    elif kept[-1][-1:].isspace():
        return text.lstrip(" \xa0")
    elif _WORD_END.fullmatch(kept[-1][-1:]) and text[0].isalnum() and any(map(_parts_words, gap)):
        return " " + text
    return text


def _parts_words(run: Run) -> bool:
    """What is struck out stays on the page, spaces and all. What is deleted or hidden lets its neighbours meet."""
    return run.reason == PLACEHOLDER or (run.reason == STRUCK and not (run.text[0] + run.text[-1]).isalnum())
