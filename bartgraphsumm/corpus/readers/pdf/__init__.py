"""PDF with a text layer. PDFium finds the letters, and the modules here read a page's layout as a person would.

pdfminer.six and pdftext do not replace them. Both leave running heads and watermarks within sentences, the first spaces
out the letters of scanned words ("D e f"), and the second glues paragraphs together.

Letters become pieces of lines (`opening`). What surrounds the text is set aside (`furniture`, `figures`). The rest is
put into `tables` and `columns`, joined into `paragraphs`, and given `roles`.
"""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.pdf.columns import columns_of
from bartgraphsumm.corpus.readers.pdf.figures import without_figures
from bartgraphsumm.corpus.readers.pdf.furniture import without_front_matter, without_running_lines, without_watermarks
from bartgraphsumm.corpus.readers.pdf.margins import margin_notes
from bartgraphsumm.corpus.readers.pdf.pages import Page, body_size, joined, rows_of
from bartgraphsumm.corpus.readers.pdf.paragraphs import paragraphs_of
from bartgraphsumm.corpus.readers.pdf.roles import blocks_of
from bartgraphsumm.corpus.readers.pdf.tables import with_ruled_tables
from bartgraphsumm.corpus.readers.screenplays import screenplay_in
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.mail.pasted import with_history

logger = logging.getLogger(__name__)

# Servers and mail programs leave lines before the header, and viewers pass over this many bytes.
_BYTES_BEFORE_HEADER = 1024
# A scan may still have a few words of real text on each page, such as a stamp or a page number.
_FEWEST_WORDS_PER_PAGE = 3
# In font sizes: the width of a character in the Courier of screenplays, and the step that leaves room for a line.
_COURIER_WIDTH = 0.6
_BLANK_LINE_STEP = 1.7
_MAX_INDENT = 200


def recognizes(file: DocumentFile) -> bool:
    if file.suffix == ".pdf":
        return b"%PDF-" in file.raw[:_BYTES_BEFORE_HEADER]
    return file.raw.lstrip().removeprefix(b"\xef\xbb\xbf").startswith(b"%PDF-")


def read(file: DocumentFile) -> Content:
    from bartgraphsumm.corpus.readers.pdf.opening import read_pages

    pages = read_pages(file.raw, file.path)
    words = sum(len(piece.text.split()) for page in pages for piece in page.pieces)
    if words < _FEWEST_WORDS_PER_PAGE * max(len(pages), 1):
        raise InputError(f"{file.path}: this PDF has no text layer, so it is probably a scan; run OCR on it first")
    scans = [str(page.number) for page in pages if page.is_scan]
    if scans:
        logger.warning("%s: pages without a text layer are not read: %s; run OCR on them", file.path, ", ".join(scans))
    size = body_size(pages)
    bare = without_running_lines(without_watermarks(pages, size), size)
    if screenplay := screenplay_in("\n".join(_typed_lines(bare, size)), file, _asides(bare)):
        return screenplay
    body = [with_ruled_tables(without_figures(page, size)) for page in without_front_matter(bare, size)]
    columns, notes = [], []
    for page in body:
        own_notes = margin_notes(page)
        columns += columns_of(page.less(chain.from_iterable(own_notes)))
        notes += [list(map(joined, rows_of(note))) for note in own_notes]
    blocks = blocks_of(paragraphs_of(columns, size) + notes, columns + notes, body, size) + _asides(body)
    laid_out = Document.of_blocks(sorted(blocks, key=attrgetter("page")))
    return Content.of_blocks(with_history(laid_out.blocks, laid_out.text))


def _asides(pages: Sequence[Page]) -> list[Block]:
    return [aside for page in pages for aside in page.asides]


def _typed_lines(pages: Sequence[Page], size: float) -> Iterator[str]:
    """The pages as a typewriter would set them, with indentation and blank lines."""
    margin = min((piece.left for page in pages for piece in page.pieces), default=0)
    for page in pages:
        yield "\f" if page.number > 1 else ""
        above = None
        for row in rows_of(page.pieces):
            if above is not None and row[0].baseline - above > _BLANK_LINE_STEP * row[0].size:
                yield ""
            above = row[0].baseline
            line = ""
            for piece in row:
                indent = min(round((piece.left - margin) / (_COURIER_WIDTH * size)), _MAX_INDENT)
                line = (line + " " if line else "").ljust(indent) + piece.kept
            yield line


READER = DocumentReader(recognizes, read)
