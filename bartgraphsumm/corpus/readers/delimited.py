"""CSV and TSV, as spreadsheets and R save them: with any of four delimiters, and perhaps a title above the header."""

import ast
import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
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


class _Quoting(Enum):
    """How a quotation mark within a cell is written."""

    AS_IT_IS = auto()
    DOUBLED = auto()
    # R's write.table and Spark write so.
    AFTER_BACKSLASH = auto()


@dataclass(frozen=True)
class _Header:
    line_number: int
    delimiter: str
    names: list[str]
    is_quoted: bool


def read(path: Path, columns: Columns, numbers: Iterator[int]) -> Iterator[Row]:
    wanted = ", ".join(columns.documents) or "the documents; name their column with --document-column"
    return rows_of(read_table(path, columns, columns.has_documents, wanted), columns, numbers)


def read_table(
    path: Path, columns: Columns, is_header: Callable[[Sequence[str]], bool], wanted: str
) -> Iterator[Record]:
    """The rows under the first one that `is_header`. `wanted` tells the user what that one should name."""
    csv.field_size_limit(MAX_TEXT_BYTES)
    header = _find_header(path, is_header, wanted)
    for name, count in Counter(header.names).items():
        if count > 1 and columns.knows(name):
            raise InputError(f"{path}:{header.line_number}: two columns are named {name!r}")
    width = len(header.names)
    # An empty row keeps its place, but a spreadsheet leaves some after the last.
    held_back: list[Record] = []
    for where, cells in _rows(path, header, _quoting_of(path, header)):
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
    for number, line in enumerate(lines):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            header = _header_at(lines, number, delimiter)
            if is_header(header.names):
                headers.append(header)
                break
    if not headers:
        first = next((line for line in lines if line.strip()), "")
        raise InputError(f"{path}: no header names {wanted} (the first row is {first[:100]!r})")
    # A title such as "Articles" looks like a header of one column.
    return next((each for each in headers[:2] if sum(map(bool, each.names)) > 1), headers[0])


def _header_at(lines: Sequence[str], start: int, delimiter: str) -> _Header:
    """The row that starts on this line. A name in it may have a line break."""
    reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=delimiter, skipinitialspace=True)
    names = list(map(column_key, next(reader, [])))
    end, is_quoted = start + reader.line_num, lines[start].startswith('"')
    # R's write.table names the rows in a column that it leaves out of the header.
    if is_quoted and end < len(lines) and lines[end].startswith('"') and _has_text(next(reader)[len(names) :]):
        names.insert(0, "")
    return _Header(end, delimiter, names, is_quoted)


def _rows(path: Path, header: _Header, quoting: _Quoting) -> Iterator[tuple[str, list[str]]]:
    reader = _csv_reader(path, header, quoting)
    lines_above = header.line_number
    try:
        for cells in reader:
            if cells != [_FENCE]:
                yield f"{path}:{lines_above + 1}", cells
            # A quoted cell may span lines, so only the reader knows where the next row starts.
            lines_above = header.line_number + reader.line_num
    except csv.Error as error:
        where = f"{path}:{lines_above + 1}"
        if "field limit" in str(error):
            raise InputError(f"{where}: a cell is larger than the limit of {MAX_TEXT_BYTES >> 20} MB") from None
        if quoting is not _Quoting.DOUBLED:
            raise InputError(f"{where}: the row's quotes or line ends are broken ({error})") from None
        yield from _rows(path, replace(header, line_number=lines_above), _Quoting.AFTER_BACKSLASH)


def _quoting_of(path: Path, header: _Header) -> _Quoting:
    """Tab-separated files are as often written without quoting, and then a document may open with a quote."""
    if header.delimiter != "\t" or header.is_quoted:
        return _Quoting.DOUBLED
    quoted_widths, widths = (_widths(path, header, quoting) for quoting in (_Quoting.DOUBLED, _Quoting.AS_IT_IS))
    each_line_is_a_row = len(header.names) > 1 and set(widths) == {len(header.names)}
    is_quoted = quoted_widths and (widths == quoted_widths or not each_line_is_a_row)
    return _Quoting.DOUBLED if is_quoted else _Quoting.AS_IT_IS


def _widths(path: Path, header: _Header, quoting: _Quoting) -> list[int]:
    """How many cells each row has. There are none if the file cannot be read in this way."""
    try:
        return [len(cells) for cells in _csv_reader(path, header, quoting) if cells]
    except csv.Error:
        return []


def _csv_reader(path: Path, header: _Header, quoting: _Quoting) -> Any:
    lines = (f"{line}\n" for line in islice(read_table_lines(path), header.line_number, None))
    # R escapes no backslash, so csv's `escapechar` would lose those.
    if quoting is _Quoting.AFTER_BACKSLASH:
        lines = (line.replace('\\"', '""') for line in lines)
    mode: Any = csv.QUOTE_NONE if quoting is _Quoting.AS_IT_IS else csv.QUOTE_MINIMAL
    return csv.reader(lines, delimiter=header.delimiter, quoting=mode, skipinitialspace=True, strict=True)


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
