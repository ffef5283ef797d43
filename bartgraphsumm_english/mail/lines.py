"""A mail line by line, since quoting marks and headers pay no heed to paragraphs, and its lines as blocks again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.mail.notes import MONTH
from bartgraphsumm_english.mail.notices import SIGNATURE_LINE, stands_alone
from bartgraphsumm_english.mail.openings import is_dated, opening_at
from bartgraphsumm_english.mail.stock_texts import may_start_stock_text
from bartgraphsumm_english.words import one_line
from bartgraphsumm_english.wrapping import QUOTING, is_closed, paragraph_spans

# ">50% agree" is a figure, an mbox file puts the mark before any "From", and GroupWise three before an opening.
_NO_MARK = re.compile(r" *>(?:[=$£€]?\d|From |>> (?:On \d|[^>].*>>> *$))")
# "> 50 units" may be a figure too, but not "> 2. Roof" or "> 14 April".
_BOUND = re.compile(rf" *> [$£€]?\d(?!\d?(?:[.)] |(?:st|nd|rd|th)\b|:\d\d| {MONTH.pattern}))")
# An opening is a line of its own, also where a PDF's lines were joined, or Samsung's mail left out the break.
_LINE_BREAK = re.compile(r"\n|(?<=-{8})(?=From: )|(?<=> wrote:) |(?<=[\w.!?]) (?=On (?:(?!On ).){1,150}> wrote:)")
_ONE_LAST_SPACE = re.compile(r"[ \xa0](?:[\r\n]|$)")


@dataclass(frozen=True)
class Line:
    """A line of a block that is not blank.

    Attributes:
        number: Its place among the mail's lines.
        start: Where its words start in the block's text, after any quoting marks.
        paragraph: A number that it shares with the other lines of its paragraph.
        depth: How many times it is quoted.
    """

    number: int
    block: Block
    start: int
    end: int
    paragraph: int
    depth: int
    words: str


def paragraphs_in(text: str) -> list[Block]:
    return [Block(Role.PARAGRAPH, text[start:end], start) for start, end in paragraph_spans(text)]


def with_quoting_marks(paragraphs: Sequence[Block], text: str) -> list[Block]:
    """A text's paragraphs with what was trimmed but counts in a mail: a ">" before, and the space of "-- "."""
    whole = []
    previous_end = 0
    for block in paragraphs:
        gap = text[previous_end : block.start].rpartition("\n")[2]
        start = block.start - len(gap) if ">" in gap else block.start
        opens_signature = block.text.endswith("--") and _ONE_LAST_SPACE.match(text, block.end)
        previous_end = block.end + 1 if opens_signature else block.end
        whole.append(replace(block, text=text[start:previous_end].replace("--\xa0", SIGNATURE_LINE), start=start))
    return whole


def lines_of(blocks: Sequence[Block]) -> list[Line]:
    """The lines of blocks that are not notices or void. A block that comes as history is quoted once more."""
    pieces = [piece for block in blocks if block.role not in (Role.NOTICE, Role.VOID) for piece in _pieces_of(block)]
    lines: list[Line] = []
    paragraph = 0
    has_quoted = False
    for number, (block, text, end) in enumerate(pieces):
        below = pieces[number + 1][1] if number + 1 < len(pieces) else ""
        above = lines[-1] if lines else None
        follows_quote = above is not None and above.depth > 0
        is_bound = not follows_quote and _is_bound(text, above.words if above else "", below, has_quoted)
        marks = QUOTING.match(text) if follows_quote or not (is_bound or _NO_MARK.match(text)) else None
        words = text[marks.end() :] if marks else text
        if not words.strip():
            continue
        if above is None or above.block is not block or is_bound or _are_apart(above, words):
            paragraph += 1
        depth = (block.role is Role.HISTORY) + (marks[0].count(">") if marks else 0)
        has_quoted = has_quoted or depth > 0
        lines.append(Line(len(lines), block, end - len(words), end, paragraph, depth, one_line(words)))
    return lines


def _pieces_of(block: Block) -> Iterator[tuple[Block, str, int]]:
    """Each line of a block with its quoting marks, and the offset of its end."""
    start = 0
    for line_break in _LINE_BREAK.finditer(f"{block.text}\n"):
        yield block, block.text[start : line_break.start()], line_break.start()
        start = line_break.end()


def _is_bound(text: str, above: str, below: str, has_quoted: bool) -> bool:
    """Whether a line is like "> 50 units", and the lines around it give no reason to think that it is quoted."""
    if not _BOUND.match(text) or opening_at([above], 0) or (has_quoted and not above.endswith(":")):
        return False
    marks = QUOTING.match(below)
    return not marks or any(form.match(below) for form in (_BOUND, _NO_MARK)) or is_dated(below[marks.end() :])


def _are_apart(above: Line, words: str) -> bool:
    """Whether two lines of a block belong to different paragraphs."""
    follows_lone_line = stands_alone(above.block.text[above.start : above.end])
    return follows_lone_line or stands_alone(words) or (may_start_stock_text(words) and is_closed(above.words))


def paragraphs_of(lines: Sequence[Line]) -> Iterator[Block]:
    """The lines as blocks. Those of one paragraph are joined, unless one between them is missing."""
    for _, run in groupby(enumerate(lines), key=lambda pair: (pair[1].paragraph, pair[1].number - pair[0])):
        joined = [line for _, line in run]
        yield _block_between(joined[0], joined[-1])


def set_aside(lines: Sequence[Line], role: Role, reason: str) -> list[Block]:
    return [replace(block, role=role, reason=reason) for block in paragraphs_of(lines)]


def _block_between(first: Line, last: Line) -> Block:
    block = first.block
    text = block.text[first.start : last.end]
    if text == block.text and block.role is not Role.HISTORY:
        return block
    return Block(Role.PARAGRAPH, text, block.start + first.start, page=block.page, page_label=block.page_label)
