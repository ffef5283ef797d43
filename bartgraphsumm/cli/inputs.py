"""The corpus that a command line names."""

import atexit
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from bartgraphsumm.runtime.outputs import as_input

if TYPE_CHECKING:
    from bartgraphsumm.corpus.corpora import Corpus


def corpus_of(
    paths: Sequence[Path],
    documents: list[str] | None,
    summary: str | None = None,
    id_column: str | None = None,
    screenplay: bool | None = None,
) -> "Corpus":
    from bartgraphsumm.corpus.corpora import Corpus
    from bartgraphsumm.corpus.tables import Columns

    return Corpus(list(map(rereadable, paths)), Columns(documents or [], summary, id_column), screenplay)


def rereadable(path: Path) -> Path:
    """`-` and pipes can be read only once, so they are copied to a file that is named for what it holds."""
    if str(path) == "-":
        # The shell may have opened the very file that -o names.
        as_input(0)
        return _saved(sys.stdin.buffer)
    if not path.is_fifo():
        return path
    with path.open("rb") as pipe:
        return _saved(pipe)


def _saved(stream: BinaryIO) -> Path:
    from bartgraphsumm.corpus.clusters import holds_documents

    path = Path(tempfile.mkdtemp(), "stdin")
    atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    with path.open("w+b") as file:
        shutil.copyfileobj(stream, file)
        file.seek(0)
        start = file.read(2**22).decode("utf-8-sig", errors="replace")
    is_lines = sum(map(holds_documents, start.split("\n"))) > 1
    return path.rename(path.with_suffix(".jsonl" if start.lstrip().startswith('{"') else ".source" * is_lines))
