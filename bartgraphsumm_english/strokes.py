"""Text that is struck out by a combining stroke on each character, which needs no format to carry it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.boxes import BOX

STROKE = "\u0336"
# A stroke follows its character and that character's accents. Some programs put it before the character instead.
_STROKE_AFTER = rf"[^{STROKE}][\u0300-\u0335]{{0,3}}{STROKE}+"
_STROKES_BEFORE = rf"(?<![^\s(])(?:{STROKE}+[^{STROKE}])+(?!{STROKE})"
_SPACE_LEFT_OUT = rf"\s(?=\S{STROKE})"
_STRUCK = re.compile(rf" ?(?:{_STROKES_BEFORE}|{_STROKE_AFTER}|{_SPACE_LEFT_OUT})+ ?")


def with_strokes_void(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block without what is struck out, and then a void block for each such stretch. Offsets no longer hold."""
    for block in blocks:
        if STROKE not in block.text or block.role in NOT_IN_BODY:
            yield block
            continue
        text = _STRUCK.sub(_gap, block.text)
        label = _STRUCK.sub(_gap, block.text[: block.label_length])
        own = replace(block, text=text, label_length=len(label))
        has_words = any(map(str.isalnum, BOX.sub("", own.words)))
        if has_words:
            yield own
        for struck in _STRUCK.findall(block.text) if has_words else [block.text]:
            words = struck.replace(STROKE, "").strip()
            yield Block(Role.VOID, words, page=block.page, seconds=block.seconds, reason="struck out")


def _gap(stretch: re.Match[str]) -> str:
    """One space is left between two words, and none before a full stop or at either end."""
    following = stretch.string[stretch.end() : stretch.end() + 1]
    had_space = any(map(str.isspace, stretch[0]))
    is_at_start = not stretch.string[stretch.start() - 1 : stretch.start()].strip("(“")
    return " " if had_space and following.strip(".,;:!?)”") and not is_at_start else ""
