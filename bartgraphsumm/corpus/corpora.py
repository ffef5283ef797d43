"""Clusters and summaries from whatever files a user names."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from bartgraphsumm.corpus.clusters import Cluster, split_documents, summary_text
from bartgraphsumm.corpus.folders import entries_of, read_files
from bartgraphsumm.corpus.generation_logs import summaries_in_log
from bartgraphsumm.corpus.records import is_json_lines, read_records, record_cluster, required_summary
from bartgraphsumm.corpus.scriptbase import Film, films_in, is_film
from bartgraphsumm.corpus.tables import TABLE_SUFFIXES, Columns, table_rows
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_lines, suffix_of

logger = logging.getLogger(__name__)

SOURCE_SUFFIXES = (".source", ".src")
TARGET_SUFFIXES = (".target", ".tgt")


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
        """Reads the whole input, so that a fault on its last line shows before hours of work."""
        return sum(1 for _ in self.clusters(warns=False))

    def clusters(self, warns: bool) -> Iterator[Cluster]:
        for path in self.paths:
            if not path.exists():
                raise InputError(f"{path}: no such file or folder")
        documents = [path for path in self.paths if self._is_document(path)]
        if documents and len(documents) < len(self.paths):
            raise InputError(
                f"{documents[0]} is one document, but other inputs are whole clusters; give one kind at a time"
            )
        if documents:
            yield from read_files(documents[0].stem, documents, self.screenplay)
            return
        numbers = count(1)
        for path in self.paths:
            if is_film(path):
                yield _read_film(Film(path), warns)
            elif path.is_dir():
                yield from self._read_folder(path, warns)
            else:
                yield from self._read_rows(path, warns, numbers if self.are_shards else count(1))

    def _is_document(self, path: Path) -> bool:
        return not (path.is_dir() or is_corpus(path) or is_film(path) or self.has_cluster_per_line)

    def _read_folder(self, folder: Path, warns: bool) -> Iterator[Cluster]:
        if films := films_in(folder):
            yield from (_read_film(film, warns) for film in films)
            return
        entries = entries_of(folder)
        files = [entry for entry in entries if not entry.is_dir()]
        if corpora := [file for file in files if is_corpus(file)]:
            raise InputError(f"{folder} holds corpora, not one cluster's documents; name one, such as {corpora[0]}")
        if all(file.stem.lower() == "readme" for file in files) and len(files) < len(entries):
            for subfolder in filter(Path.is_dir, entries):
                yield from self._read_folder(subfolder, warns)
            return
        if warns and len(files) < len(entries):
            logger.warning("%s: reading the files in this folder, not those in its subfolders", folder)
        yield from read_files(folder.resolve().name, files, self.screenplay)

    def _read_rows(self, path: Path, warns: bool, numbers: Iterator[int]) -> Iterator[Cluster]:
        if has_records(path):
            records = read_records(path) if is_json_lines(path) else table_rows(path, self.columns)
            rows = (
                (where, record_cluster(self.columns.rename(row, where), where, next(numbers))) for where, row in records
            )
        else:
            rows = (
                (f"{path}:{n}", Cluster(str(n), split_documents(line))) for n, line in enumerate(read_lines(path), 1)
            )
        # Held back until some text appears, so that a file of blank lines is refused before any output.
        held: list[tuple[str, Cluster]] = []
        has_text = False
        for row in rows:
            held.append(row)
            has_text = has_text or not row[1].is_empty
            if has_text:
                for where, cluster in held:
                    if warns and cluster.is_empty:
                        logger.warning("%s: the cluster is empty; it keeps its place", where)
                    yield cluster
                held.clear()
        if not has_text:
            raise InputError(f"{path}: the file is empty, or none of its lines holds a document")


def _read_film(film: Film, warns: bool) -> Cluster:
    cluster = film.read()
    if warns and cluster.is_empty:
        logger.warning("%s: the film has no script; it keeps its place", film.path)
    return cluster


def has_records(path: Path) -> bool:
    return is_json_lines(path) or suffix_of(path) in TABLE_SUFFIXES


def is_corpus(path: Path) -> bool:
    """Whether a file holds a cluster per line. Multi-News also comes as `test.src.cleaned` and `test.txt.src`."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    return not path.is_dir() and (has_records(path) or any(suffix in SOURCE_SUFFIXES for suffix in suffixes))


def read_summaries(path: Path) -> list[str]:
    """One summary per line, from plain lines, the "summary" field of JSON Lines, or fairseq-generate's log."""
    if is_json_lines(path):
        summaries = [required_summary(record, where) for where, record in read_records(path)]
    else:
        lines = list(read_lines(path))
        summaries = [summary_text(line) for line in summaries_in_log(lines, path) or lines]
    if not summaries:
        raise InputError(f"{path}: the file is empty")
    return summaries
