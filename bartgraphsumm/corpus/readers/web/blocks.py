"""All the text of some HTML, in blocks with the roles that its tags give."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from bartgraphsumm.corpus.readers.marked_blocks import is_code, with_boxes_joined
from bartgraphsumm.corpus.readers.runs import HIDDEN, STRUCK, Height, Run, paragraph_blocks
from bartgraphsumm.corpus.readers.table_rows import table_blocks
from bartgraphsumm.corpus.readers.web.hidden import ASIDE, VOID_REASONS
from bartgraphsumm.corpus.readers.web.list_numbers import MARKER
from bartgraphsumm.corpus.readers.web.merged_cells import rows_of
from bartgraphsumm.corpus.readers.web.parsing import BLOCK_TAGS, FORMATTING, HEADINGS, names_of
from bartgraphsumm.corpus.readers.web.tree import HEIGHT, WHITE_SPACE, page_tree
from bartgraphsumm.corpus.readers.web.turns import with_headed_turns, with_listed_turns
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.words import one_line
from bartgraphsumm_english.wrapping import is_closed, paragraph_spans

_ROLES = dict.fromkeys(HEADINGS, Role.HEADING) | {"figcaption": Role.CAPTION, "caption": Role.CAPTION}
_FRAGMENT = re.compile(r"\s*<(p|div|h[1-6]|article|section|figure)[ >].*</\1>", re.IGNORECASE | re.DOTALL)
_TAG_WITHOUT_VALUES = re.compile(r"<([A-Za-z][\w-]*)([ \n][^<>=]*)?>")
_END_TAG = re.compile(r"</([\w-]+)")
_QUOTED_MAILS = {"gmail_quote", "yahoo_quoted", "protonmail_quote"}
_SIGNATURES = {"gmail_signature", "moz-signature", "Signature", "AppleMailSignature"}
_LISTS = ("ol", "ul")
_EMPTY_TAGS = ("br", "hr", "wbr", "input")
# The whitespace of HTML. Only a <br>, a <pre> or a style gives a line break.
_SPACES = str.maketrans("\n\r\t\f", "    ")


def is_fragment(text: str) -> bool:
    """Whether a text is a page's paragraphs with their tags, as feeds and scrapers give them."""
    return bool(_FRAGMENT.match(text))


def fragment_blocks(fragment: str) -> list[Block]:
    """The blocks of HTML that a person may have typed, in which not every <word> is a tag."""
    closed = {name.lower() for name in _END_TAG.findall(fragment)}

    def as_text_unless_markup(tag: re.Match[str]) -> str:
        """In "the <title> tag" it is a word, which would hide all that follows. So it is in "a <b and c> d"."""
        name, words = tag[1].lower(), (tag[2] or "").split()
        may_be_open = name in _EMPTY_TAGS or (not words and (name in FORMATTING or name in BLOCK_TAGS))
        is_markup = may_be_open or (name in closed and not {"and", "or", "but"} & set(words))
        return tag[0] if is_markup else f"&lt;{tag[0][1:]}"

    return blocks_within(page_tree(_TAG_WITHOUT_VALUES.sub(as_text_unless_markup, fragment), keeps_comments=True))


def blocks_within(element: Any) -> list[Block]:
    """The blocks within an element of a `page_tree`. Text that stands between two of them is a paragraph."""
    return with_headed_turns(with_listed_turns(_blocks_in(element)))


def _blocks_in(element: Any) -> list[Block]:
    blocks: list[Block] = []
    for is_text, group in groupby(list(_parts(element)), key=lambda part: isinstance(part, Run)):
        parts: list[Any] = list(group)
        blocks += _paragraphs(parts, element) if is_text else [block for part in parts for block in part]
    return with_boxes_joined(blocks)


def _parts(element: Any, is_preformatted: bool = False) -> Iterator[Run | list[Block]]:
    """An element's running text, and the blocks of each child that interrupts it."""
    reason, height = element.get(ASIDE, ""), Height[element.get(HEIGHT, "LEVEL")]
    spaces = {} if is_preformatted or element.get(WHITE_SPACE, "").startswith("pre") else _SPACES
    yield Run((element.text or "").translate(spaces), reason, height)
    for child in element:
        if child.tag == "br":
            yield Run(" " if child.get(ASIDE) == HIDDEN else "\n", reason)
        elif child.tag in BLOCK_TAGS and not is_preformatted:
            yield _blocks_of(child)
        else:
            yield from _parts(child, is_preformatted)
        yield Run((child.tail or "").translate(spaces), reason, height)


def _paragraphs(runs: list[Run], element: Any) -> list[Block]:
    """A block for each line, and then what was taken out of the lines."""
    if not any(run.text.strip() for run in runs):
        return []
    own, *aside = paragraph_blocks(runs)
    lines = [line for line in map(one_line, own.text.split("\n")) if line]
    if aside and aside[0].reason == STRUCK and BOX.fullmatch(own.text.strip()):
        # The box of a task that is struck out goes with it.
        lines, aside[0] = [], replace(aside[0], text=f"{own.text} {aside[0].text}")
    lines = [" ".join(lines)] if lines and element.tag in HEADINGS else _with_boxes_whole(lines)
    return [*(Block(Role.PARAGRAPH, line) for line in lines), *map(_set_aside, aside)]


def _set_aside(block: Block) -> Block:
    return replace(block, role=Role.VOID if block.reason in VOID_REASONS else Role.NOTICE, text=one_line(block.text))


def _with_boxes_whole(lines: list[str]) -> list[str]:
    """A break within the words of a box does not part the rest from it."""
    groups: list[list[str]] = []
    for line in lines:
        if groups and BOX.match(groups[-1][0]) and not is_closed(groups[-1][-1]) and not BOX.search(line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [" ".join(group) for group in groups]


def _blocks_of(element: Any) -> list[Block]:
    if element.tag == "pre":
        return _preformatted(element)
    if element.tag == "table" and _hold_all(element.xpath("tr/* | */tr/* | caption"), element):
        return _table(element)
    if element.tag == "dl":
        return _definitions(element)
    blocks = _blocks_in(element)
    if element.tag == "li":
        return _item(blocks, element)
    # Editors put a list beside the item that it belongs to, and not within it.
    if element.tag in _LISTS and element.getparent().tag in _LISTS:
        return _one_deeper(blocks)
    # Apple Mail and Thunderbird mark an earlier mail by its type.
    if element.get("type") == "cite" or not _QUOTED_MAILS.isdisjoint(names_of(element)):
        return _in_role(blocks, Role.HISTORY, "quoted mail")
    if not _SIGNATURES.isdisjoint(names_of(element)):
        return _in_role(blocks, Role.NOTICE, "signature")
    role = Role.HEADING if element.get("role") == "heading" else _ROLES.get(element.tag)
    return _in_role(blocks, role) if role else blocks


def _one_deeper(blocks: list[Block]) -> list[Block]:
    return [replace(block, depth=block.depth + 1) for block in blocks]


def _in_role(blocks: list[Block], role: Role, reason: str = "") -> list[Block]:
    return [block if block.role in NOT_IN_BODY else replace(block, role=role, reason=reason) for block in blocks]


def _preformatted(element: Any) -> list[Block]:
    """Letters, mails and minutes are set like this too."""
    own, *aside = paragraph_blocks(run for run in _parts(element, is_preformatted=True) if isinstance(run, Run))
    text = own.text
    if element.find("code") is not None or is_code(text):
        blocks = [Block(Role.NOTICE, one_line(line), reason="code") for line in text.split("\n") if line.strip()]
    else:
        blocks = [Block(Role.PARAGRAPH, text[start:end]) for start, end in paragraph_spans(text)]
    return [*blocks, *map(_set_aside, aside)]


def _table(table: Any) -> list[Block]:
    captions = [block for caption in table.iterchildren("caption") for block in _blocks_of(caption)]
    cells = {cell: _blocks_in(cell) for cell in table.xpath("tr/* | */tr/*")}
    return captions + table_blocks([[cells.get(cell, []) for cell in row] for row in rows_of(table)])


def _hold_all(parts: list[Any], element: Any) -> bool:
    """Whether all of an element's text is in these parts of it, as it is unless tags were left out."""
    return "".join(element.text_content().split()) == "".join("".join(part.text_content() for part in parts).split())


def _definitions(element: Any) -> list[Block]:
    """Each term, or a speaker's name, before what is said under it: "Ann: Yes." A question keeps its own line."""
    parts = element.xpath("dt | dd | div/dt | div/dd")
    if not _hold_all(parts, element):
        return _blocks_in(element)
    blocks: list[Block] = []
    term = None
    for part in parts:
        inner = _blocks_in(part)
        first = _first_of_body(inner)
        if first is not None and part.tag == "dd" and term is not None and inner[first].role is Role.PARAGRAPH:
            inner[first] = replace(inner[first], text=f"{blocks.pop(term).text.rstrip(' :')}: {inner[first].text}")
        is_term = part.tag == "dt" and first is not None and not is_closed(inner[first].text.rstrip(":"))
        term = len(blocks) + (first or 0) if is_term else None
        blocks += inner
    return blocks


def _first_of_body(blocks: list[Block]) -> int | None:
    return next((place for place, block in enumerate(blocks) if block.role not in NOT_IN_BODY), None)


def _item(blocks: list[Block], element: Any) -> list[Block]:
    """An item may go on in more paragraphs, or in a list of its own. Those lie deeper."""
    blocks = _one_deeper(blocks)
    first = _first_of_body(blocks)
    if first is not None and blocks[first].role in (Role.PARAGRAPH, Role.HEADING):
        item = Block.item(element.get(MARKER, ""), blocks[first].text)
        blocks[first] = replace(item, role=Role.HEADING) if blocks[first].role is Role.HEADING else item
    return blocks
