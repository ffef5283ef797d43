"""JSON Lines, and the cluster that a record describes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster, split_documents, summary_text
from bartgraphsumm.corpus.tables import Record
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_lines, suffix_of
from bartgraphsumm.screenplay.script import Element, Screenplay

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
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
        yield where, {key.strip().lower(): value for key, value in record.items()}


def record_cluster(record: dict[str, Any], where: str, number: int) -> Cluster:
    """`record` comes from `Columns.rename`, so "documents" has the value of each of their columns."""
    documents = tuple(document for value in record["documents"] for document in _documents(value, where))
    if isinstance(record["id"], list | dict):
        raise InputError(f'{where}: "id" must be a string')
    summary = None if record["summary"] is None else required_summary(record, where)
    others = record.get("other_summaries") or []
    if not isinstance(others, list) or not all(isinstance(other, str) for other in others):
        raise InputError(f'{where}: "other_summaries" must be a list of strings')
    name = _text(str(number if record["id"] in (None, "") else record["id"]).strip())
    return Cluster(
        name,
        documents,
        summary,
        other_summaries=tuple(map(_text, others)),
        screenplay=_screenplay(record, where),
        names=_names(record, len(documents)),
    )


def _names(record: dict[str, Any], count: int) -> tuple[str, ...]:
    """A corpus may use "names" for something else, so only a string for each document counts."""
    names = record.get("names")
    if isinstance(names, list) and len(names) == count and all(isinstance(name, str) for name in names):
        return tuple(map(_text, names))
    return ()


def required_summary(record: dict[str, Any], where: str) -> str:
    if not isinstance(record.get("summary"), str):
        raise InputError(f'{where}: a record needs "summary", a string')
    return summary_text(_text(record["summary"]))


def _documents(value: object, where: str) -> tuple[str, ...]:
    if value is None or isinstance(value, str):
        return split_documents(_text(value or ""))
    # The output of `annotate` is a corpus too.
    texts = (
        [item.get("text") if isinstance(item, dict) else item for item in value] if isinstance(value, list) else [value]
    )
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f'{where}: "documents" must be a list of strings')
    return tuple(_text(str(text)) for text in texts)


def _screenplay(record: dict[str, Any], where: str) -> Screenplay | None:
    if not isinstance(elements := record.get("screenplay"), list):
        return None
    if not all(isinstance(each, list) and list(map(type, each)) == [str, str, str] for each in elements):
        raise InputError(f'{where}: "screenplay" must be a list of [kind, text, speaker]')
    return tuple(Element(*map(_text, each)) for each in elements) or None


def _text(text: str) -> str:
    # Half of an emoji is valid JSON, but cannot be tokenized or written as UTF-8.
    return _LONE_SURROGATE.sub("\ufffd", text)
