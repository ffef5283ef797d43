"""Paragraphs as blocks: which is a heading, a row, a caption or a footnote, and what is struck from each."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bartgraphsumm.corpus.readers.pdf.figures import CAPTION
from bartgraphsumm.corpus.readers.pdf.furniture import NOTE_MARK
from bartgraphsumm.corpus.readers.pdf.pages import Page, Piece, joined
from bartgraphsumm.corpus.readers.pdf.paragraphs import is_item
from bartgraphsumm.corpus.readers.pdf.table_rows import CELL_SEPARATOR
from bartgraphsumm.corpus.readers.runs import RAISED, STRUCK
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.hyphens import line_before, spellings_in
from bartgraphsumm_english.labels import label_of
from bartgraphsumm_english.wrapping import BULLET, is_closed

_LEAST_HEADING_SCALE = 1.15
_SMALL_PRINT = 0.95
_MOST_LINES_OF_HEADING = 3
_MOST_WORDS_OF_BOLD_HEADING = 16
# In font sizes. "9." stands a little further in than "10.", and the next column much further.
_INDENTS = (0.7, 6)
_LEVEL_NOTE_MARK = re.compile(r"\d{1,3}(?=\.? ?[A-Z“\"]| http)")


def blocks_of(
    paragraphs: Sequence[list[Piece]], columns: Sequence[list[Piece]], pages: Sequence[Page], body_size: float
) -> list[Block]:
    spellings = spellings_in("\n".join(line.text for lines in paragraphs for line in lines))
    marks = [set(NOTE_MARK.findall(" ".join(piece.text[1:] for piece in page.pieces))) for page in pages]
    blocks = []
    for lines, depth in zip(
        paragraphs, _depths([lines[0] for lines in paragraphs], _margins(columns, pages)), strict=True
    ):
        page = pages[lines[0].page - 1]
        if _is_footnote(lines[0], page, marks[page.number - 1], body_size):
            role, reason = Role.NOTICE, "footnote"
        else:
            role, reason = _role_of(lines, body_size), ""
        if role is Role.PARAGRAPH and _has_run_in_heading(lines):
            first = lines[0]
            blocks.append(page.block(Role.HEADING, first.heading))
            lines = [replace(first, kept=first.kept.removeprefix(first.heading).lstrip()), *lines[1:]]
        if kept := [line for line in lines if line.kept.strip(" |")]:
            texts = _unwrapped([line.kept for line in kept], spellings)
            parts = [pages[line.page - 1].block(role, text, reason) for line, text in zip(kept, texts, strict=True)]
            blocks.append(replace(Block.joined(parts, ""), depth=depth))
        if struck := [line.struck for line in lines if line.struck]:
            blocks.append(page.block(Role.VOID, "".join(_unwrapped(struck, spellings)), STRUCK))
    return _with_speakers(blocks)


def _depths(first_lines: Sequence[Piece], margins: Mapping[tuple[int, Piece], int]) -> Iterator[int]:
    """How deep each paragraph lies in a list. An item that is indented under another is one deeper."""
    parents: list[Piece] = []
    margin = 0
    for line in first_lines:
        if line.is_row or not is_item(line):
            # A footnote may stand within a list.
            parents = [parent for parent in parents if line.size < parent.size]
            yield 0
            continue
        last_margin, margin = margin, margins[line.page, line]
        if abs(margin - last_margin) >= _INDENTS[1] * line.size:
            # The list goes on in another column.
            parents = [replace(parent, left=parent.left + margin - last_margin) for parent in parents]
        while parents and not _INDENTS[0] < (line.left - parents[-1].left) / line.size < _INDENTS[1]:
            parents.pop()
        yield len(parents)
        parents.append(line)


def _margins(columns: Sequence[list[Piece]], pages: Sequence[Page]) -> dict[tuple[int, Piece], int]:
    """By its page and itself, the left edge of each line's column.

    One that is all indented has the edge of other pages, or that which makes it the twin of the column beside it.
    """
    texts = [lines for column in columns if (lines := [line for line in column if not line.is_row])]
    spans = [joined(lines) for lines in texts]
    known = sorted(round(span.left) for span in spans)
    margins: dict[tuple[int, Piece], int] = {}
    for lines, before, span in zip(texts, [*spans[:1], *spans], spans, strict=False):
        least = span.left - _INDENTS[1] * span.size
        margin = known[bisect_left(known, least)]
        if before.page == span.page and before.right < span.left:
            twin = max(pages[span.page - 1].area.width, before.left + span.right) - before.right
            margin = round(twin) if least < twin < margin else margin
        margins |= {(line.page, line): margin for line in lines}
    return margins


def _with_speakers(blocks: list[Block]) -> list[Block]:
    """A transcript may have its speakers in a column of their own, without colons. Its rows get the usual labels."""
    pairs = [block for block in blocks if block.role is Role.TABLE and block.text.count(CELL_SEPARATOR) == 1]
    turns = {row: replace(row, role=Role.PARAGRAPH, text=row.text.replace(CELL_SEPARATOR, ": ")) for row in pairs}
    names = Counter(label.speaker for turn in turns.values() if is_closed(turn.text) and (label := label_of(turn.text)))
    recurring = [count for count in names.values() if count > 1]
    is_transcript = len(recurring) > 1 and 2 * sum(recurring) > len(pairs)
    return [turns.get(block, block) for block in blocks] if is_transcript else blocks


def _is_footnote(line: Piece, page: Page, marks: Container[str], body_size: float) -> bool:
    """Whether a line opens a note in small print. Its own number may not be raised, if the one in the text is."""
    if line.is_row or line.size > _SMALL_PRINT * body_size or line.baseline < page.height / 2:
        return False
    if number := _LEVEL_NOTE_MARK.match(line.text):
        return number[0].translate(RAISED) in marks
    # A star that nothing in the text points to is a bullet.
    return bool(NOTE_MARK.match(line.text)) and (not line.text.startswith("* ") or "*" in marks)


def _role_of(lines: Sequence[Piece], body_size: float) -> Role:
    if lines[0].is_row:
        return Role.TABLE
    if CAPTION.match(lines[0].text):
        return Role.CAPTION
    return Role.HEADING if _is_heading(lines, body_size) else Role.PARAGRAPH


def _is_heading(lines: Sequence[Piece], body_size: float) -> bool:
    text, size = " ".join(line.text for line in lines), lines[0].size
    if BULLET.match(text) or BOX.search(text) or len(lines) > _MOST_LINES_OF_HEADING or not any(map(str.isalpha, text)):
        return False
    if size >= _LEAST_HEADING_SCALE * body_size:
        return not is_closed(text) or (text.endswith("?") and label_of(text) is None)
    is_bold = all(line.is_bold for line in lines) and size >= _SMALL_PRINT * body_size
    return is_bold and len(text.split()) <= _MOST_WORDS_OF_BOLD_HEADING and not is_closed(text) and not label_of(text)


def _has_run_in_heading(lines: Sequence[Piece]) -> bool:
    """Bold words that end in a stop or a colon are a sentence or a label, and read well as they are."""
    heading, text = lines[0].heading, " ".join(line.kept for line in lines)
    opens_sentence = text.startswith(f"{heading} ") and text[len(heading) + 1].isupper() and is_closed(text)
    return len(heading) > 2 and heading[-1].isalpha() and opens_sentence and not (BULLET.match(text) or label_of(text))


def _unwrapped(lines: Sequence[str], spellings: Container[str]) -> list[str]:
    """The lines, each ending as it must if the next is to follow directly."""
    return [*(line_before(line, following, spellings) for line, following in pairwise(lines)), lines[-1]]
