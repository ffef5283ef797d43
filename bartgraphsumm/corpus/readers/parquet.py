"""Parquet, in which the Hugging Face hub keeps its corpora."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bartgraphsumm.corpus.readers.arrow import records_in
from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row, rows_of
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.files import opened, opened_raw
from bartgraphsumm.runtime.outputs import errors_naming
from bartgraphsumm.runtime.scratch import TEMPORARY_FOLDER

_GZIP_SIGNATURE = b"\x1f\x8b"


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    with _opened(path) as file:
        # A row at a time, since a few bytes of the file may unpack to the same huge text in every row.
        yield from rows_of(records_in(file.iter_batches(batch_size=1), path), columns, numbers)


def count_rows(path: Path) -> int:
    with _opened(path) as file:
        return int(file.metadata.num_rows)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    arrow = optional("pyarrow", "parquet")
    parquet = optional("pyarrow.parquet", "parquet")
    try:
        with _unzipped(path) as file:
            yield parquet.ParquetFile(file)
    except arrow.ArrowException as error:
        raise InputError(f"{path} is damaged, or not Parquet: {error}") from None


@contextmanager
def _unzipped(path: Path) -> Iterator[IO[bytes]]:
    """Parquet is read from its end, which gzip cannot do. But pandas' `a.parquet.gz` is zipped only inside."""
    with opened_raw(path) as file:
        if not file.peek().startswith(_GZIP_SIGNATURE):
            yield file
            return
    with opened(path) as zipped, tempfile.TemporaryFile() as copy:
        with errors_naming(TEMPORARY_FOLDER):
            shutil.copyfileobj(zipped, copy)
        yield copy


READER = CorpusReader((".parquet",), read, count_rows)
