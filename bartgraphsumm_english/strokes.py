"""Text that is struck out by a combining stroke on each character, which needs no format to carry it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.boxes import BOX

STROKE = "\u0336"
# Some programs strike the spaces too, and some put each stroke before its character.
_STRUCK = re.compile(
    rf"""(?P<space>\ ?) (?P<struck> (?: (?<![^\s(]){STROKE}+ [^{STROKE}] (?:{STROKE}+[^{STROKE}])* (?!{STROKE})
                                      | [^{STROKE}][\u0300-\u0335]*{STROKE}+ | \s(?=\S{STROKE}) )+ ) (?P<after>\ ?)""",
    re.VERBOSE,
)


def with_strokes_void(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block without what is struck out, and then a void block for each such stretch. Offsets no longer hold."""
    for block in blocks:
        if STROKE not in block.text or block.role in NOT_IN_BODY:
            yield block
            continue
        own = replace(block, text=_in_force(block.text), label_length=len(_in_force(block.text[: block.label_length])))
        if any(map(str.isalnum, BOX.sub("", own.words))):
            yield own
            struck = [stretch["struck"] for stretch in _STRUCK.finditer(block.text)]
        else:
            struck = [block.text]
        for text in struck:
            words = text.replace(STROKE, "").strip()
            yield Block(Role.VOID, words, page=block.page, seconds=block.seconds, reason="struck out")


def _in_force(text: str) -> str:
    return _STRUCK.sub(_gap, text)


def _gap(stretch: re.Match[str]) -> str:
    """One space is left between two words, and none before a full stop or at either end."""
    following = stretch.string[stretch.end() : stretch.end() + 1]
    had_space = any(map(str.isspace, stretch[0]))
    is_at_start = not stretch.string[stretch.start() - 1 : stretch.start()].strip("(“")
    return " " if had_space and following.strip(".,;:!?)”") and not is_at_start else ""
