"""The unit of work: documents about one story, and how a line of text holds them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bartgraphsumm.corpus.stored_layouts import layout_of
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.screenplay.lines import TITLE_PAGE
from bartgraphsumm.screenplay.script import Screenplay, parse_screenplay
from bartgraphsumm_english.blocks import NOT_IN_BODY, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind

MAX_DOCUMENTS = 10_000
_DOCUMENT_SEPARATOR = re.compile(r"\|{5,}|story_separator_special_tag", re.IGNORECASE)
_LINE_BREAK = re.compile(r" ?NEWLINE_CHAR ?", re.IGNORECASE)
_SUMMARY_DASH = re.compile(r"^[–—-]\s+")


@dataclass(frozen=True)
class ScriptDocument(Document):
    """A screenplay outside its cluster. Its text alone may no longer show what each line is."""

    screenplay: Screenplay = ()


@dataclass(frozen=True)
class Cluster:
    """Documents about one story.

    Attributes:
        summary: The reference.
        graph: A linearized graph that came with the corpus.
        screenplay: The scenes and speeches of its one document, if that is a script.
        graph_fault: Why a record's "graph" field is no graph, for a command that would have used it to say.
        query: The question that its summary is to answer, if its row has one.
    """

    id: str
    documents: tuple[Document, ...]
    summary: str | None = None
    graph: str | None = None
    other_summaries: tuple[str, ...] = ()
    screenplay: Screenplay | None = None
    graph_fault: str | None = None
    query: str | None = None

    def __post_init__(self) -> None:
        if len(self.documents) > MAX_DOCUMENTS:
            raise InputError(
                f"Cluster {self.id} has {len(self.documents)} documents, past the limit of {MAX_DOCUMENTS}"
            )
        if self.screenplay and self.documents:
            object.__setattr__(self, "screenplay", _with_scene_labels(self.screenplay, self.documents[0]))

    @classmethod
    def of_texts(cls, id: str, texts: Iterable[str], *fields: Any, **named_fields: Any) -> "Cluster":
        return cls(id, tuple(map(Document, texts)), *fields, **named_fields)

    @classmethod
    def of_documents(cls, id: str, documents: Sequence[Document]) -> "Cluster":
        """A lone plain text that looks like a screenplay is read as one."""
        if len(documents) == 1 and documents[0].marked_blocks is None and documents[0].marked_kind is None:
            screenplay = parse_screenplay(documents[0].text)
            documents = [_as_script(documents[0], screenplay)] if screenplay else documents
        return cls(id, tuple(documents), screenplay=screenplay_in(documents))

    def separate_documents(self) -> list[Document]:
        """Its documents, for use without the cluster. A screenplay goes along with its own."""
        return [_as_script(each, self.screenplay) if self.screenplay else each for each in self.documents]

    def to_json(self) -> dict[str, Any]:
        """A record for JSON Lines, without the optional fields that are empty.

        What is set aside is left out, so that no program that reads "documents" takes a menu or a struck line for text.
        """
        stored = list(map(_as_stored, self.documents))
        record: dict[str, Any] = {"id": self.id, "documents": [each.text for each in stored], "summary": self.summary}
        if self.graph is not None:
            record["graph"] = self.graph
        if self.other_summaries:
            record["other_summaries"] = self.other_summaries
        if self.screenplay:
            record["screenplay"] = [(each.kind, each.text, each.speaker) for each in self.screenplay]
        if any(each.name for each in stored):
            record["names"] = [each.name for each in stored]
        layouts = list(map(layout_of, stored))
        if any(layouts):
            record["layouts"] = layouts
        return record

    @property
    def texts(self) -> tuple[str, ...]:
        """The documents' own words, without what their files set aside."""
        return tuple(document.body.text for document in self.documents)

    @property
    def document_names(self) -> list[str]:
        """A distinct name for each document. Its number stands in for none, and follows a shared one: `wire.sgml#2`."""
        names = [document.name or str(number) for number, document in enumerate(self.documents, 1)]
        uses = Counter(names)
        return [name if uses[name] == 1 else f"{name}#{number}" for number, name in enumerate(names, 1)]

    @property
    def is_empty(self) -> bool:
        return not any(text.strip() for text in self.texts)


def screenplay_in(documents: Sequence[Document]) -> Screenplay | None:
    """The screenplay of a lone script. Among other documents, a script is read as text."""
    return documents[0].screenplay if len(documents) == 1 and isinstance(documents[0], ScriptDocument) else None


def _as_stored(document: Document) -> Document:
    """A document's body. A screenplay keeps its title page, and a plain text stays as it is."""
    if document.marked_blocks is None:
        return document
    blocks = (block for block in document.marked_blocks if block.role not in NOT_IN_BODY or block.reason == TITLE_PAGE)
    return Document.of_blocks(blocks, document.name, document.date, document.marked_kind)


def _with_scene_labels(screenplay: Screenplay, script: Document) -> Screenplay:
    """A record keeps the scenes' own numbers with its document's blocks, and not with its elements."""
    labels = [block.scene_label for block in script.marked_blocks or () if block.role is Role.HEADING]
    if not any(labels) or len(labels) != sum(element.kind == "scene" for element in screenplay):
        return screenplay
    unused = iter(labels)
    return tuple(replace(each, label=next(unused)) if each.kind == "scene" else each for each in screenplay)


def _as_script(document: Document, screenplay: Screenplay) -> ScriptDocument:
    text, name, date, blocks = document.text, document.name, document.date, document.marked_blocks
    return ScriptDocument(text, name, date, blocks, Kind.SCREENPLAY, screenplay)


def split_documents(line: str) -> tuple[str, ...]:
    """The documents between a line's separators, with their line breaks restored."""
    documents = (_LINE_BREAK.sub("\n", part).strip() for part in _DOCUMENT_SEPARATOR.split(line))
    return tuple(document for document in documents if document)


def holds_documents(text: str) -> bool:
    """Whether separators divide a text into two documents or more."""
    return bool(_DOCUMENT_SEPARATOR.search(text)) and len(split_documents(text)) > 1


def looks_like_line_corpus(text: str) -> bool:
    """Whether more than one line of a text holds several documents."""
    lines_with_documents = [line for line in text.split("\n") if holds_documents(line)]
    return len(lines_with_documents) > 1


def summary_text(line: str) -> str:
    """A summary without the dash that starts each one in Multi-News."""
    return _SUMMARY_DASH.sub("", _LINE_BREAK.sub("\n", line).strip())
