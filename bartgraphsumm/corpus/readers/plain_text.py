"""Text as it stands, which is what a file is when no other reader knows it."""

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.screenplays import screenplay_in
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.layout import blocks_in
from bartgraphsumm_english.strokes import STROKE
from bartgraphsumm_english.transcripts import exported_blocks


def read(file: DocumentFile) -> Content:
    if not file.screenplay and (turns := exported_blocks(file.text)):
        return Content([Document.of_blocks(turns)])
    # What is struck out needs blocks of its own.
    document = Document.of_blocks(blocks_in(file.text)) if STROKE in file.text else Document(file.text)
    return screenplay_in(file.text, file) or Content([document])


READER = DocumentReader(lambda _: True, read)
