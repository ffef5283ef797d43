"""What a page shows beside its text: watermarks, running heads, numbers of pages and lines, a cover and contents."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter

from bartgraphsumm.corpus.readers.pdf.cells import FEWEST_CHARACTERS_OF_LINE, is_figure, is_mid_sentence
from bartgraphsumm.corpus.readers.pdf.figures import CAPTION
from bartgraphsumm.corpus.readers.pdf.pages import Page, Piece, Row, joined, rows_of
from bartgraphsumm.screenplay.patterns import fixed_kind
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.labels import label_of
from bartgraphsumm_english.sentences import ends_sentence, split_sentences

NOTE_MARK = re.compile("[⁰¹²³⁴-⁹]+|[*∗†‡]")

_WATERMARK_SCALE = 1.8
_LARGEST_HEADING_SCALE = 3
_HEADLINE_DEPTH = 0.25

_MOST_RUNNING_ROWS = 3
# In font sizes: the least step between a running line and the text.
_GAP_TO_TEXT = 1.5
# In font sizes. A book's text lies a little to one side of its page.
_MOST_OFF_CENTRE = 2
# Shares of the page's height: where a running line may stand, where most do, hardly any text, and no heading.
_MARGIN = 0.2
_USUAL_MARGIN = 0.125
_NARROW_MARGIN = 0.09
_NARROWEST_MARGIN = 0.065
_SMALL_PRINT = 0.92
# Of the pages with a line at that height, this share has to repeat it.
_LEAST_REPEATED_SHARE = 0.6
_POINTS_OF_PLAY = 2
_BARE_NUMBER = re.compile(r"[-–—\[(| ]*(\d{1,4}|[ivx]{1,6})[-–—\])|. ]*")
_PAGE_LABEL = re.compile(
    r"(?i)(?:^|[-–—|·•] *)p(?:age|\.) ?\d+(?: ?(?:of|/) ?\d+)?(?:$| *[-–—|·•])|^\d+ ?(?:of|/) ?\d+$"
)
_FEWEST_NUMBERED_LINES = 10
_FEWEST_FIFTH_LINES = 2
# The rest of a sentence, or a question to a witness.
_NO_ITEM = re.compile(r"[a-z]|Q\b")

_MOST_WORDS_ON_COVER = 80
_MOST_ROWS_OF_CELLS_ON_COVER = 3
_FEWEST_WORDS_OF_STORY = 6
_ENTRY_OF_FORM = re.compile(r"[\w ]{2,30}: \S")
_ENTRY_OF_CONTENTS = re.compile(r"(?:\. ?){5}\s*(?:\d{1,4}|[ivx]+)$")
_TITLE_OF_CONTENTS = re.compile(r"(?i)(?:table of )?contents")
# A list of figures starts again at the first pages.
_MOST_SHARE_OF_FALLS = 0.15


def without_watermarks(pages: Sequence[Page], body_size: float) -> list[Page]:
    """Without large or pale text that lies across other text, or stands large below a headline's place.

    The second kind differs from a heading in two of three ways: it is pale, on several pages, or huge.
    """
    least_size = _WATERMARK_SCALE * body_size
    uses = Counter(piece for page in pages for piece in set(page.pieces) if piece.size >= least_size)

    def is_watermark(piece: Piece, page: Page) -> bool:
        if piece.size < least_size:
            is_stamp = piece.is_pale and piece.size > body_size
            return is_stamp and any(other.size == body_size and _lies_across(piece, other) for other in page.pieces)
        signs = (piece.is_pale, uses[piece] > 1, piece.size > _LARGEST_HEADING_SCALE * body_size)
        if piece.baseline > _HEADLINE_DEPTH * page.height and sum(signs) > 1:
            return True
        return any(other.size < least_size and _lies_across(piece, other) for other in page.pieces)

    return [page.without((each for each in page.pieces if is_watermark(each, page)), "watermark") for page in pages]


def without_running_lines(pages: Sequence[Page], body_size: float) -> list[Page]:
    """Without headers, footers, and the numbers of pages and lines."""
    pages = list(_without_line_numbers(pages))
    for is_top, reason in ((True, "page header"), (False, "page footer")):
        inward = [rows_of(page.pieces)[:: 1 if is_top else -1] for page in pages]
        edge = _Edge(pages, inward, is_top, body_size)
        pages = [
            page.without(chain.from_iterable(rows[: edge.running_rows(page, rows)]), reason)
            for page, rows in zip(pages, inward, strict=True)
        ]
    return pages


def without_front_matter(pages: Sequence[Page], body_size: float) -> list[Page]:
    """Without a table of contents, and with nothing of a cover but its title."""
    kept = [page.without(_contents(page, len(pages)), "table of contents") for page in pages]
    cover, *rest = kept
    if _is_cover(cover) and any(_has_story(page.pieces) for page in rest):
        pieces = list(chain.from_iterable(rows_of(cover.pieces)))
        # One large word is a logo.
        title = max(pieces, key=lambda piece: (" " in piece.text and piece.size > body_size, piece.size))
        kept[0] = cover.without([piece for piece in pieces if piece.size != title.size] or pieces[1:], "cover page")
    return kept


def _lies_across(large: Piece, small: Piece) -> bool:
    shared_width = min(small.right, large.right) - max(small.left, large.left)
    return shared_width > large.size and large.baseline - large.size / 2 < small.baseline < large.baseline


class _Edge:
    """The top or the bottom of all pages. Each page's rows are given from that edge inward."""

    def __init__(self, pages: Sequence[Page], rows: Sequence[list[list[Piece]]], is_top: bool, size: float) -> None:
        self._is_top, self._body_size = is_top, size
        lines = [
            (self._level(page, row), _without_numbers(row))
            for page, each in zip(pages, rows, strict=True)
            for row in each[:_MOST_RUNNING_ROWS]
        ]
        self._uses = Counter((level + play, text) for level, text in lines for play in (-1, 0, 1))
        self._at_level = Counter(level for level, _ in lines)
        self._repeated_at_level = Counter(level for level, text in lines if self._uses[level, text] > 1)
        self._level_of_title = lines[0][0] if lines else None
        prose = ((page, piece) for page in pages for piece in page.pieces if is_mid_sentence(piece))
        self._depth_of_text = min((self._depth(page, [piece]) for page, piece in prose), default=0)

    def running_rows(self, page: Page, rows: Sequence[list[Piece]]) -> int:
        """How many of a page's first rows are running lines. A gap parts them from the text."""
        count = 0
        for number, row in enumerate(rows[:_MOST_RUNNING_ROWS], 1):
            if not self._may_be_running(page, row) or _is_in_table(rows[number - 1 : number + _MOST_RUNNING_ROWS]):
                break
            is_apart = (
                number == len(rows) or abs(rows[number][0].baseline - row[0].baseline) > _GAP_TO_TEXT * row[0].size
            )
            if is_apart or (joined(row).text.isdecimal() and self._uses[self._level(page, row), ""] > 2):
                count = number
        return count

    def _may_be_running(self, page: Page, row: Sequence[Piece]) -> bool:
        depth = self._depth(page, row) / page.height
        line = joined(row)
        if depth > _MARGIN or fixed_kind(line.text) == "scene" or CAPTION.match(line.text):
            return False
        if (label := label_of(line.text)) and label.seconds is not None:
            return False
        is_small_print = line.size < _SMALL_PRINT * self._body_size and (len(row) > 1 or not line.text[:1].islower())
        if is_small_print and not self._is_top and NOTE_MARK.match(line.text):
            return False
        is_set_off = is_small_print or self._is_centred_beyond_text(page, line)
        if _numbers_page(row, page) or (is_set_off and depth < _NARROW_MARGIN and not _has_story([line])):
            return True
        level = self._level(page, row)
        is_repeated = self._uses[level, _without_numbers(row)] >= (2 if depth < _USUAL_MARGIN else 3)
        return is_repeated and self._repeated_at_level[level] >= _LEAST_REPEATED_SHARE * self._at_level[level]

    def _is_centred_beyond_text(self, page: Page, line: Piece) -> bool:
        """Such a line needs no twin on another page. On the first it may be the title."""
        depth = self._depth(page, [line])
        may_be_heading = line.size > self._body_size or (line.is_bold and depth > _NARROWEST_MARGIN * page.height)
        level = self._level(page, [line])
        is_like_title = level == self._level_of_title and not self._repeated_at_level[level]
        is_beyond = page.number > 1 and depth + line.size < self._depth_of_text and not is_like_title
        is_centred = abs(line.middle[0] - page.area.middle[0]) < _MOST_OFF_CENTRE * line.size
        return is_centred and is_beyond and not may_be_heading

    def _depth(self, page: Page, row: Sequence[Piece]) -> float:
        return row[0].baseline if self._is_top else page.height - row[0].baseline

    def _level(self, page: Page, row: Sequence[Piece]) -> int:
        return round(self._depth(page, row) / _POINTS_OF_PLAY)


def _is_in_table(rows: Sequence[Sequence[Piece]]) -> bool:
    """Whether the first row is like the next ones in its cells and its step, as no running line is."""
    steps = [abs(row[0].baseline - following[0].baseline) for row, following in pairwise(rows)]
    is_even = len(steps) > 1 and max(steps) - min(steps) < _POINTS_OF_PLAY
    return is_even and all(len(row) == len(rows[0]) > 1 for row in rows)


def _without_numbers(row: Sequence[Piece]) -> str:
    """Two sentences that differ in a number are two facts."""
    text = joined(row).text
    return text if ends_sentence(text) and not _BARE_NUMBER.fullmatch(row[-1].text) else re.sub(r"\d+", "", text)


def _numbers_page(row: Sequence[Piece], page: Page) -> bool:
    """A number before some words is more likely a section's, a list's or a scene's."""
    if any(_PAGE_LABEL.search(piece.text) for piece in row):
        return True
    number = _BARE_NUMBER.fullmatch(row[-1].text)
    if number and len(row) == 1:
        return number[1] == str(page.number) or not row[0].text.endswith(".")
    return number is not None and number[1] == str(page.number) and not _BARE_NUMBER.fullmatch(row[0].text)


def _without_line_numbers(pages: Sequence[Page]) -> Iterator[Page]:
    numbers: list[Piece] = []
    for page in pages:
        numbers = _line_numbers(page.pieces, {round(number.right) for number in numbers})
        yield page.without(numbers, "line number")


def _line_numbers(pieces: Sequence[Piece], known: Container[int]) -> list[Piece]:
    """Court papers and manuscripts number their lines or every fifth, in a margin or in the gutter.

    A last page may have only a few, which end at the `known` places of the page before.
    """
    words = [piece for piece in pieces if not piece.text.isdecimal()]
    # A table's rows may be numbered too, but its cells are short.
    if sum(len(piece.text) for piece in words) < FEWEST_CHARACTERS_OF_LINE * len(words):
        return []
    stacks: list[list[Piece]] = []
    for number in sorted((piece for piece in pieces if piece.text.isdecimal()), key=attrgetter("left")):
        if not stacks or number.left > stacks[-1][-1].right:
            stacks.append([])
        stacks[-1].append(number)
    found = []
    for stack in stacks:
        stack.sort(key=attrgetter("baseline"))
        steps = Counter(float(lower.text) - float(number.text) for number, lower in pairwise(stack))
        counts_lines = steps[1] >= _FEWEST_NUMBERED_LINES and not _are_items(stack, pieces)
        if counts_lines or round(stack[0].right) in known or (steps[5] >= _FEWEST_FIFTH_LINES and len(steps) == 1):
            top, bottom, (x, _) = stack[0].baseline, stack[-1].baseline, stack[0].middle
            across = sum(piece.left < x < piece.right and top < piece.baseline < bottom for piece in words)
            if across <= len(stack) // _FEWEST_NUMBERED_LINES:
                found += stack
    return found


def _are_items(numbers: Sequence[Piece], pieces: Sequence[Piece]) -> bool:
    """Whether each number opens a clause or a table's row. Some line numbers stand by a blank or a running line."""
    following = {piece: after.text for row in rows_of(pieces) for piece, after in pairwise(row)}
    return all(number in following and not _NO_ITEM.match(following[number]) for number in numbers)


def _contents(page: Page, page_count: int) -> list[Piece]:
    """Dots lead to the figures of accounts and price lists too. Those neither rise nor stay within the pages."""
    has_title = any(_TITLE_OF_CONTENTS.fullmatch(piece.text) for piece in page.pieces)

    def is_entry(row: Row) -> bool:
        ends_in_number = len(row) > 1 and row[-1].text.isdecimal() and int(row[-1].text[:9]) <= page_count
        return (has_title and ends_in_number) or bool(_ENTRY_OF_CONTENTS.search(joined(row).text))

    rows = rows_of(page.pieces)
    entries = list(filter(is_entry, rows))
    ends = (joined(row).text.replace(".", " ").split()[-1] for row in entries)
    numbers = [int(end) for end in ends if end.isdecimal()]
    falls = sum(lower < number for number, lower in pairwise(numbers))
    are_pages = falls <= _MOST_SHARE_OF_FALLS * len(numbers) or max(numbers) <= page_count
    if not (entries and are_pages and page_count > 2):
        return []
    # The first line of a long entry has no number.
    between = rows[rows.index(entries[0]) : rows.index(entries[-1]) + 1]
    return list(chain.from_iterable(between if len(between) < 2 * len(entries) else entries))


def _is_cover(page: Page) -> bool:
    """Whether a page has a few words, and no sentence, table or form."""
    rows = rows_of(page.pieces)
    lines = [joined(row).text for row in rows]
    if not 0 < sum(len(line.split()) for line in lines) <= _MOST_WORDS_ON_COVER:
        return False
    cells = [row for row in rows if len(row) > 1]
    is_table = len(cells) > _MOST_ROWS_OF_CELLS_ON_COVER or any(is_figure(row[-1]) for row in cells)
    is_form = any(map(BOX.search, lines)) or sum(bool(_ENTRY_OF_FORM.match(line)) for line in lines) > 1
    return not (is_table or is_form or _has_story(page.pieces))


def _has_story(pieces: Sequence[Piece]) -> bool:
    """Whether there is a sentence that is mostly in lower case, as names, dates and addresses are not."""
    for sentence in split_sentences(" ".join(joined(row).text for row in rows_of(pieces))):
        words = sentence.split()[-_FEWEST_WORDS_OF_STORY:]
        is_notice = "rights reserved" in sentence.lower()
        if ends_sentence(sentence) and not is_notice and 2 * sum(map(str.islower, words)) >= len(words):
            return True
    return False
