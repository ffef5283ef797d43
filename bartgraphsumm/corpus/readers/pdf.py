"""PDF with a text layer."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bartgraphsumm.corpus.cleaning import unwrap
from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)
from bartgraphsumm.runtime.errors import InputError

MAX_PAGES = 2000
# A scan may still have a few words of real text on each page, such as a stamp or a page number.
_FEWEST_WORDS_PER_PAGE = 3
# The width of a character in the 12-point Courier of screenplays.
_COURIER_POINTS = 7.2
_MAX_INDENT = 200
# A gap of more than this share of a line's height is a blank line.
_BLANK_LINE_SHARE = 0.7
_LAYOUT_SPACES = re.compile(r"^ +|(?<= ) +", re.MULTILINE)


class _PrintedLine(NamedTuple):
    """`left` is in points from the edge of the page."""

    left: float
    text: str


def recognizes(file: DocumentFile) -> bool:
    return file.raw.lstrip().startswith(b"%PDF-")


def read(file: DocumentFile) -> Content:
    layout = _layout(file)
    return screenplay_in(layout, file) or Content([unwrap(_LAYOUT_SPACES.sub("", layout))])


def _layout(file: DocumentFile) -> str:
    """The text with each line's indentation, and a blank line where the page leaves room for one."""
    lines, page_count = _read_pages(file)
    word_count = sum(len(line.text.split()) for line in lines)
    if not lines or word_count < _FEWEST_WORDS_PER_PAGE * page_count:
        raise InputError(f"{file.path}: this PDF has no text layer, so it is probably a scan; run OCR on it first")
    margin = min(line.left for line in lines)
    indented = []
    for line in lines:
        indent = min(round((line.left - margin) / _COURIER_POINTS), _MAX_INDENT)
        indented.append(" " * indent + line.text)
    return "\n".join(indented)


def _read_pages(file: DocumentFile) -> tuple[list[_PrintedLine], int]:
    """The lines of all the pages, and the number of pages."""
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    lines: list[_PrintedLine] = []
    try:
        with pdfplumber.open(io.BytesIO(file.raw)) as pdf:
            page_count = len(pdf.pages)
            if page_count > MAX_PAGES:
                raise InputError(f"{file.path} has {page_count} pages, past the limit of {MAX_PAGES}")
            for page in pdf.pages:
                lines.extend(_lines_on(page))
                page.close()
    except InputError:
        raise
    except Exception as error:  # Damaged bytes surface as almost any exception.
        raise InputError(f"{file.path}: this PDF is damaged or locked by a password ({type(error).__name__})") from None
    return lines, page_count


def _lines_on(page: Any) -> Iterator[_PrintedLine]:
    last_bottom = None
    for line in page.extract_text_lines(return_chars=False, layout=True, x_tolerance=1.5):
        height = line["bottom"] - line["top"]
        if last_bottom is None or line["top"] - last_bottom > _BLANK_LINE_SHARE * height:
            yield _PrintedLine(line["x0"], "")
        yield _PrintedLine(line["x0"], line["text"])
        last_bottom = line["bottom"]


READER = DocumentReader(recognizes, read)
