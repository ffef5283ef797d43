"""Reading users' text, and writing results so that a failure never leaves half a file."""

import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from bartgraphsumm.errors import InputError

# A long novel is 3 MB, and the longest Multi-News cluster about as much.
MAX_TEXT_BYTES = 64 * 2**20
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def suffix_of(path: Path) -> str:
    """In lower case, and looking through .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_lines(path: Path) -> Iterator[str]:
    """Stream a UTF-8 corpus. Only a line feed ends a line: news text holds lone CRs and U+2028."""
    with _opened(path) as file:
        for number, raw in enumerate(iter(lambda: file.readline(MAX_TEXT_BYTES + 1), b""), 1):
            if len(raw) > MAX_TEXT_BYTES:
                raise InputError(f"{path}:{number}: the line is longer than the limit of {MAX_TEXT_BYTES >> 20} MB")
            try:
                line = raw.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                raise InputError(
                    f"{path}:{number}: byte {error.start + 1} is not UTF-8 text; save the file as UTF-8"
                ) from None
            if "\0" in line:
                raise InputError(f"{path}:{number}: NUL bytes are not UTF-8 text; save the file as UTF-8")
            yield line.removesuffix("\n").removesuffix("\r")


def read_bytes(path: Path) -> bytes:
    with _opened(path) as file:
        raw = file.read(MAX_TEXT_BYTES + 1)
    if len(raw) > MAX_TEXT_BYTES:
        raise InputError(f"{path}: the document is larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
    return raw


def decode(raw: bytes, path: Path) -> str:
    """Text in whatever encoding it was saved, with line feeds for line ends."""
    from charset_normalizer import from_bytes

    # The models read English, and among all code pages a few accents would be ambiguous.
    match = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{path}: this is not a text file; save the document as UTF-8 text")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_document(path: Path) -> str:
    return decode(read_bytes(path), path)


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedIOBase]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is cut short, or is not gzip: {error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path, for a file or a folder, that takes the place of `path` if the block succeeds."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch, retired = (path.with_name(f".{path.name}.{os.getpid()}.{role}") for role in ("part", "old"))
    try:
        yield scratch
        if scratch.is_dir() and path.is_dir():
            path.rename(retired)
        scratch.replace(path)
        remove(retired)
    finally:
        remove(scratch)


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """A file that appears whole or not at all, or standard output for `None`."""
    if path is None:
        yield sys.stdout
    elif path.is_dir():
        raise InputError(f"{path} is a folder; give a file name for the output")
    elif path.exists() and not path.is_file():
        # A pipe or a device has to be written, not replaced.
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
    else:
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
            yield file


@contextmanager
def exclusive(file: IO[Any], name: str, wait: bool = False) -> Iterator[None]:
    """Keep other processes out. The lock lasts while any process has the file open, so a kill frees it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise InputError(f"Another process is writing {name}; wait for it, or choose another output") from None
    yield


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
