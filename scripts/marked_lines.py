"""The films, meetings and reports of `data/moments`, with the role of each line. Its README has the formats."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.moments.lines import Genre, Lines
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.summarize.outlines.documents import lines_of
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document

MARKS = Path(__file__).parents[1] / "data" / "moments"
TAG = re.compile(r"\[([A-Z])\] ?")
# In the order of each genre's roles.
TAGS = {Genre.MEETING: "DAKR", Genre.REPORT: "PFRS"}


@dataclass(frozen=True)
class Marked:
    """`roles` has a number for each line: 0 for none, and else 1 + the role's place among those of the genre."""

    id: str
    text: Lines
    roles: np.ndarray
    is_held_out: bool = False


def is_held_out(name: str) -> bool:
    """Of meetings and reports. Films have a validation split."""
    return zlib.crc32(name.encode()) % 10 == 0


def checksum(sentence: str) -> str:
    return f"{zlib.crc32(''.join(filter(str.isalpha, sentence.lower())).encode()) % 16**4:04x}"


def marked_in(genre: Genre, clusters: Iterable[Cluster]) -> Iterator[Marked]:
    """Those of these public texts that we have marks for."""
    with (MARKS / f"{genre.value}s.jsonl").open(encoding="utf-8") as file:
        records = {record["id"]: record for record in map(json.loads, file)}
    for cluster in clusters:
        if record := records.get(cluster.id):
            if genre is Genre.FILM:
                text = Story(Cluster.of_documents("", cluster.documents).screenplay or cluster.screenplay).lines
            else:
                text, _ = lines_of(genre, numbered_documents(cluster, should_clean=True))
            yield Marked(cluster.id, text, roles_in(record, text), genre is not Genre.FILM and is_held_out(cluster.id))


def roles_in(record: dict, text: Lines) -> np.ndarray:
    """A mark goes to the nearest line with its checksum, so that it outlasts changes in how files are read."""
    numbers = defaultdict(list)
    for number, line in enumerate(text.lines):
        numbers[checksum(line.text)].append(number)
    roles = np.zeros(len(text.lines), dtype=int)
    for role, name in enumerate(text.genre.roles, 1):
        for mark in record[name].split():
            was, own = mark.split(":")
            if numbers[own]:
                roles[min(numbers[own], key=lambda number: abs(number - int(was)))] = role
    return roles


def written(genre: Genre) -> Iterator[Marked]:
    """The model-written texts of a genre."""
    for path in sorted(MARKS.glob(f"{genre.value}s-*.txt")):
        for entry in re.split(r"^=== ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            name, *rows = filter(str.strip, entry.splitlines())
            yield _from_tagged(f"{path.stem}/{name}", genre, rows)


def _from_tagged(name: str, genre: Genre, rows: list[str]) -> Marked:
    document = Document.of_blocks(_block(genre, TAG.sub("", row)) for row in rows)
    text, sentences = lines_of(genre, {0: document})
    roles = np.zeros(len(sentences), dtype=int)
    for row, block in zip(rows, document.blocks, strict=True):
        for tag in TAG.finditer(row):
            at = block.end - len(TAG.sub("", row[tag.end() :]))
            roles[[each.place.start <= at + 1 < each.place.end for each in sentences]] = TAGS[genre].index(tag[1]) + 1
    return Marked(name, text, roles, is_held_out(name))


def _block(genre: Genre, row: str) -> Block:
    if genre is Genre.MEETING and ": " in row:
        return Block.turn(*row.split(": ", 1))
    if row.startswith("## "):
        return Block(Role.HEADING, row.removeprefix("## "))
    return Block.item("-", row[2:]) if row.startswith("- ") else Block(Role.PARAGRAPH, row)
