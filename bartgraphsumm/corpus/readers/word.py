"""Word's .docx as it reads with all changes accepted, with a line for each paragraph, in tables and text boxes too."""

import io
import re
import zipfile
from collections.abc import Container, Iterator
from typing import Any

from bartgraphsumm.corpus.readers.document_reader import (
    RAISED_DIGITS,
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES

_ZIP_SIGNATURE = b"PK\x03\x04"
# Elements go by their local names, which are the same in Strict and in Transitional Open XML.
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Insert > Symbol stores a place in the Symbol font. These are the signs that change what a figure says.
_SYMBOLS = dict(zip(b"-<=>\xa3\xb3\xb9\xbb\xb1\xb4\xb0\xaeabgdmpsDW", "−<=>≤≥≠≈±×°→αβγδμπσΔΩ", strict=True))
# What comes before each part of an equation when it is written on one line, so that a half is not "12".
_EQUATION_MARKS = {"num": "", "den": "/", "sup": "^", "sub": "_", "rad": "√"}
# What was deleted or moved away, a drawing's second copy for older programs, tab stops, and pronunciations.
_NOT_TEXT = ("del", "moveFrom", "Fallback", "pPr", "rt")
_ON = (None, "1", "true", "on")
# For each element, the properties that leave it out, with the values at which they do.
_HIDING_PROPERTIES: dict[str, dict[str, Container[str | None]]] = {
    "r": {"{*}rPr/{*}vanish": _ON, "{*}rPr/{*}strike": _ON, "{*}rPr/{*}dstrike": _ON},
    "p": {"{*}pPr/{*}pStyle": [f"TOC{level}" for level in range(1, 10)]},
    "tr": {"{*}trPr/{*}del": _ON},
    "sdt": {"{*}sdtPr/{*}showingPlcHdr": _ON, "{*}sdtPr/{*}docPartObj/{*}docPartGallery": ["Table of Contents"]},
}


def recognizes(file: DocumentFile) -> bool:
    return file.raw.startswith(_ZIP_SIGNATURE) and (file.suffix == ".docx" or b"word/document" in file.raw)


def read(file: DocumentFile) -> Content:
    text = "".join(_blocks(_body(file))).removesuffix("\n")
    return screenplay_in(text, file) or Content([text])


def _body(file: DocumentFile) -> Any:
    from lxml import etree

    # Otherwise a run of more than 10 MB would count as damage.
    parser = etree.XMLParser(huge_tree=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        with zipfile.ZipFile(io.BytesIO(file.raw)) as archive:
            relations = etree.fromstring(_unpacked(archive, "_rels/.rels", file), parser)
            [part] = [each.get("Target") for each in relations if each.get("Type").endswith("/officeDocument")]
            [body] = etree.fromstring(_unpacked(archive, part.lstrip("/"), file), parser).iterfind("{*}body")
    except InputError:
        raise
    except Exception:  # Damaged bytes surface as almost any exception.
        raise InputError(f"{file.path} is a damaged Word file, or none; save it again as .docx or text") from None
    if body.find(".//{*}altChunk") is not None:
        raise InputError(f"{file.path} embeds its text in another format; open it in Word and save it again")
    return body


def _unpacked(archive: zipfile.ZipFile, name: str, file: DocumentFile) -> bytes:
    size = archive.getinfo(name).file_size
    if size > MAX_TEXT_BYTES:
        raise InputError(f"{file.path}: the document unpacks to more than the limit of {MAX_TEXT_BYTES >> 20} MB")
    with archive.open(name) as member:
        # Without a size, all of it would be unpacked before a false one showed.
        return member.read(size)


def _blocks(element: Any) -> Iterator[str]:
    """The paragraphs within an element, each with its line end. A text box follows the one that it is tied to."""
    for child in _shown_children(element):
        if _name(child) != "p":
            yield from _blocks(child)
            continue
        boxes: list[Any] = []
        yield from _runs(child, boxes)
        # A paragraph whose mark was deleted runs into the next.
        if boxes or child.find("{*}pPr/{*}rPr/{*}del") is None:
            yield "\n"
        for box in boxes:
            yield from _blocks(box)


def _runs(element: Any, boxes: list[Any]) -> Iterator[str]:
    """The text within a paragraph. Its text boxes are added to `boxes`."""
    is_raised = any(_value(each) == "superscript" for each in element.iterfind("{*}rPr/{*}vertAlign"))
    for child in _shown_children(element):
        name = _name(child)
        if name == "t":
            yield (child.text or "").translate(RAISED_DIGITS if is_raised else {})
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "sym":
            yield _symbol(child)
        elif name in _EQUATION_MARKS:
            if part := "".join(_runs(child, boxes)):
                yield _EQUATION_MARKS[name] + (part if part.isalnum() else f"({part})")
        elif name == "txbxContent":
            boxes.append(child)
        else:
            yield from _runs(child, boxes)


def _symbol(element: Any) -> str:
    """Other fonts of symbols hold pictures, such as bullets and ticks."""
    code = _value(element, "char") or ""
    if _value(element, "font") != "Symbol" or not re.fullmatch("[0-9A-Fa-f]{2,4}", code):
        return ""
    return _SYMBOLS.get(int(code[-2:], 16), "")


def _shown_children(element: Any) -> Iterator[Any]:
    for child in element.iterfind("*"):
        name = _name(child)
        hiding = _HIDING_PROPERTIES.get(name, {})
        is_hidden = any(_value(found) in values for path, values in hiding.items() for found in child.iterfind(path))
        if name not in _NOT_TEXT and not is_hidden:
            yield child


def _name(element: Any) -> str:
    return str(element.tag.rpartition("}")[2])


def _value(element: Any, attribute: str = "val") -> str | None:
    return next((value for name, value in element.items() if name.endswith("}" + attribute)), None)


READER = DocumentReader(recognizes, read)
