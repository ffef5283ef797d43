"""Word's .docx, with a line for each paragraph, including those in tables."""

import io
import zipfile

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES

_ZIP_SIGNATURE = b"PK\x03\x04"
_MAX_UNPACKED_BYTES = 4 * MAX_TEXT_BYTES


def recognizes(file: DocumentFile) -> bool:
    return file.raw.startswith(_ZIP_SIGNATURE)


def read(file: DocumentFile) -> Content:
    text = "\n".join(_paragraphs(file))
    return screenplay_in(text, file) or Content([text])


def _paragraphs(file: DocumentFile) -> list[str]:
    from docx import Document
    from docx.text.paragraph import Paragraph

    try:
        members = zipfile.ZipFile(io.BytesIO(file.raw)).infolist()
        if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
            raise InputError(f"{file.path} unpacks to more than the limit of {_MAX_UNPACKED_BYTES >> 20} MB")
        document = Document(io.BytesIO(file.raw))
        return [Paragraph(element, document).text for element in document.element.body.xpath(".//w:p")]
    except InputError:
        raise
    except Exception:  # Damaged bytes surface as almost any exception.
        raise InputError(
            f"{file.path} is an archive or a damaged Word file; save the document as .docx or text"
        ) from None


READER = DocumentReader(recognizes, read)
