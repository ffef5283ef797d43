"""A word processor's paragraphs as blocks, and those blocks as a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile
from bartgraphsumm.corpus.readers.marked_blocks import FEWEST_WORDS_OF_PROSE, with_boxes_joined, with_wraps_joined
from bartgraphsumm.corpus.readers.runs import Run, paragraph_blocks
from bartgraphsumm.corpus.readers.screenplays import screenplay_in
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.dates import date_in
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.mail.pasted import with_history
from bartgraphsumm_english.words import count_words
from bartgraphsumm_english.wrapping import is_closed

HEADER, FOOTER, CONTENTS = "page header", "page footer", "table of contents"

# Word stores the names of its own styles in English, whatever language it shows them in.
_STYLE_ROLES = {
    "title": Role.HEADING,
    "heading": Role.HEADING,
    "caption": Role.CAPTION,
    **dict.fromkeys(("toc", "toc heading", "table of figures", "contents", "contents heading"), Role.NOTICE),
}
_STYLE_LEVEL = re.compile(r" ?\d$")
_OUTLINE_LEVELS = range(9)
_FEWEST_WORDS_OF_CLAUSE = 4
# A box has its own margin, so that forms often have no space beside it.
_BESIDE_BOX = re.compile(r"(?<=[☐☑☒])(?=\w)|(?<=[\w.])(?=[☐☑☒])")
# A bullet that is no box or tick is an ornament.
_SAME_BOXES = str.maketrans("□▢◻❏❐❑❒⬜✅✘❌✔", "☐☐☐☐☐☐☐☐☑✗✗✓", "\ufe0f")
# In twentieths of a point, as indents are.
_TAB, _SPACE, _LEAST_INDENT = 720, 60, 120


@dataclass(frozen=True)
class Layout:
    """What a file says of a paragraph as a whole.

    Attributes:
        styles: The name of its style, and of each one that this is based on.
        outline_level: Its level in the document's outline, from 0.
        marker: The number or the bullet before it. None if it is in no list.
        depth: Its level in its list, from 0.
        left: Its indent.
        first_line: How much further its first line is indented. That of an item hangs out, so this is negative.
    """

    styles: Sequence[str] = ()
    outline_level: int | None = None
    marker: str | None = None
    depth: int = 0
    left: int = 0
    first_line: int = 0


class _Item(NamedTuple):
    indent: int
    depth: int
    has_box: bool


class Nesting:
    """Tells by their indents which paragraphs lie under an item or a box. It must be shown them in order."""

    def __init__(self) -> None:
        self._items: list[_Item] = []
        # The indent of the text before the list. What goes back to it is no part of an item.
        self._margin = 0

    def depth_of(self, text: str, layout: Layout, role: Role | None) -> int:
        has_box = bool(BOX.search(text) or _number_and_box(layout.marker or "")[1])
        is_item = role is None and (has_box or bool(layout.marker))
        typed = text[: len(text) - len(text.lstrip())]
        first_line = layout.first_line + _TAB * typed.count("\t") + _SPACE * typed.count(" ")
        if layout.marker == "":
            # Pandoc gives an item's later paragraphs a blank bullet.
            first_line = 0
        # Prose has indented first lines too, so only under a box do they count.
        counts = is_item or first_line < 0 or any(item.has_box for item in self._items[-1:])
        indent = layout.left + (first_line if counts else 0)
        if role or not (is_item or indent >= self._margin + _LEAST_INDENT):
            self._items.clear()
        while self._items and indent < self._items[-1].indent + _LEAST_INDENT:
            self._items.pop()
        depth = max(self._items[-1].depth + 1 if self._items else 0, layout.depth if layout.marker is not None else 0)
        if is_item:
            self._items.append(_Item(indent, depth, has_box))
        elif not self._items:
            self._margin = 0 if role else layout.left + first_line
        return depth


def blocks_of_paragraph(runs: Sequence[Run], layout: Layout, nesting: Nesting) -> Iterator[Block]:
    """A paragraph, which may be blank, and then whatever in it is not in force.

    A run without text may stand for the paragraph's end, so that a blank one that is hidden shows no number.
    """
    paragraph, *void = paragraph_blocks(runs)
    text = _BESIDE_BOX.sub(" ", paragraph.text)
    words = text.strip()
    number, box = _number_and_box(layout.marker or "")
    role = _role(layout, words)
    depth = nesting.depth_of(text, layout, role) if words or void else 0
    if void and not words:
        # The paragraph's number goes with it.
        void[0] = replace(void[0], text=f"{number or box} {void[0].text}".lstrip())
    elif role is Role.NOTICE:
        yield Block(role, f"{number} {words}".strip(), reason=CONTENTS)
    elif not words and (number or box) and not any(run.reason for run in runs):
        # A number or a box may have a cell or a line to itself.
        yield Block(role or Role.ITEM, number or box)
    elif not (layout.marker and words):
        yield Block(role, words) if role else Block(Role.PARAGRAPH, text, depth=depth)
    else:
        item = Block.item(number, words if BOX.match(words) else f"{box} {words}".lstrip())
        yield replace(item, role=role) if role else replace(item, depth=depth)
    yield from void


def _number_and_box(marker: str) -> tuple[str, str]:
    # Word's second bullet is the letter o.
    is_number = marker != "o" and any(map(str.isalnum, marker))
    box = marker.translate(_SAME_BOXES)
    return (marker, "") if is_number else ("", box if BOX.fullmatch(box) else "")


def _role(layout: Layout, words: str) -> Role | None:
    """The role that a paragraph has by its style or its place in the outline, if any."""
    families = (_STYLE_LEVEL.sub("", name.lower()) for name in layout.styles)
    role = next((_STYLE_ROLES[family] for family in families if family in _STYLE_ROLES), None)
    if role is None and layout.outline_level in _OUTLINE_LEVELS and not is_closed(words):
        role = Role.HEADING
    # Contracts set whole clauses in a heading's style, to have them numbered.
    fewest_words = _FEWEST_WORDS_OF_CLAUSE if layout.marker else FEWEST_WORDS_OF_PROSE
    is_clause = role is Role.HEADING and words.endswith((".", ";")) and count_words(words) >= fewest_words
    return None if is_clause else role


def as_notices(blocks: Iterable[Block], reason: str) -> Iterator[Block]:
    for block in blocks:
        yield block if block.role is Role.VOID else Block(Role.NOTICE, block.text.strip(), reason=reason)


def content_of(blocks: Sequence[Block], around: Iterable[Block], file: DocumentFile) -> Content:
    """The document with these blocks, and with the headers, notes and so on that are `around` them.

    Its date is the one at the head of its text or of its pages. The file's own dates are those of its template and of
    its last saving, which say little of when it was written.
    """
    # Each section may have the same header again.
    around = list(dict.fromkeys(around))
    lines = (block.words for block in blocks if block.role not in NOT_IN_BODY)
    set_aside = [*(block for block in blocks if block.role in NOT_IN_BODY), *around]
    if screenplay := screenplay_in("\n".join(lines), file, set_aside):
        return screenplay
    laid_out = Document.of_blocks(with_wraps_joined(blocks))
    # A mail may have been saved or pasted, with the thread under it.
    marked = with_boxes_joined(with_history(laid_out.blocks, laid_out.text))
    own = [block.text for block in marked if block.role not in (Role.HISTORY, Role.VOID)]
    headers = [block.text for block in around if block.reason == HEADER]
    return Content.of_blocks([*marked, *around], date_in("\n".join(own)) or date_in("\n".join(headers)))
