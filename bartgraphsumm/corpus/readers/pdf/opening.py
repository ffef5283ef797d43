"""Opening a PDF, and taking from each page what is written and drawn on it."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from pypdfium2 import PdfDocument, PdfiumError
from pypdfium2 import raw as pdfium

from bartgraphsumm.corpus.readers.pdf.accents import with_accents
from bartgraphsumm.corpus.readers.pdf.annotations import annotations_of
from bartgraphsumm.corpus.readers.pdf.drawings import drawing_of, rules_in
from bartgraphsumm.corpus.readers.pdf.forms import with_drawn_marks, with_fields, without_blanks
from bartgraphsumm.corpus.readers.pdf.fractions import with_fractions
from bartgraphsumm.corpus.readers.pdf.glyphs import UNKNOWN
from bartgraphsumm.corpus.readers.pdf.letters import Letter, letters_of
from bartgraphsumm.corpus.readers.pdf.pages import Page, View
from bartgraphsumm.corpus.readers.pdf.pieces import pieces_of, text_of
from bartgraphsumm.corpus.readers.pdf.sight import parted_by_sight
from bartgraphsumm.corpus.readers.pdf.strikes import with_strikes
from bartgraphsumm.corpus.readers.runs import HIDDEN
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import Role

MAX_PAGES = 2000
# A dense page has 8,000.
MAX_CHARACTERS = 10_000 * MAX_PAGES
# A broadsheet that places each letter by itself has half as many.
MAX_TEXTS_ON_A_PAGE = 100_000
_PASSWORD_ERROR = 4
_MOST_UNKNOWN_SHARE = 0.2


def read_pages(raw: bytes, path: Path) -> list[Page]:
    try:
        with closing(PdfDocument(raw)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"{path} has {len(pdf)} pages, past the limit of {MAX_PAGES}")
            _require_little_text(pdf, path)
            pdf.init_forms()
            return [_read_page(pdf, index) for index in range(len(pdf))]
    except PdfiumError as error:
        if error.err_code == _PASSWORD_ERROR:
            raise InputError(f"{path}: this PDF is locked by a password; save a copy without one") from None
        raise InputError(f"{path}: this PDF is damaged or cut short") from None


def _require_little_text(pdf: Any, path: Path) -> None:
    """A small file may unpack to any amount of text. Counting letters is thirty times as fast as reading them."""
    characters = 0
    for number, page in enumerate(pdf, 1):
        with closing(page):
            # PDFium lays out a whole page before it counts, with 100 bytes for each letter.
            if pdfium.FPDFPage_CountObjects(page) > MAX_TEXTS_ON_A_PAGE:
                texts = page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])
                if next(islice(texts, MAX_TEXTS_ON_A_PAGE, None), None):
                    raise InputError(f"{path}: page {number} is past the limit of {MAX_TEXTS_ON_A_PAGE} pieces of text")
            characters += page.get_textpage().count_chars()
        if characters > MAX_CHARACTERS:
            raise InputError(f"{path} unpacks to more than the limit of {MAX_CHARACTERS} characters")


def _read_page(pdf: Any, index: int) -> Page:
    with closing(pdf[index]) as source:
        written = letters_of(source)
        [(turns, _)] = Counter(letter.turns or 0 for letter in written).most_common(1) or [(0, 0)]
        view = View(source.get_bbox(), turns)
        drawing = drawing_of(source, view)
        annotations = annotations_of(source, view)
        seen, hidden = parted_by_sight(written, drawing, annotations.overlays, source, view)
    shapes = drawing.shapes
    page = Page(index + 1, pdf.get_page_label(index), view.area, shapes=shapes)
    if not written:
        return replace(page, is_scan=any(shape.is_picture for shape in shapes))
    level, upright = rules_in(shapes)
    letters = with_strikes(with_accents(without_blanks(seen, annotations.fields)), level, annotations.strikes)
    pieces = with_drawn_marks(pieces_of(with_fractions(letters, level), page.number, upright), shapes)
    asides = [
        *(page.block(Role.VOID, piece.text, HIDDEN) for piece in pieces_of(hidden, page.number)),
        *(page.block(Role.NOTICE, text, reason) for text, reason in _turned_texts(written, turns)),
        *(page.block(Role.NOTICE, comment, "comment") for comment in annotations.comments),
    ]
    pieces = with_fields(pieces, annotations.fields, page.number)
    page = replace(page, pieces=pieces, asides=asides, level_rules=level, upright_rules=upright)
    garbled = (piece for piece in pieces if piece.text.count(UNKNOWN) > _MOST_UNKNOWN_SHARE * len(piece.text) + 1)
    return page.without(garbled, "unreadable font")


def _turned_texts(letters: list[Letter], turns: int) -> list[tuple[str, str]]:
    """Each text that runs in another direction than the page's, and what it is."""
    return [
        (text_of(list(run)), "watermark" if direction is None else "sideways text")
        for direction, run in groupby(letters, key=lambda letter: letter.turns)
        if direction != turns
    ]
