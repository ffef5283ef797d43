"""Formats that are not read. They are refused by name, so that nobody gets a summary of their markup."""

import re
from typing import NoReturn

from bartgraphsumm.corpus.readers.document_reader import DocumentFile, DocumentReader
from bartgraphsumm.runtime.errors import InputError

_AS_DOCUMENT = "save it as .docx, PDF or text"
# The suffixes of each format, its name, and the way out.
_BINARY = (
    (".doc .dot .docx", "a Word 97-2003 file, or one locked by a password", _AS_DOCUMENT),
    (".odt .ott", "an OpenDocument text", _AS_DOCUMENT),
    (".pages", "a Pages document", _AS_DOCUMENT),
    (".xlsx .xlsm .xls", "an Excel workbook", "save it as CSV"),
    (".ods .numbers", "a spreadsheet", "save it as CSV"),
    (".pptx .ppt .odp .key", "a presentation", "save it as PDF"),
    (".epub .mobi .azw3", "an e-book", _AS_DOCUMENT),
    (".msg", "an Outlook message", "save it as .eml or text"),
    (".webarchive", "a Safari web archive", "save the page as HTML or PDF"),
    (".zip .7z .rar .tar .tgz .bz2 .xz .zst", "an archive", "unpack it first"),
    (".png .jpg .jpeg .gif .tif .tiff .webp .heic .bmp", "a picture", "run OCR on it first"),
    (".mp3 .wav .m4a .mp4 .mov .mkv", "a recording", "give its transcript or subtitles"),
)
# The suffix of each format, how it opens under any name, its name, and the way out.
_MARKUP = (
    (".tex", r"(?:%.*\n\s*)*\\[A-Za-z]+[\[{]", "LaTeX", "give the PDF"),
    (".ps", r"%!PS", "PostScript", "convert it to PDF"),
    (".mbox", r"From \S+ +\w{3} \w{3} +\d", "a mailbox (mbox)", "save its messages as .eml"),
    (".emlx", r"\d+ *\n(?:Return-Path|Received): ", "a message in Apple Mail's own form", "save it as .eml"),
    (".ass", r"\[Script Info\]", "SubStation Alpha subtitles", "save them as .srt"),
    (".smi", r"(?i:<SAMI>)|\{\d+\}\{\d+\}", "SAMI or MicroDVD subtitles", "save them as .srt"),
    (".ipynb", r'\{\s*"cells"', "a Jupyter notebook", "export it as Markdown"),
    (".ics", r"BEGIN:V(?:CALENDAR|CARD)", "a calendar or an address card", "save its text alone"),
    (".xml", r"<\?xml|<(?:rss|feed|svg|tt)[ >]", "XML", "save its text alone"),
)
_CHARACTERS_TO_LOOK_AT = 4000


def _binary_format(file: DocumentFile) -> tuple[str, str] | None:
    if b"\0" not in file.raw:
        return None
    return next(((name, advice) for suffixes, name, advice in _BINARY if file.suffix in suffixes.split()), None)


def _markup_format(file: DocumentFile) -> tuple[str, str] | None:
    start = file.text[:_CHARACTERS_TO_LOOK_AT].lstrip()
    for suffix, opening, name, advice in _MARKUP:
        if file.suffix == suffix or re.match(opening, start):
            return name, advice
    return None


def _refuse(file: DocumentFile) -> NoReturn:
    name, advice = _binary_format(file) or _markup_format(file) or ("", "")
    raise InputError(f"{file.path} is {name}, which is not read; {advice}")


BINARY_READER = DocumentReader(lambda file: bool(_binary_format(file)), _refuse)
MARKUP_READER = DocumentReader(lambda file: bool(_markup_format(file)), _refuse)
