"""Parquet, in which the Hugging Face hub keeps its corpora."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row, rows_of
from bartgraphsumm.corpus.records import Record
from bartgraphsumm.corpus.tables import Columns, column_key
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.outputs import as_input

_ROWS_PER_BATCH = 64


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    return rows_of(_records(path), columns, numbers)


def count_rows(path: Path) -> int:
    with _opened(path) as file:
        return int(file.metadata.num_rows)


def _records(path: Path) -> Iterator[Record]:
    number = 0
    with _opened(path) as file:
        for batch in file.iter_batches(batch_size=_ROWS_PER_BATCH):
            for row in batch.to_pylist():
                number += 1
                yield f"{path}: row {number}", {column_key(name): value for name, value in row.items()}


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    as_input(path)
    arrow = optional("pyarrow", "parquet")
    parquet = optional("pyarrow.parquet", "parquet")
    try:
        yield parquet.ParquetFile(path)
    except arrow.ArrowException as error:
        raise InputError(f"{path} is damaged, or not Parquet: {error}") from None


READER = CorpusReader((".parquet",), read, count_rows)
