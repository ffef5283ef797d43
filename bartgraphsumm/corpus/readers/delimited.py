"""CSV and TSV, as spreadsheets save them: with any of four delimiters, and perhaps a title above the header."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row, rows_of
from bartgraphsumm.corpus.records import Record
from bartgraphsumm.corpus.tables import Columns, column_key
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES, read_lines, suffix_of

_LAST_LINE_FOR_HEADER = 20
# Of delimiters that a line has equally often, the earlier is tried first.
_DELIMITERS = {".csv": ",\t;|", ".tsv": "\t,;|"}


@dataclass(frozen=True)
class _Header:
    line_number: int
    delimiter: str
    names: list[str]


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    return rows_of(_records(path, columns), columns, numbers)


def _records(path: Path, columns: Columns) -> Iterator[Record]:
    csv.field_size_limit(MAX_TEXT_BYTES)
    header = _find_header(path, columns)
    _require_distinct_names(path, header)
    width = len(header.names)
    # Tab-separated files are as often written without quoting, and then a document may open with a quote.
    is_quoted = header.delimiter != "\t" or _parses_with_quoting(path, header)
    reader = _rows_below(path, header, is_quoted)
    where = f"{path}:{header.line_number + 1}"
    try:
        for cells in reader:
            if _has_text(cells[width:]):
                raise InputError(f"{where}: the row has {len(cells)} cells, but the header {width}")
            if _has_text(cells):
                named_cells = zip_longest(header.names, cells[:width], fillvalue="")
                yield where, {name: _value_of(cell) for name, cell in named_cells}
            # A quoted cell may span lines, so only the reader knows where the next row starts.
            where = f"{path}:{header.line_number + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{where}: the row's quotes or line ends are broken ({error})") from None


def _find_header(path: Path, columns: Columns) -> _Header:
    """The first row that names the documents' column."""
    lines = list(islice(_lines(path), _LAST_LINE_FOR_HEADER))
    for number, line in enumerate(lines, 1):
        for delimiter in sorted(_DELIMITERS[suffix_of(path)], key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [column_key(cell) for cell in cells]
            if columns.documents_in(names):
                return _Header(number, delimiter, names)
    first = next((line for line in lines if line.strip()), "")
    wanted = ", ".join(columns.documents) or "the documents; name their column with --document-column"
    raise InputError(f"{path}: no header names {wanted} (the first row is {first[:100]!r})")


def _require_distinct_names(path: Path, header: _Header) -> None:
    for name in header.names:
        if name and header.names.count(name) > 1:
            raise InputError(f"{path}:{header.line_number}: two columns are named {name!r}")


def _parses_with_quoting(path: Path, header: _Header) -> bool:
    try:
        for _ in _rows_below(path, header, is_quoted=True):
            pass
    except csv.Error:
        return False
    return True


def _rows_below(path: Path, header: _Header, is_quoted: bool) -> Any:
    """A `csv.reader` of the lines after the header."""
    lines = (line + "\n" for line in islice(_lines(path), header.line_number, None))
    return csv.reader(
        lines,
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )


def _lines(path: Path) -> Iterator[str]:
    for number, line in enumerate(read_lines(path), 1):
        if number == 1:
            # Excel for Mac ends rows with a carriage return alone, which makes the whole file one line.
            yield from line.split("\r")
        else:
            yield line


def _has_text(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _value_of(cell: str) -> Any:
    """The cell's text, or the documents in it if it holds a JSON list."""
    if not cell.startswith('["'):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


READER = CorpusReader(tuple(_DELIMITERS), read)
