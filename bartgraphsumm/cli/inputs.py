"""The corpus that a command line names."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from bartgraphsumm.cli.idle import warn_of_idle
from bartgraphsumm.runtime.command import set_aside
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.runtime.outputs import as_input, errors_naming
from bartgraphsumm.runtime.scratch import TEMPORARY_FOLDER, PipedPath

if TYPE_CHECKING:
    from bartgraphsumm.corpus.corpora import Corpus

_BYTES_TO_LOOK_AT = 2**22
_JSON_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def corpus_of(
    paths: Sequence[Path],
    documents: list[str] | None,
    summary: str | None = None,
    id_column: str | None = None,
    screenplay: bool | None = None,
) -> "Corpus":
    """The corpus in these files. `documents`, `summary` and `id_column` name a table's columns."""
    from bartgraphsumm.corpus.corpora import Corpus, is_corpus
    from bartgraphsumm.corpus.tables import Columns

    files = [rereadable(path) for path in paths]
    warn_of_idle_columns(files, documents, summary, id_column)
    if screenplay and all(map(is_corpus, files)):
        warn_of_idle("on the lines or rows of a corpus", screenplay=screenplay)
    return Corpus(files, Columns(documents or [], summary, id_column), screenplay)


def warn_of_idle_columns(
    paths: Sequence[Path], documents: list[str] | None, summary: str | None, id_column: str | None
) -> None:
    from bartgraphsumm.corpus.corpora import has_columns

    if not any(map(has_columns, paths)):
        columns = {"document_column": documents, "summary_column": summary, "id_column": id_column}
        warn_of_idle("without a table or JSON to read", **columns)


def text_in(path: Path | None) -> str | None:
    """A prompt or a rubric. Its file is no document of the folder that it lies in."""
    set_aside(path)
    return read_document(path) if path else None


def rereadable(path: Path) -> Path:
    """A path that can be read twice. `-` and pipes cannot, so they are copied, under a name for what they hold."""
    if str(path) == "-":
        # The shell may have opened the very file that -o names.
        as_input(0)
        return _copy_of(sys.stdin.buffer, Path("stdin"))
    if not path.is_fifo():
        return path
    with path.open("rb") as pipe:
        return _copy_of(pipe, path / "stdin")


def _copy_of(stream: BinaryIO, name: Path) -> Path:
    start = stream.read(_BYTES_TO_LOOK_AT)
    suffix = _suffix_for(start.decode("utf-8-sig", errors="replace"))
    with errors_naming(TEMPORARY_FOLDER):
        return PipedPath.copy_of(f"{name}{suffix}", start, stream)


def _suffix_for(start: str) -> str:
    """The suffix of a corpus that starts with this text, or none for a document."""
    from bartgraphsumm.corpus.clusters import looks_like_line_corpus

    if _JSON_OPENING.match(start):
        return ".json"
    if looks_like_line_corpus(start):
        return ".source"
    return ""
