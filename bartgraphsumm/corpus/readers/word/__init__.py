"""Word's .docx as it reads with all changes accepted. Its contents, headers, notes and comments are notices.

mammoth and docx2python both read hidden text as if it were shown, and lose or garble equations: a half becomes "12".
"""

from collections.abc import Iterator
from typing import Any

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.office.nesting import Indent, Nesting
from bartgraphsumm.corpus.readers.office.number_fields import Numbers
from bartgraphsumm.corpus.readers.office.paragraphs import CONTENTS, Layout, as_notices, blocks_of_paragraph, content_of
from bartgraphsumm.corpus.readers.office.tables import Row, blocks_of_table
from bartgraphsumm.corpus.readers.runs import Run
from bartgraphsumm.corpus.readers.word.grounds import fill_around, paper_of
from bartgraphsumm.corpus.readers.word.lists import Lists
from bartgraphsumm.corpus.readers.word.paragraph import Paragraph, children_of
from bartgraphsumm.corpus.readers.word.parts import NOTICE_PARTS, integer_of, name_of, read_parts, value_of
from bartgraphsumm.corpus.readers.word.styles import Styles, paragraph_settings_of
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import Block

_ZIP_SIGNATURE = b"PK\x03\x04"
_DELETED_MARKS = ("{*}pPr/{*}rPr/{*}del", "{*}pPr/{*}rPr/{*}moveFrom")


def recognizes(file: DocumentFile) -> bool:
    return file.raw.startswith(_ZIP_SIGNATURE) and (file.suffix == ".docx" or b"word/document" in file.raw)


def read(file: DocumentFile) -> Content:
    parts = read_parts(file)
    [body] = parts["body"]
    if body.find(".//{*}altChunk") is not None:
        raise InputError(f"{file.path} embeds its text in another format; open it in Word and save it again")
    reading = _Reading(parts)
    around: list[Block] = []
    try:
        blocks = list(reading.blocks_within(body))
        for kind, reason in NOTICE_PARTS.items():
            for root in parts[kind]:
                around += as_notices(reading.blocks_within(root), reason)
    except RecursionError:
        raise InputError(f"{file.path} is nested too deeply for a Word file; save it again as .docx or text") from None
    return content_of(blocks, around, file)


class _Reading:
    """One pass through a document, with its styles and the numbers that its lists have reached."""

    def __init__(self, parts: dict[str, list[Any]]) -> None:
        self._styles = Styles(parts["styles"])
        self._lists = Lists(parts["numbering"])
        self._numbers = Numbers(self._lists.listings.values())
        self._paper = paper_of(parts)
        self._nesting = Nesting()

    def blocks_within(self, element: Any, outer_reason: str = "") -> Iterator[Block]:
        """The blocks within an element, blank ones too. A text box follows the paragraph that it is tied to."""
        runs: list[Run] = []
        for child, reason in children_of(element, outer_reason):
            if name_of(child) != "p":
                blocks = list(self._blocks_of(child, reason))
                if runs and blocks:
                    yield from blocks_of_paragraph(runs, Layout(), self._nesting)
                    runs = []
                yield from blocks
                continue
            runs_on = not reason and _runs_into_next(child)
            inherited, own = self._styles.inherited(self._styles.id_of(child)), paragraph_settings_of(child)
            # Its own number is counted before those within it.
            layout = Layout() if reason or runs_on else self._layout_of(child, inherited, own)
            ground = (inherited | own).get("shading") or fill_around(child, self._styles) or self._paper
            paragraph = Paragraph(child, reason, ground, self._styles, self._numbers)
            runs += paragraph.runs
            if not runs_on:
                yield from blocks_of_paragraph(runs, layout, self._nesting)
                runs = []
            elif gone := next((run.reason for run in reversed(paragraph.runs) if run.text), ""):
                runs.append(Run("\n", gone))
            for text_box, its_reason in paragraph.text_boxes:
                yield from self.blocks_within(text_box, its_reason)
        if runs:
            yield from blocks_of_paragraph(runs, Layout(), self._nesting)

    def _blocks_of(self, holder: Any, reason: str) -> Iterator[Block]:
        if name_of(holder) == "tbl":
            yield from blocks_of_table([self._row_of(*row) for row in _all("tr", holder, reason)])
        elif value_of(holder.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")) == "Table of Contents":
            yield from as_notices(self.blocks_within(holder, reason), CONTENTS)
        else:
            yield from self.blocks_within(holder, reason)

    def _row_of(self, row: Any, reason: str) -> Row:
        cells, starts = [], [integer_of(row.find("{*}trPr/{*}gridBefore"))]
        self._nesting.end_list()
        for cell, its_reason in _all("tc", row, reason):
            cells.append([] if _is_covered(cell) else list(self.blocks_within(cell, its_reason)))
            self._nesting.end_list()
            starts.append(starts[-1] + max(integer_of(cell.find("{*}tcPr/{*}gridSpan")), 1))
        return Row(cells, starts[:-1])

    def _layout_of(self, paragraph: Any, inherited: dict[str, Any], own: dict[str, Any]) -> Layout:
        style_id = self._styles.id_of(paragraph)
        styles = self._styles.lineage(style_id)
        names = [style_id, *(value_of(style.find("{*}name")) or "" for style in styles.values())]
        listing = self._lists.listings.get((inherited | own).get("list_id"))
        depth = self._lists.depth_in(listing, {"": paragraph, **styles}) if listing else 0
        of_level = listing.levels[depth].indents if listing and depth in listing.levels else {}
        # A style that makes its paragraphs items has the last word on their indents.
        settings = {**inherited, **of_level, **own} if "list_id" in own else {**of_level, **inherited, **own}
        level = settings.get("outline_level")
        marker = self._numbers.start_paragraph(listing, depth, level)
        return Layout(names, level, marker, depth, Indent(settings.get("left", 0), settings.get("first_line", 0)))


def _is_covered(cell: Any) -> bool:
    """Whether a cell is empty, and merged into the one above. Its paragraph may be numbered, but is not counted."""
    merge = cell.find("{*}tcPr/{*}vMerge")
    return merge is not None and value_of(merge) != "restart" and cell.find(".//{*}t") is None


def _runs_into_next(paragraph: Any) -> bool:
    """Whether a paragraph's end was deleted, or it is only the large first letter of the next."""
    is_drop_cap = value_of(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
    return is_drop_cap or any(paragraph.find(path) is not None for path in _DELETED_MARKS)


def _all(name: str, element: Any, outer_reason: str) -> Iterator[tuple[Any, str]]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child, reason in children_of(element, outer_reason):
        if name_of(child) == name:
            yield child, reason
        else:
            yield from _all(name, child, reason)


READER = DocumentReader(recognizes, read)
