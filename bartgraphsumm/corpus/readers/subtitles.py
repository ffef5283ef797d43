"""Subtitles and transcripts in SubRip, WebVTT or SBV: what is said, with a line for each speaker's turn."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.runtime.errors import InputError
from graph_construction.sentences import ends_sentence

_OPENINGS = {
    "vtt": re.compile(r"WEBVTT\b"),
    "srt": re.compile(r"\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->"),
    "sbv": re.compile(r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\n"),
}
# Sounds, styles, and the marks of a new speaker.
_NOT_SAID = re.compile(r"\[[^\[\]]*\]|^\([^()]*\)$|\{\\[^{}]*\}|[♪♫]|^(?:-|>>) ?")
# Automatic captions have no full stops, and would be one endless sentence.
_WORDS_OF_UNPUNCTUATED_LINE = 60


def recognizes(file: DocumentFile) -> bool:
    return _format_of(file) is not None


def read(file: DocumentFile) -> Content:
    turns = []
    for speaker, lines in groupby(_lines(file), key=itemgetter(0)):
        said = "".join(_with_breaks([line for _, line in lines])).strip()
        turns.append(f"{speaker}: {said}" if speaker else said)
    return Content(["\n".join(turns)])


def _format_of(file: DocumentFile) -> str | None:
    text = file.text.lstrip()
    return next((name for name, opening in _OPENINGS.items() if opening.match(text) or file.suffix == f".{name}"), None)


def _lines(file: DocumentFile) -> Iterator[tuple[str | None, str]]:
    """Each line with its speaker. Captions that roll up show a line twice."""
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    lines = [line.strip() for line in file.text.lstrip().split("\n")]
    try:
        subtitles = webvtt.from_buffer(lines, format=_format_of(file) or "", strict=True)
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError(f"{file.path}: these subtitles are damaged ({error})") from None
    previous = None
    for caption in subtitles.captions:
        for shown in html.unescape(caption.text).split("\n"):
            line = caption.voice, _NOT_SAID.sub("", shown.strip()).strip()
            if line[1] and line != previous:
                yield line
                previous = line


def _with_breaks(lines: list[str]) -> Iterator[str]:
    words = 0
    for line in lines:
        words = 0 if ends_sentence(line) else words + len(line.split())
        if words >= _WORDS_OF_UNPUNCTUATED_LINE and not re.search(r"[.!?,]", line):
            words = 0
            yield line + "\n"
        else:
            yield line + " "


READER = DocumentReader(recognizes, read)
