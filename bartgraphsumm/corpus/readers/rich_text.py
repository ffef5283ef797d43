"""RTF, as WordPad and TextEdit save it."""

import re

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)
from bartgraphsumm.runtime.errors import InputError

# A tracked deletion's group and a link's address, which striprtf would keep.
_NOT_TEXT = re.compile(r'(?<!\\)\{(?=[^{}]*\\deleted(?![a-z0]))[^{}]*\}|HYPERLINK\s+"[^"{}]*"')
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell\b")


def recognizes(file: DocumentFile) -> bool:
    return file.raw.lstrip().startswith(b"{\\rtf")


def read(file: DocumentFile) -> Content:
    from striprtf.striprtf import rtf_to_text

    try:
        text = rtf_to_text(_CELL_END.sub(r"\\par", _NOT_TEXT.sub("", file.text)), errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError(f"{file.path}: this RTF file is damaged; save it again as .docx or text") from None
    # RTF writes an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return screenplay_in(text, file) or Content([text])


READER = DocumentReader(recognizes, read)
