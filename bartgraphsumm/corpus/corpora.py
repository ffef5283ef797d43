"""Clusters and summaries from whatever files a user names."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster, summary_text
from bartgraphsumm.corpus.english import warn_unless_english
from bartgraphsumm.corpus.folders import entries_of, holds_only_results, read_files
from bartgraphsumm.corpus.generation_logs import summaries_in_log
from bartgraphsumm.corpus.readers import CORPUS_READERS, corpus_reader_for, lines
from bartgraphsumm.corpus.readers.corpus_reader import Row
from bartgraphsumm.corpus.readers.delimited import read_table
from bartgraphsumm.corpus.records import Record, is_json_lines, read_records, required_summary
from bartgraphsumm.corpus.saved_datasets import saved_shards, saved_splits
from bartgraphsumm.corpus.scriptbase import Film, films_in, is_film
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_lines
from bartgraphsumm.runtime.formats import holds_records
from bartgraphsumm.runtime.walking import leads_back

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    """Document files make one cluster, a folder makes one, and a corpus makes one per line or row.

    screenplay: whether a document file is one; None leaves that to its look.
    has_cluster_per_line: read a file of any name as a line corpus.
    are_shards: rows without an id are numbered through all the files, not in each.
    """

    paths: Sequence[Path]
    columns: Columns = field(default_factory=Columns)
    screenplay: bool | None = None
    has_cluster_per_line: bool = False
    are_shards: bool = False

    def __iter__(self) -> Iterator[Cluster]:
        return self.clusters(warns=True)

    def count(self) -> int:
        """The number of clusters. All are read, so a fault in any shows now."""
        return sum(1 for _ in self.clusters(warns=False))

    def clusters(self, warns: bool) -> Iterator[Cluster]:
        """Stream the clusters. `warns` is off for a second pass, which would repeat the first one's warnings."""
        checks_language = warns
        for cluster in self.read(warns):
            # One warning is enough for a whole corpus.
            if checks_language and warn_unless_english(cluster):
                checks_language = False
            yield cluster

    def read(self, warns: bool) -> Iterator[Cluster]:
        """Stream the clusters, without the warning about their language."""
        for path in self.paths:
            if not path.exists():
                raise InputError(f"{path}: no such file or folder")
            if path.is_dir():
                # Otherwise a folder that may not be read is reported by the name of a file sought in it.
                os.scandir(path).close()
        documents = [path for path in self.paths if self._is_document(path)]
        if documents and len(documents) < len(self.paths):
            raise InputError(
                f"{documents[0]} is one document, but other inputs are whole clusters; give one kind at a time"
            )
        if documents:
            yield from read_files(documents[0].stem, documents, self.screenplay)
            return
        numbers_through_shards = count(1)
        for path in self.paths:
            if is_film(path):
                yield _read_film(Film(path), warns)
            elif path.is_dir():
                yield from self._read_folder(path, warns)
            else:
                numbers = numbers_through_shards if self.are_shards else count(1)
                yield from self._read_rows(path, warns, numbers)

    def _is_document(self, path: Path) -> bool:
        return not (path.is_dir() or is_corpus(path) or is_film(path) or self.has_cluster_per_line)

    def _read_folder(self, folder: Path, warns: bool, above: Sequence[Path] = ()) -> Iterator[Cluster]:
        """A folder holds a table, films, a subfolder per cluster, or one cluster's documents. `above` led to it."""
        splits = saved_splits(folder)
        if warns and len(splits) > 1:
            logger.warning("%s: reading all of its splits in turn; for one alone, give %s", folder, splits[-1])
        shards = [shard for dataset in splits or [folder] for shard in saved_shards(dataset)]
        if shards:
            yield from Corpus(shards, self.columns, are_shards=True).read(warns)
            return
        films = films_in(folder)
        if films:
            for film in films:
                yield _read_film(film, warns)
            return
        entries = entries_of(folder)
        files = [entry for entry in entries if not entry.is_dir()]
        route = [*above, folder]
        subfolders = [entry for entry in entries if entry.is_dir() and not leads_back(entry, route)]
        for file in files:
            if is_corpus(file):
                raise InputError(f"{folder} holds corpora, not one cluster's documents; name one, such as {file}")
        has_documents = any(file.stem.lower() != "readme" for file in files)
        if not has_documents:
            subfolders = [subfolder for subfolder in subfolders if not holds_only_results(subfolder)]
        if subfolders and not has_documents:
            for subfolder in subfolders:
                yield from self._read_folder(subfolder, warns, route)
            return
        if not files:
            raise InputError(f"{folder}: the folder has no documents, only outputs or links back to itself")
        if warns and subfolders:
            logger.warning("%s: reading the files in this folder, not those in its subfolders", folder)
        yield from read_files(folder.resolve().name, files, self.screenplay)

    def _read_rows(self, path: Path, warns: bool, numbers: Iterator[int]) -> Iterator[Cluster]:
        rows = corpus_reader_for(path).read(path, self.columns, numbers)
        for where, cluster in _with_some_text(rows, path):
            if warns and cluster.is_empty:
                logger.warning("%s: the cluster is empty; it keeps its place", where)
            yield cluster


def _with_some_text(rows: Iterator[Row], path: Path) -> Iterator[Row]:
    """The same rows, read ahead to the first with text, so that a file of blank lines is refused before any output."""
    read_ahead = []
    for row in rows:
        read_ahead.append(row)
        if not row.cluster.is_empty:
            return chain(read_ahead, rows)
    raise InputError(f"{path}: the file is empty, or none of its lines holds a document")


def _read_film(film: Film, warns: bool) -> Cluster:
    cluster = film.read()
    if warns and cluster.is_empty:
        logger.warning("%s: the film has no script; it keeps its place", film.path)
    return cluster


def is_corpus(path: Path) -> bool:
    """Whether a file's name says that it holds a cluster per line or row."""
    return not path.is_dir() and any(reader.recognizes(path) for reader in CORPUS_READERS)


def has_columns(path: Path) -> bool:
    """Whether a file or folder holds records or a table."""
    if path.is_dir():
        return bool(saved_splits(path) or saved_shards(path))
    return corpus_reader_for(path) is not lines.READER


def read_summaries(path: Path, columns: Columns | None = None) -> list[str]:
    """One summary per example, from plain lines, JSON, a table, or fairseq-generate's log."""
    if holds_records(path):
        summaries = [required_summary(record, where) for where, record in summary_records(path, columns or Columns())]
    else:
        written = list(read_lines(path))
        texts = summaries_in_log(written, path) or written
        summaries = [summary_text(text) for text in texts]
    if not summaries:
        raise InputError(f"{path}: the file is empty")
    return summaries


def summary_records(path: Path, columns: Columns) -> Iterator[Record]:
    """The records of JSON or a table, with "summary" and "id" under those names."""
    if is_json_lines(path):
        records = read_records(path, bare_field="summary", columns=columns)
    else:
        wanted = columns.summary or 'the summaries; call their column "summary"'
        records = read_table(path, columns, lambda names: bool(columns.summary_in(names)), wanted)
    for where, record in records:
        summary = record.get(columns.summary_in(record) or "summary")
        yield where, {**record, "summary": summary, "id": columns.id_in(record)}
