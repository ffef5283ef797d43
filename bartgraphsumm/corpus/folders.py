"""Clusters from files that each hold a document or a screenplay."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bartgraphsumm.corpus.clusters import MAX_DOCUMENTS, Cluster, holds_documents, split_documents
from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.corpus.duc_references import is_reference
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.screenplay.script import screenplay_of

logger = logging.getLogger(__name__)

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_SUMMARY_ENDING = ".summary.txt"


def entries_of(folder: Path) -> list[Path]:
    """In natural order, without what editors and systems leave behind."""
    entries = [entry for entry in folder.iterdir() if not _is_clutter(entry) and not is_reference(entry)]
    pages = {entry.stem + "_files" for entry in entries if entry.suffix.lower() in (".html", ".htm")}
    if not entries:
        raise InputError(f"{folder}: the folder has no documents")
    return sorted((entry for entry in entries if entry.name not in pages), key=_natural_order)


def count_files(folder: Path) -> int:
    return sum(not _is_summary(entry) for entry in entries_of(folder))


def read_files(name: str, paths: Sequence[Path], screenplay: bool | None) -> Iterator[Cluster]:
    """The files make one cluster. But each screenplay is one, and so is each file beside a NAME.summary.txt."""
    summaries = {path.name[: -len(_SUMMARY_ENDING)].lower(): path for path in paths if _is_summary(path)}
    files = [path for path in paths if not _is_summary(path)] or paths
    if len(files) > MAX_DOCUMENTS:
        raise InputError(f"{name}: {len(files)} documents are past the limit of {MAX_DOCUMENTS} for one cluster")
    if summaries and len(files) < len(paths):
        if orphans := summaries.keys() - {_title(path).lower() for path in files}:
            raise InputError(f"{summaries[min(orphans)]} has no script or document of the same name beside it")
        for path in files:
            summary = summaries.get(_title(path).lower())
            yield replace(_read_file(path, screenplay), summary=read_document(summary).strip() if summary else None)
        return
    clusters = [_read_file(path, screenplay) for path in files]
    if all(cluster.screenplay for cluster in clusters):
        yield from clusters
    else:
        documents = tuple(document for cluster in clusters for document in cluster.documents)
        yield Cluster(name, documents, names=tuple(each for cluster in clusters for each in cluster.names))


def _read_file(path: Path, screenplay: bool | None) -> Cluster:
    is_named_script = ".script" in (suffix.lower() for suffix in path.suffixes)
    content = read_content(path, True if screenplay is None and is_named_script else screenplay)
    if not any(text.strip() for text in content.texts):
        raise InputError(f"{path}: the file is empty, or holds no text")
    if content.lines:
        script = screenplay_of(content.lines) or None
        return Cluster(_title(path), tuple(content.texts), screenplay=script, names=(path.name,))
    if sum(holds_documents(line) for text in content.texts for line in text.split("\n")) > 1:
        raise InputError(f"{path} looks like a corpus with a cluster per line; end its name with .source")
    parts = (split_documents(text) if holds_documents(text) else [text] for text in content.texts)
    documents = tuple(document for part in parts for document in part)
    return Cluster(_title(path), documents, names=(path.name,) * len(documents))


def _title(path: Path) -> str:
    return re.sub(r"(?i)(\.script)?\.\w+(\.gz)?$", "", path.name)


def _is_summary(path: Path) -> bool:
    return path.name.lower().endswith(_SUMMARY_ENDING)


def _is_clutter(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or path.name.endswith("~") or path.name.lower() in _CLUTTER


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """`2.txt` comes before `10.txt`."""
    parts = re.split(r"([0-9]+)", path.name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
