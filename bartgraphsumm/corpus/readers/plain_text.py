"""Text as it stands, which is what a file is when no other reader knows it."""

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.screenplays import screenplay_in
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.layout import blocks_in
from bartgraphsumm_english.strokes import STROKE, with_strokes_void
from bartgraphsumm_english.transcripts import exported_blocks


def read(file: DocumentFile) -> Content:
    turns = None if file.screenplay else exported_blocks(file.text)
    if not turns and (screenplay := screenplay_in(file.text, file)):
        return screenplay
    if turns or STROKE in file.text:
        return Content([Document.of_blocks(with_strokes_void(turns or blocks_in(file.text)))])
    return Content([Document(file.text)])


READER = DocumentReader(lambda _: True, read)
