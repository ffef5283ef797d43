"""NIST's DUC-2004: documents in SGML, and references named like D30001.M.100.T.A."""

import html
import re
from collections import defaultdict
from pathlib import Path

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document

_OPENING = re.compile(r"\s*<DOC[\s>]", re.IGNORECASE)
_TEXT_TAG = re.compile(r"</?TEXT>", re.IGNORECASE)
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n[ \t]*\n|\n(?=[ \t])", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ENTITY = re.compile(r"&(#?\w+);")
_REFERENCE = re.compile(r"(d[0-9]+)\.m\.100\.([a-z])\.[a-z0-9]+(\.txt)?")


def is_sgml(text: str) -> bool:
    return bool(_OPENING.match(text))


def sgml_documents(text: str) -> list[str]:
    """The story in each <TEXT>, with a line per paragraph."""
    return ["\n".join(filter(None, map(_plain, _PARAGRAPH_BREAK.split(body)))) for body in _TEXT_TAG.split(text)[1::2]]


def _plain(paragraph: str) -> str:
    # Entities such as &UR; are typesetting codes of the news wire.
    text = _ENTITY.sub(lambda match: _character(match[0].lower()), _TAG.sub(" ", paragraph))
    return " ".join(text.replace("``", '"').replace("''", '"').replace("`", "'").split())


def _character(entity: str) -> str:
    return {"&md;": "—"}.get(entity) or (character if len(character := html.unescape(entity)) == 1 else " ")


def is_reference(path: Path) -> bool:
    return bool(_REFERENCE.fullmatch(path.name.lower()))


def read_references(folder: Path) -> dict[str, tuple[str, ...]]:
    """By topic, named as its folder of documents is, in order."""
    paths = sorted(filter(is_reference, folder.rglob("*")), key=lambda path: path.name.lower())
    topics: dict[str, list[Path]] = defaultdict(list)
    for path in paths:
        number, _, _, selector, *_ = path.name.lower().split(".")
        topics[number + selector].append(path)
    parents = sorted({path.parent for path in paths})
    if len(parents) > 1 and any(
        len({path.name[:6].lower() for path in paths if path.parent == p}) > 1 for p in parents
    ):
        raise InputError(f"{folder} has DUC references in both {parents[0]} and {parents[1]}; give one task's folder")
    return {topic: tuple(read_document(path).strip() for path in files) for topic, files in topics.items()}
