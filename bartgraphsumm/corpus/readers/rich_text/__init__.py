"""RTF, as Word, WordPad, TextEdit and LibreOffice save it. It reads as the same document does in a .docx.

striprtf gives only the characters: those that are struck out too, an "m" for Symbol's "µ", and no number of an item.
rtfparse gives only the groups, and needs extract-msg, which is under the GPL.
"""

import logging
from dataclasses import replace

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.office.paragraphs import content_of
from bartgraphsumm.corpus.readers.rich_text.colors import paper_of
from bartgraphsumm.corpus.readers.rich_text.formats import Format
from bartgraphsumm.corpus.readers.rich_text.groups import parse
from bartgraphsumm.corpus.readers.rich_text.story import File, Story
from bartgraphsumm.corpus.records import valid_unicode
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block

logger = logging.getLogger(__name__)


def recognizes(file: DocumentFile) -> bool:
    return file.raw.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf")


def read(file: DocumentFile) -> Content:
    document, is_closed = parse(file.raw)
    if not is_closed:
        logger.warning("%s: this RTF file is cut short, so its end may be missing", file.path)
    try:
        shared = File(document)
        blocks = Story(shared, paper_of(document)).blocks_of(document, Format())
        if all(block.role in NOT_IN_BODY for block in blocks if block.text.strip()):
            # It may be all white, since it was typed on a dark screen.
            shared = File(document)
            blocks = Story(shared).blocks_of(document, Format())
    except RecursionError:
        raise InputError(f"{file.path}: this RTF file is damaged; save it again as .docx or text") from None
    return content_of(_whole(blocks), _whole(shared.around), file)


def _whole(blocks: list[Block]) -> list[Block]:
    """RTF writes an emoji as two halves."""
    return [block if block.text.isascii() else replace(block, text=valid_unicode(block.text)) for block in blocks]


READER = DocumentReader(recognizes, read)
