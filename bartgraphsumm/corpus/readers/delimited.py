"""CSV and TSV, as spreadsheets save them: with any of four delimiters, and perhaps a title above the header."""

import ast
import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.readers.corpus_reader import CorpusReader, Row, rows_of
from bartgraphsumm.corpus.records import Record
from bartgraphsumm.corpus.tables import Columns, column_key
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES, read_table_lines, suffix_of
from bartgraphsumm.runtime.formats import DELIMITERS, unescape_formula

_LAST_LINE_FOR_HEADER = 20
_OTHER_DELIMITERS = ",\t;|"
# What closes a table that was copied from Markdown or a chat.
_FENCE = "```"
_PYTHON_STRING = re.compile(r"""(?<=[\s,\[])(?:'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")""")
# NumPy prints a list without commas, and pandas a missing item as nan or None.
_EMPTIED_LIST = re.compile(r"\[(?:[\s,]|nan|None)*\]")


@dataclass(frozen=True)
class _Header:
    line_number: int
    delimiter: str
    names: list[str]


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    wanted = ", ".join(columns.documents) or "the documents; name their column with --document-column"
    return rows_of(read_table(path, columns.has_documents, wanted), columns, numbers)


def read_table(path: Path, is_header: Callable[[Sequence[str]], bool], wanted: str) -> Iterator[Record]:
    """The rows under the first one that `is_header`. `wanted` tells the user what that one should name."""
    csv.field_size_limit(MAX_TEXT_BYTES)
    header = _find_header(path, is_header, wanted)
    width = len(header.names)
    # An empty row keeps its place, but a spreadsheet leaves some after the last.
    held_back: list[Record] = []
    for where, cells in _rows(path, header):
        if _has_text(cells[width:]):
            raise InputError(f"{where}: the row has {len(cells)} cells, but the header {width}")
        # A blank line is a row only where it is how an empty cell is saved.
        if len(cells) > 1 or width == 1 or _has_text(cells):
            named_cells = zip_longest(header.names, cells[:width], fillvalue="")
            held_back.append((where, {name: _value_of(cell) for name, cell in named_cells}))
        if _has_text(cells) or len(cells) == width == 1:
            yield from held_back
            held_back.clear()


def _find_header(path: Path, is_header: Callable[[Sequence[str]], bool], wanted: str) -> _Header:
    lines = list(islice(read_table_lines(path), _LAST_LINE_FOR_HEADER))
    # Of delimiters that a line has equally often, the earlier is tried first.
    delimiters = DELIMITERS[suffix_of(path)] + _OTHER_DELIMITERS
    headers = []
    for number, line in enumerate(lines, 1):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            names = list(map(column_key, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])))
            if is_header(names):
                headers.append(_Header(number, delimiter, names))
                break
    if not headers:
        first = next((line for line in lines if line.strip()), "")
        raise InputError(f"{path}: no header names {wanted} (the first row is {first[:100]!r})")
    # A title such as "Articles" looks like a header of one column.
    header = next((each for each in headers[:2] if sum(map(bool, each.names)) > 1), headers[0])
    for name in header.names:
        if name and header.names.count(name) > 1:
            raise InputError(f"{path}:{header.line_number}: two columns are named {name!r}")
    return header


def _rows(path: Path, header: _Header) -> Iterator[tuple[str, list[str]]]:
    reader = _csv_reader(path, header, is_quoted=header.delimiter != "\t" or _uses_quoting(path, header))
    where = f"{path}:{header.line_number + 1}"
    try:
        for cells in reader:
            if cells != [_FENCE]:
                yield where, cells
            # A quoted cell may span lines, so only the reader knows where the next row starts.
            where = f"{path}:{header.line_number + reader.line_num + 1}"
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(f"{where}: a cell is larger than the limit of {MAX_TEXT_BYTES >> 20} MB") from None
        raise InputError(f"{where}: the row's quotes or line ends are broken ({error})") from None


def _uses_quoting(path: Path, header: _Header) -> bool:
    """Tab-separated files are as often written without quoting, and then a document may open with a quote."""
    try:
        quoted_widths = [len(cells) for cells in _csv_reader(path, header, is_quoted=True) if cells]
    except csv.Error:
        return False
    widths = [len(cells) for cells in _csv_reader(path, header, is_quoted=False) if cells]
    each_line_is_a_row = len(header.names) > 1 and set(widths) == {len(header.names)}
    return widths == quoted_widths or not each_line_is_a_row


def _csv_reader(path: Path, header: _Header, is_quoted: bool) -> Any:
    return csv.reader(
        (line + "\n" for line in islice(read_table_lines(path), header.line_number, None)),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )


def _has_text(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _value_of(cell: str) -> Any:
    """The cell's text, or the items in it if it holds a list, as JSON or as Python prints one."""
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            items = json.loads(cell)
            if all(isinstance(item, str | dict | list) for item in items):
                return items
        if _EMPTIED_LIST.fullmatch(_PYTHON_STRING.sub("", cell).rstrip()):
            with suppress(ValueError, SyntaxError):
                return [ast.literal_eval(string) for string in _PYTHON_STRING.findall(cell)]
    if cell.startswith(("[{'", "('", '("')):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = ast.literal_eval(cell)
            if isinstance(items, list | tuple):
                return list(items)
    return unescape_formula(cell)


READER = CorpusReader(tuple(DELIMITERS), read)
