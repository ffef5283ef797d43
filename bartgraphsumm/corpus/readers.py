"""Clusters from document files, line corpora and JSON Lines."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.generation_logs import summaries_in_log
from bartgraphsumm.errors import InputError
from bartgraphsumm.files import read_document, read_lines

logger = logging.getLogger(__name__)

SOURCE_SUFFIXES = (".source", ".src")
TARGET_SUFFIXES = (".target", ".tgt")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")

_DOCUMENT_SEPARATOR = re.compile(r"\|{5,}|story_separator_special_tag", re.IGNORECASE)
_LINE_BREAK = re.compile(r" ?NEWLINE_CHAR ?", re.IGNORECASE)
_SUMMARY_DASH = re.compile(r"^[–—-]\s+")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_FOLDER_CLUTTER = ("thumbs.db", "desktop.ini")


def is_json_lines(path: Path) -> bool:
    return path.suffix.lower() in JSON_LINES_SUFFIXES


def is_corpus(path: Path) -> bool:
    """Whether a file holds a cluster per line. Multi-News also comes as `test.src.cleaned` and `test.txt.src`."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    return not path.is_dir() and (is_json_lines(path) or any(suffix in SOURCE_SUFFIXES for suffix in suffixes))


def read_clusters(paths: Sequence[Path], as_corpus: bool = False) -> Iterator[Cluster]:
    """Document files make one cluster, a folder makes one, and a corpus makes one per line."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    documents = [path for path in paths if not path.is_dir() and not is_corpus(path)]
    if documents and len(documents) < len(paths):
        raise InputError(f"{documents[0]} is one document, but other inputs are whole clusters; give one kind at a time")
    if documents:
        yield _read_documents(documents[0].stem, documents)
        return
    for path in paths:
        yield from _read_folder(path) if path.is_dir() else _read_corpus(path)


def count_clusters(paths: Sequence[Path]) -> int:
    """Reads the whole input, so that a fault on its last line shows before hours of work."""
    was_disabled, logger.disabled = logger.disabled, True
    try:
        return sum(1 for _ in read_clusters(paths))
    finally:
        logger.disabled = was_disabled


def read_summaries(path: Path) -> list[str]:
    """One summary per line, from plain lines, the "summary" field of JSON Lines, or fairseq-generate's log."""
    if is_json_lines(path):
        summaries = [_required_summary(record, where) for where, record in read_records(path)]
    else:
        lines = list(read_lines(path))
        summaries = [summary_text(line) for line in summaries_in_log(lines, path) or lines]
    if not summaries:
        raise InputError(f"{path}: the file is empty")
    return summaries


def read_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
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


def split_documents(line: str) -> tuple[str, ...]:
    documents = (_LINE_BREAK.sub("\n", part).strip() for part in _DOCUMENT_SEPARATOR.split(line))
    return tuple(document for document in documents if document)


def summary_text(line: str) -> str:
    """A summary without the dash that starts each one in Multi-News."""
    return _SUMMARY_DASH.sub("", _LINE_BREAK.sub("\n", line).strip())


def _read_corpus(path: Path) -> Iterator[Cluster]:
    if is_json_lines(path):
        rows = ((where, _record_cluster(record, where, n)) for n, (where, record) in enumerate(read_records(path), 1))
    else:
        rows = ((f"{path}:{n}", Cluster(str(n), split_documents(line))) for n, line in enumerate(read_lines(path), 1))
    # Held back until some text appears, so that a file of blank lines is refused before any output.
    leading_empty: list[tuple[str, Cluster]] = []
    has_text = False
    for row in rows:
        leading_empty.append(row)
        has_text = has_text or not row[1].is_empty
        if has_text:
            for where, cluster in leading_empty:
                if cluster.is_empty:
                    logger.warning("%s: the cluster is empty; it keeps its place", where)
                yield cluster
            leading_empty.clear()
    if not has_text:
        raise InputError(f"{path}: the file is empty, or none of its lines holds a document")


def _record_cluster(record: dict[str, Any], where: str, number: int) -> Cluster:
    field = record.get("documents", record.get("document"))
    if isinstance(field, str):
        documents = split_documents(_json_text(field))
    elif isinstance(field, list):
        # The output of `annotate` is a corpus too.
        texts = [item.get("text") if isinstance(item, dict) else item for item in field]
        if not all(isinstance(text, str) for text in texts):
            raise InputError(f'{where}: each of "documents" must be a string')
        documents = tuple(_json_text(str(text)) for text in texts)
    else:
        raise InputError(f'{where}: a record needs "documents", a list of strings, or "document", one string')
    identifier = record.get("id")
    if not isinstance(identifier, str | int | None):
        raise InputError(f'{where}: "id" must be a string')
    summary = None if record.get("summary") is None else _required_summary(record, where)
    return Cluster(_json_text(str(number if identifier is None else identifier)), documents, summary)


def _required_summary(record: dict[str, Any], where: str) -> str:
    if not isinstance(record.get("summary"), str):
        raise InputError(f'{where}: a record needs "summary", a string')
    return summary_text(_json_text(record["summary"]))


def _json_text(text: str) -> str:
    # Half of an emoji is valid JSON, but cannot be tokenized or written as UTF-8.
    return _LONE_SURROGATE.sub("\ufffd", text)


def _read_folder(folder: Path) -> Iterator[Cluster]:
    entries = sorted((entry for entry in folder.iterdir() if not _is_clutter(entry)), key=_natural_order)
    files = [entry for entry in entries if not entry.is_dir()]
    if not entries:
        raise InputError(f"{folder}: the folder is empty")
    if corpora := [file for file in files if is_corpus(file)]:
        raise InputError(f"{folder} holds corpora, not one cluster's documents; name one, such as {corpora[0]}")
    if not files:
        for subfolder in entries:
            yield from _read_folder(subfolder)
        return
    if len(files) < len(entries):
        logger.warning("%s: reading the files in this folder, not those in its subfolders", folder)
    yield _read_documents(folder.resolve().name, files)


def _read_documents(name: str, paths: Sequence[Path]) -> Cluster:
    documents = []
    for path in paths:
        text = read_document(path)
        if not text.strip():
            raise InputError(f"{path}: the file is empty")
        if sum(1 for line in text.split("\n") if _holds_documents(line)) > 1:
            raise InputError(f"{path} looks like a corpus with a cluster per line; end its name with .source")
        documents += split_documents(text) if _holds_documents(text) else [text]
    return Cluster(name, tuple(documents))


def _holds_documents(text: str) -> bool:
    return bool(_DOCUMENT_SEPARATOR.search(text)) and len(split_documents(text)) > 1


def _is_clutter(path: Path) -> bool:
    return path.name.startswith(".") or path.name.endswith("~") or path.name.lower() in _FOLDER_CLUTTER


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """`2.txt` comes before `10.txt`."""
    parts = re.split(r"([0-9]+)", path.name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
