"""Records, which are rows with named fields: how JSON holds them, and the cluster that one describes."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeGuard

from bartgraphsumm.corpus.clusters import Cluster, split_documents, summary_text
from bartgraphsumm.corpus.frames import rows_of_frame
from bartgraphsumm.corpus.stored_layouts import with_layouts
from bartgraphsumm.corpus.tables import QUERY, Columns, by_column_key, text_of_item
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document, read_lines, suffix_of
from bartgraphsumm.runtime.formats import JSON_SUFFIXES
from bartgraphsumm.screenplay.script import Element, Screenplay
from bartgraphsumm_english.document import Document
from graph_construction import Graph, GraphError
from graph_construction.linear import require_whole_facts

# A place for messages, such as `val.jsonl:12`, and the fields by their lower-case names.
Record = tuple[str, dict[str, Any]]

_TITLE_FIELDS = ("title", "headline", "url", "link")
_NAMING_FIELDS = ("name", "id", *_TITLE_FIELDS)
_VALUE_START = re.compile(r"\S")
# Python writes a missing cell of a table as NaN.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)


def is_json_lines(path: Path) -> bool:
    return suffix_of(path) in JSON_SUFFIXES


def read_records(path: Path, bare_field: str = "documents", columns: Columns | None = None) -> Iterator[Record]:
    """Each object of JSON Lines or of a JSON array, with its place. Any other item of an array is a `bare_field`."""
    columns = columns or Columns()
    for where, value in _json_values(path):
        if not isinstance(value, dict | list):
            raise InputError(f"{where}: JSON Lines holds one object per line, not a {type(value).__name__}")
        if isinstance(value, dict) and not (rows := rows_of_frame(value, columns)):
            yield where, by_column_key(value)
            continue
        for number, item in enumerate(value if isinstance(value, list) else rows, 1):
            yield f"{where}: item {number}", by_column_key(item) if isinstance(item, dict) else {bare_field: item}


def _json_values(path: Path) -> Iterator[tuple[str, object]]:
    """JSON Lines is streamed, since it may be of any size. Other JSON is read whole."""
    if not _has_record_per_line(path):
        yield from _values_in(read_document(path), path, 1)
        return
    for number, line in enumerate(read_lines(path), 1):
        for where, value in _values_in(line, path, number):
            if isinstance(value, list) and not all(isinstance(item, dict) for item in value):
                raise InputError(f"{where}: JSON Lines holds one object per line, not a list")
            yield where, value


def _has_record_per_line(path: Path) -> bool:
    """A `.jsonl` file is taken at its word, unless its first line opens an array."""
    try:
        first = next(filter(str.strip, read_lines(path)), "").strip()
        if suffix_of(path) != ".json":
            return first != "["
        return first.startswith("{") and isinstance(json.loads(first), dict)
    except (InputError, ValueError, RecursionError):
        return suffix_of(path) != ".json"


def _values_in(text: str, path: Path, line: int) -> Iterator[tuple[str, object]]:
    """The JSON values that follow one another in a text, which starts on this line of the file."""
    first_line, counted_to, end = line, 0, 0
    while start := _VALUE_START.search(text, end):
        line += text.count("\n", counted_to, start.start())
        counted_to = start.start()
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}:{first_line + error.lineno - 1}: neither JSON Lines, one whole object per line, "
                f"nor one array ({error.msg}, column {error.colno})"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(f"{path}:{line}: the JSON is nested too deeply, or holds too long a number") from None
        yield f"{path}:{line}", value


def record_cluster(record: dict[str, Any], where: str, number: int) -> Cluster:
    """The cluster in a record from `Columns.rename`. `number` stands in for a missing id."""
    texts = [text for value in record["documents"] for text in _documents(value, where)]
    documents = list(map(Document, texts, _names(record, len(texts), number)))
    graph, graph_fault = _graph(record, where)
    return Cluster(
        id=_id(record, where, number),
        documents=tuple(with_layouts(documents, record.get("layouts"))),
        summary=None if record["summary"] is None else required_summary(record, where),
        graph=graph,
        other_summaries=_other_summaries(record, where),
        screenplay=_screenplay(record, where),
        graph_fault=graph_fault,
        query=valid_unicode(record.get(QUERY) or "").strip() or None,
    )


def _id(record: dict[str, Any], where: str, number: int) -> str:
    if isinstance(record["id"], list | dict):
        raise InputError(f'{where}: "id" must be a string')
    if isinstance(record["id"], bytes):
        return record["id"].hex()
    return str(number) if record["id"] in (None, "") else valid_unicode(str(record["id"]).strip())


def _graph(record: dict[str, Any], where: str) -> tuple[str | None, str | None]:
    """The graph, or else what is wrong with it. A corpus may use "graph" for something else, so that is no error."""
    try:
        graph = _linearized(record.get("graph"))
    except GraphError as error:
        return None, f'{where}: the "graph" field cannot be used ({error})'
    return graph and valid_unicode(graph), None


def _linearized(graph: object) -> str | None:
    if isinstance(graph, list):
        return Graph.from_triples(graph).linearize()
    if isinstance(graph, str):
        require_whole_facts(graph)
    elif graph is not None:
        raise GraphError("It must be a linearized graph, or a list of [subject, predicate, object]")
    return graph


def _other_summaries(record: dict[str, Any], where: str) -> tuple[str, ...]:
    others = record.get("other_summaries") or []
    if not _is_list_of_strings(others):
        raise InputError(f'{where}: "other_summaries" must be a list of strings')
    return tuple(map(valid_unicode, others))


def _names(record: dict[str, Any], count: int, row: int) -> tuple[str, ...]:
    """The documents' own names, or else for each the name of the record, which may be empty."""
    listed = [record.get(f"{field}s") for field in _NAMING_FIELDS] + [record.get(field) for field in _NAMING_FIELDS]
    # A corpus may use "names" for something else, so only a string for each document counts.
    for names in listed:
        if _is_list_of_strings(names) and len(names) == count and all(names):
            return tuple(map(valid_unicode, names))
    items = [item for value in record["documents"] if isinstance(value, list) for item in value]
    own = [_name_in(item, _NAMING_FIELDS) if isinstance(item, dict) else "" for item in items]
    is_numbered = count > 1 and str(record["id"]) == str(row)
    shared = _name_in(record, _TITLE_FIELDS if is_numbered else ("id", *_TITLE_FIELDS))
    if any(own) and len(own) == count:
        return tuple(name or f"{shared}#{number}".lstrip("#") for number, name in enumerate(own, 1))
    return (shared,) * count


def _name_in(fields: dict[str, Any], wanted: Sequence[str]) -> str:
    by_key = by_column_key(fields)
    names = (str(by_key[key]).strip() for key in wanted if isinstance(by_key.get(key), str | int))
    return valid_unicode(next(filter(None, names), ""))


def required_summary(record: dict[str, Any], where: str) -> str:
    if not isinstance(record.get("summary"), str):
        raise InputError(f'{where}: a record needs "summary", a string')
    return summary_text(valid_unicode(record["summary"]))


def _documents(value: object, where: str) -> tuple[str, ...]:
    """The documents in one column: none, a text with separators between them, or a list."""
    if value is None:
        return ()
    if isinstance(value, str):
        return split_documents(valid_unicode(value))
    if isinstance(value, list):
        value = list(map(text_of_item, value))
    if not _is_list_of_strings(value):
        raise InputError(f'{where}: "documents" must be a list of strings')
    return tuple(map(valid_unicode, value))


def _screenplay(record: dict[str, Any], where: str) -> Screenplay | None:
    stored = record.get("screenplay")
    if not isinstance(stored, list) or not stored:
        return None
    if not all(_is_list_of_strings(fields) and len(fields) == 3 for fields in stored):
        raise InputError(f'{where}: "screenplay" must be a list of [kind, text, speaker]')
    return tuple(Element(*map(valid_unicode, fields)) for fields in stored)


def _is_list_of_strings(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def valid_unicode(text: str) -> str:
    """A text with each emoji's two halves joined. A lone half cannot be tokenized or written, and is replaced."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
