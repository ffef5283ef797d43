"""The corpus that a command line names."""

import atexit
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from bartgraphsumm.runtime.outputs import as_input, errors_naming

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
    from bartgraphsumm.corpus.corpora import Corpus
    from bartgraphsumm.corpus.tables import Columns

    columns = Columns(documents or [], summary, id_column)
    return Corpus([rereadable(path) for path in paths], columns, screenplay)


def rereadable(path: Path) -> Path:
    """A path that can be read twice. `-` and pipes cannot, so they are copied to a file named for what it holds."""
    if str(path) == "-":
        # The shell may have opened the very file that -o names.
        as_input(0)
        return _save_to_file(sys.stdin.buffer)
    if not path.is_fifo():
        return path
    with path.open("rb") as pipe:
        return _save_to_file(pipe)


def _save_to_file(stream: BinaryIO) -> Path:
    path = Path(tempfile.mkdtemp(), "stdin")
    atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    with errors_naming(path), path.open("w+b") as file:
        shutil.copyfileobj(stream, file)
        file.seek(0)
        start = file.read(_BYTES_TO_LOOK_AT).decode("utf-8-sig", errors="replace")
    return path.rename(path.with_suffix(_suffix_for(start)))


def _suffix_for(start: str) -> str:
    """The suffix of a corpus that starts with this text, or none for a document."""
    from bartgraphsumm.corpus.clusters import looks_like_line_corpus

    if _JSON_OPENING.match(start):
        return ".json"
    if looks_like_line_corpus(start):
        return ".source"
    return ""
