"""The XML in a .docx. Elements go by their local names, which are the same in Strict and in Transitional Open XML."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from typing import Any

from bartgraphsumm.corpus.readers.document_reader import DocumentFile
from bartgraphsumm.corpus.readers.office.paragraphs import FOOTER, HEADER
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES

# The parts that surround the text, and what each is to a user.
NOTICE_PARTS = {
    "header": HEADER,
    "footer": FOOTER,
    "footnotes": "footnote",
    "endnotes": "endnote",
    "comments": "comment",
}
_PARTS_READ = ("styles", "numbering", *NOTICE_PARTS)


def read_parts(file: DocumentFile) -> dict[str, list[Any]]:
    """The root of each part by its kind: one "body", and any "styles", "numbering" and `NOTICE_PARTS`."""
    parts = defaultdict(list)
    try:
        with zipfile.ZipFile(io.BytesIO(file.raw)) as zipped:
            archive = _Archive(zipped, file)
            [main] = [name for kind, name in archive.related_to("") if kind == "officeDocument"]
            [body] = archive.root_of(main).iterfind("{*}body")
            parts["body"].append(body)
            for kind, name in archive.related_to(main):
                if kind in _PARTS_READ:
                    parts[kind].append(archive.root_of(name))
    except InputError:
        raise
    except Exception:  # Damaged bytes surface as almost any exception.
        raise InputError(f"{file.path} is a damaged Word file, or none; save it again as .docx or text") from None
    return parts


def name_of(element: Any) -> str:
    return str(element.tag.rpartition("}")[2])


def value_of(element: Any, attribute: str = "val") -> str | None:
    """An element's attribute, or None if there is no such attribute or no element."""
    attributes = () if element is None else element.items()
    return next((value for name, value in attributes if name.endswith("}" + attribute)), None)


def integer_of(element: Any, attribute: str = "val") -> int:
    """An attribute that is a number, or else 0. Google Docs writes fractions where Word has none."""
    whole = (value_of(element, attribute) or "").partition(".")[0]
    return int(whole) if re.fullmatch("-?[0-9]{1,9}", whole) else 0


def is_on(switch: Any) -> bool:
    return switch is not None and value_of(switch) in (None, "1", "true", "on")


class _Archive:
    """A zip file whose parts may unpack to `MAX_TEXT_BYTES` in all."""

    def __init__(self, zipped: zipfile.ZipFile, file: DocumentFile) -> None:
        self._zipped, self._path = zipped, file.path
        self._names = set(zipped.namelist())
        self._bytes_left = MAX_TEXT_BYTES

    def related_to(self, part: str) -> list[tuple[str, str]]:
        """The kind and the name of each part that this one refers to. The part "" is the file itself."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        related = []
        for relation in self.root_of(listing) if listing in self._names else ():
            target = posixpath.normpath(posixpath.join(folder, relation.get("Target"))).lstrip("/")
            if target in self._names:
                related.append((posixpath.basename(relation.get("Type")), target))
        return related

    def root_of(self, name: str) -> Any:
        from lxml import etree

        size = self._zipped.getinfo(name).file_size
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise InputError(f"{self._path}: the document unpacks to more than the limit of {MAX_TEXT_BYTES >> 20} MB")
        # Without huge_tree, a run of more than 10 MB would count as damage.
        parser = etree.XMLParser(huge_tree=True, resolve_entities=False, remove_comments=True, remove_pis=True)
        with self._zipped.open(name) as member:
            # Without a size, all of it would be unpacked before a false one showed.
            return etree.fromstring(member.read(size), parser)
