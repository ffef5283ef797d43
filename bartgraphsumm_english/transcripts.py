"""What a program exported of a meeting or a chat, as turns that read "Ann: words"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.conversation.caption_turns import caption_blocks
from bartgraphsumm_english.conversation.captions import captions_in
from bartgraphsumm_english.conversation.numbered_lines import unnumbered
from bartgraphsumm_english.labels import possible_label_of, stop_label_of
from bartgraphsumm_english.labels.stamps import DATE_AND_TIME, WITHOUT_DIRECTION_MARKS
from bartgraphsumm_english.layout import blocks_in, with_roles

# Most texts lack two such times, and are spared the work of finding their blocks.
_TIME_NEAR_START = re.compile(
    r"^(?:.{0,100}?(?:\d:\d\d| (?:ago|seconds?)\r?$)|.{6,20}?\d\.\d\d.{0,10}[-\]] )", re.MULTILINE
)


def exported_blocks(text: str) -> list[Block] | None:
    """The turns of a plain text that is captions, or a conversation with times or numbered lines. Else None."""
    if turns := rejoined_turns([Block(Role.PARAGRAPH, text)]):
        return turns
    if len(_TIME_NEAR_START.findall(text)) <= 1:
        return None
    blocks = blocks_in(text)
    return in_plain_form(blocks) if _has_turns(blocks) and any(map(_has_time, blocks)) else None


def rejoined_turns(blocks: Sequence[Block]) -> list[Block] | None:
    """The turns of captions or of a deposition, which times or numbers have cut into lines. None for other blocks."""
    own = [block for block in blocks if block.role not in NOT_IN_BODY]
    set_aside = [block for block in blocks if block.role in NOT_IN_BODY]
    if captions := captions_in("\n".join(block.text for block in own)):
        return caption_blocks(captions) + set_aside
    paragraphs = with_roles(unnumbered(own))
    return in_plain_form(paragraphs) + set_aside if _has_turns(paragraphs) else None


def in_plain_form(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with each turn as "Ann: words" however its label was written. Their offsets no longer hold."""
    plain = []
    in_full: dict[str, str] = {}
    for block in blocks:
        if block.role is not Role.TURN or not block.speaker:
            plain.append(block)
            continue
        written = block.text[: block.label_length]
        label = possible_label_of(written) or stop_label_of(written)
        if label and block.speaker in (label.speaker, label.in_full):
            in_full[block.speaker] = label.in_full
        if block.words:
            words = block.part(block.label_length, len(block.text))
            name = f"{in_full.get(block.speaker, block.speaker)}: "
            turn = Block.joined([replace(words, text=name, label_length=len(name), shifts=()), words], "")
            plain.append(turn if turn.shifts else replace(turn, text=turn.text.translate(WITHOUT_DIRECTION_MARKS)))
    return plain


def _has_turns(blocks: Sequence[Block]) -> bool:
    return any(block.role is Role.TURN for block in blocks)


def _has_time(block: Block) -> bool:
    label = possible_label_of(block.text[: block.label_length]) if block.role is Role.TURN else None
    return block.reason == DATE_AND_TIME or bool(label and label.is_timed)
