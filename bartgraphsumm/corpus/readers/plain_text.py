"""Text as it stands, which is what a file is when no other reader knows it."""

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)


def recognizes(file: DocumentFile) -> bool:
    return True


def read(file: DocumentFile) -> Content:
    return screenplay_in(file.text, file) or Content([file.text])


READER = DocumentReader(recognizes, read)
