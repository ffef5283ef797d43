"""Records from CSV, TSV and Parquet files, under the field names of JSON Lines."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES, read_lines, suffix_of
from bartgraphsumm.runtime.outputs import as_input

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
Record = tuple[str, dict[str, Any]]

_USUAL_DOCUMENTS = (
    r"documents?",
    r"(?:document|doc|article|text|source)[ _-]?\d+",
    "articles?",
    "text",
    "sources?",
    "content",
)
_USUAL_SUMMARIES = ("summary", "target", "reference", "highlights", "abstract")
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Columns:
    """Left out, each is found by its usual name. Letter case does not matter."""

    documents: list[str] = field(default_factory=list)
    summary: str | None = None
    id: str | None = None

    def documents_in(self, names: Sequence[str]) -> list[str]:
        if self.documents:
            wanted = [_plain(name) for name in self.documents]
            return wanted if set(wanted) <= set(names) else []
        matches = ([name for name in names if re.fullmatch(usual, name)] for usual in _USUAL_DOCUMENTS)
        return next(filter(None, matches), [])

    def rename(self, row: dict[str, Any], where: str) -> dict[str, Any]:
        """`row` has lower-case keys."""
        for name in (*self.documents, self.summary, self.id):
            if name and _plain(name) not in row:
                raise InputError(f"{where}: there is no column {name!r}, only {', '.join(row)}")
        if not (names := self.documents_in(list(row))):
            raise InputError(
                f'{where}: a record needs "documents" or "document", or a --document-column among: {", ".join(row)}'
            )
        summary = _plain(self.summary) if self.summary else next((name for name in _USUAL_SUMMARIES if name in row), "")
        renamed = {"documents": [row[name] for name in names], "summary": row.get(summary) if summary else None}
        return row | renamed | {"id": row.get(_plain(self.id or "id"))}


def table_rows(path: Path, columns: Columns) -> Iterator[Record]:
    return _parquet_rows(path) if suffix_of(path) == ".parquet" else _delimited_rows(path, columns)


def _parquet_rows(path: Path) -> Iterator[Record]:
    with _parquet_file(path) as file:
        rows = (row for batch in file.iter_batches(batch_size=64) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"{path}: row {number}", {_plain(name): value for name, value in row.items()}


def parquet_row_count(path: Path) -> int:
    with _parquet_file(path) as file:
        return int(file.metadata.num_rows)


@contextmanager
def _parquet_file(path: Path) -> Iterator[Any]:
    as_input(path)
    arrow, parquet = optional("pyarrow", "parquet"), optional("pyarrow.parquet", "parquet")
    try:
        yield parquet.ParquetFile(path)
    except arrow.ArrowException as error:
        raise InputError(f"{path} is damaged, or not Parquet: {error}") from None


def _delimited_rows(path: Path, columns: Columns) -> Iterator[Record]:
    csv.field_size_limit(MAX_TEXT_BYTES)
    skipped, delimiter, header = _header(path, columns)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}:{skipped}: two columns are named {repeated[0]!r}")
    # Tab-separated files are as often written without quoting, and then a document may open with a quote.
    is_quoted = delimiter != "\t" or _quotes_fields(path, skipped)
    reader = _reader(path, skipped, delimiter, is_quoted)
    where = f"{path}:{skipped + 1}"
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(f"{where}: the row has {len(cells)} cells, but the header {len(header)}")
            if any(cell.strip() for cell in cells):
                yield where, dict(zip(header, map(_cell, cells + [""] * len(header)), strict=False))
            where = f"{path}:{skipped + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{where}: the row's quotes or line ends are broken ({error})") from None


def _lines(path: Path) -> Iterator[str]:
    """Excel for Mac ends rows with a carriage return alone, as the first line then shows."""
    lines = read_lines(path)
    return chain((part for line in islice(lines, 1) for part in line.split("\r")), lines)


def _reader(path: Path, skipped: int, delimiter: str, is_quoted: bool) -> Any:
    lines = (line + "\n" for line in islice(_lines(path), skipped, None))
    quoting = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]


def _quotes_fields(path: Path, skipped: int) -> bool:
    try:
        return sum(1 for _ in _reader(path, skipped, "\t", True)) >= 0
    except csv.Error:
        return False


def _header(path: Path, columns: Columns) -> tuple[int, str, list[str]]:
    """The first row that names the documents' column, with its line and its separator."""
    lines = list(islice(_lines(path), _ROWS_ABOVE_HEADER))
    for number, line in enumerate(lines, 1):
        for delimiter in sorted("\t,;|" if suffix_of(path) == ".tsv" else ",\t;|", key=lambda mark: -line.count(mark)):
            header = [_plain(name) for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
            if columns.documents_in(header):
                return number, delimiter, header
    first = next((line for line in lines if line.strip()), "")
    wanted = ", ".join(columns.documents) or "the documents; name their column with --document-column"
    raise InputError(f"{path}: no header names {wanted} (the first row is {first[:100]!r})")


def _cell(text: str) -> Any:
    """A cell may hold its documents as a JSON list."""
    try:
        return json.loads(text) if text.startswith('["') else text
    except (ValueError, RecursionError):
        return text


def _plain(name: str) -> str:
    return name.strip().lower()
