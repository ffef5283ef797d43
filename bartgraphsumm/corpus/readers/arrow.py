"""Arrow's own files, in which Hugging Face's datasets saves a corpus. Feather is the same format."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row, rows_of
from bartgraphsumm.corpus.records import Record
from bartgraphsumm.corpus.tables import Columns, column_key
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES, opened

# A file is a stream of batches with this before it, and an index after it.
_FILE_SIGNATURE = b"ARROW1\0\0"


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    return rows_of(records_in(_batches(path), path), columns, numbers)


def count_rows(path: Path) -> int:
    return sum(batch.num_rows for batch in _batches(path))


def records_in(batches: Iterable[Any], path: Path) -> Iterator[Record]:
    """The rows of pyarrow's record batches."""
    arrow = optional("pyarrow", "parquet")
    rows = (batch.slice(place, 1) for batch in batches for place in range(batch.num_rows))
    for number, row in enumerate(rows, 1):
        where = f"{path}: row {number}"
        if row.nbytes > MAX_TEXT_BYTES:
            raise InputError(f"{where} is larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
        named_columns = zip(row.schema.names, row.columns, strict=True)
        yield where, {column_key(name): _value_of(cells[0], arrow) for name, cells in named_columns}


def _value_of(cell: Any, arrow: Any) -> Any:
    """A cell in Python's types. Each part is taken by itself, so that a picture or a time beside a text spoils none."""
    if not cell.is_valid:
        return None
    if isinstance(cell, arrow.DictionaryScalar):
        return _value_of(cell.value, arrow)
    if isinstance(cell, arrow.StructScalar):
        return {name: _value_of(part, arrow) for name, part in cell.items()}
    if isinstance(cell, arrow.ListScalar):
        # An embedding is long, and far quicker to take whole.
        are_numbers = arrow.types.is_floating(cell.values.type) or arrow.types.is_integer(cell.values.type)
        return cell.as_py() if are_numbers else [_value_of(item, arrow) for item in cell.values]
    if isinstance(cell, arrow.BinaryScalar):
        return _decoded(cell.as_buffer().to_pybytes(), is_string=isinstance(cell, arrow.StringScalar))
    try:
        return cell.as_py()
    except (ValueError, OverflowError):
        # Python has no type for a time in nanoseconds, or after the year 9999, so it stays a count.
        return cell.value if arrow.types.is_temporal(cell.type) else _value_of(cell.value, arrow)


def _decoded(raw: bytes, is_string: bool) -> str | bytes:
    """Some programs store texts as bytes. Other bytes stay as they are, and are refused only where a text is wanted."""
    try:
        # UTF-16 would pass for UTF-8, but for its NULs.
        return raw.decode("utf-8-sig") if is_string or b"\0" not in raw else raw
    except UnicodeDecodeError:
        return raw


def _batches(path: Path) -> Iterator[Any]:
    arrow = optional("pyarrow", "parquet")
    with opened(path) as file:
        if file.peek(len(_FILE_SIGNATURE)).startswith(_FILE_SIGNATURE):
            file.read(len(_FILE_SIGNATURE))
        try:
            for batch in arrow.ipc.open_stream(file):
                # pyarrow trusts the offsets in a file, and would read past a damaged one's end.
                batch.validate(full=True)
                yield batch
        except (arrow.ArrowException, OSError) as error:
            raise InputError(f"{path} is damaged, or not Arrow: {error}") from None


READER = CorpusReader((".arrow", ".feather"), read, count_rows)
