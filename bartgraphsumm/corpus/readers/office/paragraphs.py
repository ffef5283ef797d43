"""A word processor's paragraphs as blocks, and those blocks as a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile
from bartgraphsumm.corpus.readers.marked_blocks import FEWEST_WORDS_OF_PROSE, with_boxes_joined, with_wraps_joined
from bartgraphsumm.corpus.readers.office.nesting import Indent, Nesting
from bartgraphsumm.corpus.readers.office.numbering import DEPTHS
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
_FEWEST_WORDS_OF_CLAUSE = 4
# A box has its own margin, so that forms often have no space beside it.
_BESIDE_BOX = re.compile(r"(?<=[☐☑☒])(?=\w)|(?<=[\w.])(?=[☐☑☒])")
_SAME_BOXES = str.maketrans("□▢◻❏❐❑❒⬜✅✘❌✔", "☐☐☐☐☐☐☐☐☑✗✗✓", "\ufe0f")
# Not a capital, since "Q." and "A." open turns.
_TYPED_MARKER = re.compile(r"(?P<marker>[•◦▪·*–-]|\(?(?:[a-z]|[ivx]+)[.)]|(?P<number>\(?\d{1,3}[.)][\d.]*)) *\t")


class Layout(NamedTuple):
    """What a file says of a paragraph as a whole.

    Attributes:
        styles: The name of its style, and of each one that this is based on.
        outline_level: Its level in the document's outline, from 0.
        marker: The number or the bullet before it. None if it is in no list.
        depth: Its level in its list, from 0.
        indent: How far from the margin it starts.
    """

    styles: Sequence[str] = ()
    outline_level: int | None = None
    marker: str | None = None
    depth: int = 0
    indent: Indent = Indent()


def blocks_of_paragraph(runs: Sequence[Run], layout: Layout, nesting: Nesting) -> Iterator[Block]:
    """A paragraph, which may be blank, and then whatever in it is not in force.

    A run without text may stand for the paragraph's end, so that a blank one that is hidden shows no number.
    """
    paragraph, *void = paragraph_blocks(runs)
    text, layout = _without_typed_marker(_BESIDE_BOX.sub(" ", paragraph.text), layout)
    words = text.strip()
    number, box = _number_and_box(layout.marker or "")
    role = _role(layout, words)
    if role:
        nesting.end_list()
    if void and not words:
        # The paragraph's number goes with it.
        void[0] = replace(void[0], text=f"{number or box} {void[0].text}".lstrip())
    elif role is Role.NOTICE:
        yield Block(role, f"{number} {words}".strip(), reason=CONTENTS)
    elif not words and (number or box) and not any(run.reason for run in runs):
        # A number or a box may have a cell or a line to itself.
        yield Block(role or Role.ITEM, number or box)
    elif layout.marker and words:
        item = Block.item(number, words if BOX.match(words) else f"{box} {words}".lstrip())
        if role:
            yield replace(item, role=role)
        else:
            yield replace(item, depth=nesting.depth_of(item.text, layout.indent, layout.depth))
    elif role:
        yield Block(role, words)
    else:
        # Pandoc gives an item's later paragraphs a blank bullet, which hangs out in place of their first line.
        indent = layout.indent if layout.marker is None else Indent(layout.indent.left)
        # Each box may have a line of its own.
        for line in text.split("\n") if BOX.search(text) else [text]:
            yield Block(Role.PARAGRAPH, line, depth=nesting.depth_of(line, indent))
            indent = Indent(indent.left)
    yield from void


def _without_typed_marker(text: str, layout: Layout) -> tuple[str, Layout]:
    """A bullet or a number that is typed before a tab, and hangs out, is as good as an automatic one."""
    typed = _TYPED_MARKER.match(text) if layout.marker is None and layout.indent.first_line < 0 else None
    # "1. Scope" may yet turn out to be a heading.
    if typed and (not typed["number"] or is_closed(text.strip())):
        return text[typed.end() :], layout._replace(marker=typed["marker"])
    return text, layout


def _number_and_box(marker: str) -> tuple[str, str]:
    """A bullet that is no box or tick is an ornament. So is the letter o, which is Word's second bullet."""
    is_number = marker != "o" and any(map(str.isalnum, marker))
    box = marker.translate(_SAME_BOXES)
    return (marker, "") if is_number else ("", box if BOX.fullmatch(box) else "")


def _role(layout: Layout, words: str) -> Role | None:
    """The role that a paragraph has by its style or its place in the outline, if any."""
    families = (_STYLE_LEVEL.sub("", name.lower()) for name in layout.styles)
    role = next((_STYLE_ROLES[family] for family in families if family in _STYLE_ROLES), None)
    if role is None and layout.outline_level in DEPTHS and not is_closed(words):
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
