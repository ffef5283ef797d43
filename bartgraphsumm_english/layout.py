"""The blocks of a plain text, told by the look of its lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.boxes import BOX, EMPTY_ROUND_BOX, box_items
from bartgraphsumm_english.conversation.turns import with_turns
from bartgraphsumm_english.furniture import is_caption, is_notice
from bartgraphsumm_english.mail.pasted import with_history
from bartgraphsumm_english.rows import cells_of
from bartgraphsumm_english.words import count_words
from bartgraphsumm_english.wrapping import BULLET, DASH_OR_NUMBER, UNDERLINE, is_closed, paragraph_spans

_MARKER = re.compile(rf"(?:{BULLET.pattern}|{DASH_OR_NUMBER.pattern})\s*")
_DEEPEST_INDENT = 80
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")
_PAGE_NUMBER = re.compile(r"\d{1,3}")
_MOST_WORDS_OF_HEADING = 12
_FEWEST_CELLS = 3


def blocks_in(text: str) -> tuple[Block, ...]:
    """The blocks of a text whose file, if it had one, marked none. Their offsets count in this text."""
    blocks = [Block(Role.PARAGRAPH, text[start:end], start) for start, end in paragraph_spans(text)]
    return tuple(_with_depths(with_roles(with_history(blocks, text)), text))


def with_roles(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks, with each paragraph that looks like a turn, an item, a heading or the like marked as that.

    One that holds several turns or boxes is cut into those.
    """
    has_round_boxes = any(EMPTY_ROUND_BOX in block.text for block in blocks)
    marked: list[Block] = []
    are_plain: list[bool] = []
    for block in with_turns(blocks):
        is_plain = block.role is Role.PARAGRAPH
        parts = [_by_its_look(block, has_round_boxes) if is_plain else block]
        if parts[0].role in (Role.PARAGRAPH, Role.ITEM) and block.is_ticked is None:
            parts = box_items(parts[0], has_round_boxes)
        marked += parts
        are_plain += [is_plain] * len(parts)
    # Backwards, so that the role of the next block is known.
    for number in reversed(range(len(marked))):
        if are_plain[number] and _is_heading(marked, number):
            marked[number] = replace(marked[number], role=Role.HEADING)
    return tuple(marked)


def _by_its_look(block: Block, has_round_boxes: bool) -> Block:
    text = block.text
    box = BOX.match(text)
    if box and (has_round_boxes or not box["letter"]):
        return block
    marker = None if block.label_length else _MARKER.match(text)
    if block.speaker and not marker:
        return replace(block, role=Role.TURN)
    if is_notice(text):
        return replace(block, role=Role.NOTICE, reason="boilerplate" if any(map(str.isalpha, text)) else "no words")
    if is_caption(text) and not block.speaker:
        return replace(block, role=Role.CAPTION)
    if heading := _MARKDOWN_HEADING.match(text):
        return replace(block, role=Role.HEADING, label_length=heading.end())
    if marker:
        return replace(block, role=Role.ITEM, label_length=marker.end(), marker=marker[0].strip())
    cells = cells_of(text)
    if len(cells) >= _FEWEST_CELLS and "\n" not in text and not is_closed(text):
        # Choices such as "Tea ☐   Milk ☒" are set side by side, as cells are.
        are_choices = all(BOX.search(cell) for cell in cells)
        return block if are_choices else replace(block, role=Role.TABLE)
    return block


def _with_depths(blocks: Sequence[Block], text: str) -> Iterator[Block]:
    """Items, and the paragraphs that are indented under them, with their indents for depths."""
    least = None
    for block in blocks:
        if block.role is not Role.ITEM and least is None:
            yield block
            continue
        before = text[max(block.start - _DEEPEST_INDENT, 0) : block.start].rpartition("\n")[2]
        indent = len(before.expandtabs()) - len(before.expandtabs().lstrip())
        if block.role is Role.ITEM:
            least = indent if least is None else min(least, indent)
        elif least is not None and (indent <= least or block.role is not Role.PARAGRAPH):
            least = None
        yield block if least is None or indent == least else replace(block, depth=indent - least)


def _is_heading(blocks: Sequence[Block], number: int) -> bool:
    """A heading is a short line that is underlined, or that leads to a text or to that text's own heading."""
    if number + 1 == len(blocks) or not _may_be_heading(blocks[number]):
        return False
    block, following = blocks[number], blocks[number + 1]
    if UNDERLINE.fullmatch(following.text):
        return True
    if block.role is Role.ITEM:
        # "1. Scope" heads a section, unless it is one of a list.
        is_listed = number > 0 and blocks[number - 1].role is Role.ITEM
        return block.marker[:1].isdigit() and not is_listed and _is_prose(following)
    if following.role is Role.HEADING:
        # A longer run of short lines is a menu or a list of names.
        return all(each.role is not Role.HEADING for each in blocks[number + 2 : number + 3])
    return _is_prose(following) or following.role in (Role.ITEM, Role.TURN)


def _may_be_heading(block: Block) -> bool:
    words = block.words
    return (
        block.role in (Role.PARAGRAPH, Role.ITEM)
        and not block.speaker
        and count_words(words) <= _MOST_WORDS_OF_HEADING
        and (words[:1].isupper() or words[:1].isdigit())
        and not _PAGE_NUMBER.fullmatch(words)
        and not words.endswith((",", ";"))
        and not is_closed(words)
        and not BOX.search(words)
    )


def _is_prose(block: Block) -> bool:
    return block.role is Role.PARAGRAPH and (count_words(block.text) > _MOST_WORDS_OF_HEADING or is_closed(block.text))
