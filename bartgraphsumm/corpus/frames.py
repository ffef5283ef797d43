"""A table that is one JSON object, as pandas writes it with any `orient`, and as R and published corpora do."""

import ast
import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from bartgraphsumm.corpus.tables import Columns, column_key, is_prose

# pandas writes a time as milliseconds since 1970, or else in ISO's form.
_MILLISECONDS = re.compile(r"[1-9][0-9]{8,9}000")
_IDLE_END_OF_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d)T00:00:00(?:\.0+)?Z?$|(?<=T\d\d:\d\d:\d\d)(?:\.0+)?Z?$")
_EPOCH = datetime.datetime(1970, 1, 1)
_Nested = dict[str, dict[str, Any]]


def rows_of_frame(table: dict[str, Any], columns: Columns) -> list[Any]:
    """The table's rows, which have their labels for ids unless they have ids of their own. Other objects have none."""
    rows, labels = _rows_and_labels(table, columns)
    ids = list(map(_as_id, labels))
    # An index that only counts the rows names nothing, and neither does one with repeats.
    if len(set(ids)) != len(rows) or ids == list(map(str, range(len(rows)))):
        return rows
    return [row if "id" in map(column_key, row) else {**row, "id": id} for row, id in zip(rows, ids, strict=True)]


def _rows_and_labels(table: dict[str, Any], columns: Columns) -> tuple[list[Any], Sequence[object]]:
    match table:
        case {"schema": {"primaryKey": list(keys)}, "data": list(rows)} if _are_objects(rows):
            return rows, [[row.get(str(key)) for key in keys] for row in rows]
        case {"columns": list(names), "data": list(rows), **others} if others.keys() <= {"index"}:
            if all(isinstance(row, list) and len(row) == len(names) for row in rows):
                index = others.get("index")
                named = [dict(zip(map(str, names), row, strict=True)) for row in rows]
                return named, index if isinstance(index, list) else []
        case {"name": name, "index": list(index), "data": list(cells), **others} if not others:
            return [{str(name or "text"): cell} for cell in cells], index
    if _are_objects(table.values()):
        return _rows_of_nested(table, columns)
    lists = {column_key(name): value for name, value in table.items() if isinstance(value, list)}
    # In {"id": [...], "text": [...]} each list is a column, since one record has no list of ids or of summaries.
    are_even = len(lists) == len(table) and len(set(map(len, lists.values()))) == 1
    if are_even and (columns.id_in(lists) or columns.summary_in(lists)):
        return [dict(zip(lists, cells, strict=True)) for cells in zip(*lists.values(), strict=True)], []
    # {"version": 1, "data": [{...}, {...}]} only wraps its rows.
    if len(lists) == 1 and not any(map(columns.knows, table)):
        [rows] = lists.values()
        if rows and _are_objects(rows) and any(map(columns.knows, rows[0])):
            return rows, []
    return [], []


def _are_objects(values: Iterable[object]) -> bool:
    return all(isinstance(value, dict) for value in values)


def _rows_of_nested(table: _Nested, columns: Columns) -> tuple[list[Any], list[str]]:
    """pandas' default is {"text": {"a": ..., "b": ...}}, and orient="index" gives {"a": {"text": ...}, "b": ...}."""
    turned: _Nested = {}
    for outer_key, inner in table.items():
        for inner_key, cell in inner.items():
            turned.setdefault(inner_key, {})[outer_key] = cell
    if _likeness_to_columns(turned, columns) > _likeness_to_columns(table, columns):
        return list(table.values()), list(table)
    return [dict.fromkeys(table) | row for row in turned.values()], list(turned)


def _likeness_to_columns(table: _Nested, columns: Columns) -> tuple[float, ...]:
    """How much a table's entries are like columns and unlike rows, by several signs. The surest comes first."""
    prose = {column_key(name): {is_prose(cell) for cell in cells.values() if cell} for name, cells in table.items()}
    names = list(prose)
    has_usual_name = columns.has_documents(names) or bool(columns.summary_in(names))
    # A column is prose throughout or nowhere, and a column of ids nowhere.
    are_uniform = all(len(verdicts) <= 1 for verdicts in prose.values())
    has_prose_for_id = any(columns.id_in(prose) or ())
    known_share = sum(map(columns.knows, names)) / max(len(names), 1)
    return has_usual_name, not all(map(str.isdecimal, names)), not has_prose_for_id, are_uniform, known_share


def _as_id(label: object) -> str:
    """A label as it is the same in every `orient`: a time as "2025-03-01", and one of several levels as "north/1"."""
    if isinstance(label, str) and label.startswith("("):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            levels = ast.literal_eval(label)
            label = levels if isinstance(levels, tuple) else label
    if isinstance(label, list | tuple):
        return "/".join(map(_as_id, label))
    text = "" if label is None else str(label)
    if _MILLISECONDS.fullmatch(text):
        text = (_EPOCH + datetime.timedelta(milliseconds=int(text))).isoformat()
    return _IDLE_END_OF_TIME.sub("", text)
