"""Records, which are rows with named fields: how JSON Lines holds them, and the cluster that one describes."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeGuard

from bartgraphsumm.corpus.clusters import Cluster, split_documents, summary_text
from bartgraphsumm.corpus.tables import column_key
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_lines, suffix_of
from bartgraphsumm.screenplay.script import Element, Screenplay

# A place for messages, such as `val.jsonl:12`, and the fields by their lower-case names.
Record = tuple[str, dict[str, Any]]

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
_TITLE_FIELDS = ("title", "headline", "url", "link")
_NAMING_FIELDS = ("name", "id", *_TITLE_FIELDS)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json_lines(path: Path) -> bool:
    return suffix_of(path) in JSON_LINES_SUFFIXES


def read_records(path: Path) -> Iterator[Record]:
    """Each JSON object with its `file:line`. A blank line is no record."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        where = f"{path}:{number}"
        try:
            record = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{where}: not JSON Lines, one whole object per line ({error.msg}, column {error.colno})"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(f"{where}: the JSON is nested too deeply, or holds too long a number") from None
        if not isinstance(record, dict):
            raise InputError(f"{where}: JSON Lines holds one object per line, not a {type(record).__name__}")
        yield where, {column_key(key): value for key, value in record.items()}


def record_cluster(record: dict[str, Any], where: str, number: int) -> Cluster:
    """The cluster in a record from `Columns.rename`. `number` stands in for a missing id."""
    documents: list[str] = []
    for value in record["documents"]:
        documents.extend(_documents(value, where))
    return Cluster(
        id=_id(record, where, number),
        documents=tuple(documents),
        summary=None if record["summary"] is None else required_summary(record, where),
        other_summaries=_other_summaries(record, where),
        screenplay=_screenplay(record, where),
        names=_names(record, len(documents), number),
    )


def _id(record: dict[str, Any], where: str, number: int) -> str:
    if isinstance(record["id"], list | dict):
        raise InputError(f'{where}: "id" must be a string')
    if record["id"] in (None, ""):
        return str(number)
    return _valid_unicode(str(record["id"]).strip())


def _other_summaries(record: dict[str, Any], where: str) -> tuple[str, ...]:
    others = record.get("other_summaries") or []
    if not _is_list_of_strings(others):
        raise InputError(f'{where}: "other_summaries" must be a list of strings')
    return tuple(map(_valid_unicode, others))


def _names(record: dict[str, Any], count: int, row: int) -> tuple[str, ...]:
    """The documents' own names, or else for each the name of the record."""
    items = [item for value in record["documents"] if isinstance(value, list) for item in value]
    listed = [record.get(f"{field}s") for field in _NAMING_FIELDS] + [record.get(field) for field in _NAMING_FIELDS]
    # A corpus may use "names" for something else, so only a string for each document counts.
    for names in listed:
        if _is_list_of_strings(names) and len(names) == count and all(names):
            return tuple(map(_valid_unicode, names))
    own = [_name_in(item, _NAMING_FIELDS) if isinstance(item, dict) else "" for item in items]
    is_numbered = count > 1 and str(record["id"]) == str(row)
    shared = _name_in(record, _TITLE_FIELDS if is_numbered else ("id", *_TITLE_FIELDS))
    if any(own) and len(own) == count:
        return tuple(name or f"{shared}#{number}".lstrip("#") for number, name in enumerate(own, 1))
    return (shared,) * count if shared else ()


def _name_in(fields: dict[str, Any], wanted: Sequence[str]) -> str:
    by_key = {column_key(key): value for key, value in fields.items()}
    names = (str(by_key[key]).strip() for key in wanted if isinstance(by_key.get(key), str | int))
    return _valid_unicode(next(filter(None, names), ""))


def required_summary(record: dict[str, Any], where: str) -> str:
    if not isinstance(record.get("summary"), str):
        raise InputError(f'{where}: a record needs "summary", a string')
    return summary_text(_valid_unicode(record["summary"]))


def _documents(value: object, where: str) -> tuple[str, ...]:
    """The documents in one column: none, a text with separators between them, or a list."""
    if value is None:
        return ()
    if isinstance(value, str):
        return split_documents(_valid_unicode(value))
    if isinstance(value, list):
        # The output of `annotate` is a corpus too, with an object for each document.
        value = [item.get("text") if isinstance(item, dict) else item for item in value]
    if not _is_list_of_strings(value):
        raise InputError(f'{where}: "documents" must be a list of strings')
    return tuple(map(_valid_unicode, value))


def _screenplay(record: dict[str, Any], where: str) -> Screenplay | None:
    stored = record.get("screenplay")
    if not isinstance(stored, list) or not stored:
        return None
    elements = []
    for fields in stored:
        if not _is_list_of_strings(fields) or len(fields) != 3:
            raise InputError(f'{where}: "screenplay" must be a list of [kind, text, speaker]')
        elements.append(Element(*map(_valid_unicode, fields)))
    return tuple(elements)


def _is_list_of_strings(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _valid_unicode(text: str) -> str:
    # Half of an emoji is valid JSON, but cannot be tokenized or written as UTF-8.
    return _LONE_SURROGATE.sub("\ufffd", text)
