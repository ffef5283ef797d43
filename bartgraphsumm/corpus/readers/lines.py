"""A cluster per line, with a separator between its documents, as Multi-News has them."""

from collections.abc import Iterator
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster, split_documents
from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.files import read_lines

SOURCE_SUFFIXES = (".source", ".src")
TARGET_SUFFIXES = (".target", ".tgt")


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    for line_number, line in enumerate(read_lines(path), 1):
        yield Row(f"{path}:{line_number}", Cluster(str(next(numbers)), split_documents(line)))


READER = CorpusReader(SOURCE_SUFFIXES, read, allows_more_suffixes=True)
