"""One flow of text in an RTF file, such as the body or a footnote, as blocks."""

from dataclasses import dataclass, field

from bartgraphsumm.corpus.readers.office.colors import UNKNOWN, is_invisible
from bartgraphsumm.corpus.readers.office.fields import EQUATION_PARTS, box, chosen, mark_equation_part, shown_by
from bartgraphsumm.corpus.readers.office.number_fields import Numbers
from bartgraphsumm.corpus.readers.office.paragraphs import (
    FOOTER,
    HEADER,
    Layout,
    Nesting,
    as_notices,
    blocks_of_paragraph,
)
from bartgraphsumm.corpus.readers.office.tables import Row, blocks_of_table
from bartgraphsumm.corpus.readers.rich_text.colors import colors_of, paper_of
from bartgraphsumm.corpus.readers.rich_text.fonts import Fonts
from bartgraphsumm.corpus.readers.rich_text.formats import Format
from bartgraphsumm.corpus.readers.rich_text.groups import (
    Control,
    Group,
    controls_of,
    first_in,
    flattened,
    groups_in,
    is_optional,
    name_of,
    text_of,
)
from bartgraphsumm.corpus.readers.rich_text.lists import listings_of
from bartgraphsumm.corpus.readers.runs import INVISIBLE, REMOVED, Run
from bartgraphsumm.corpus.readers.symbol_fonts import as_typed
from bartgraphsumm_english.blocks import Block

_CHARACTERS = {"line": "\n", "page": "\n", "column": "\n", "tab": "\t", "~": "\xa0", "_": "-", "bullet": "•"}
_CHARACTERS |= {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_CHARACTERS |= dict.fromkeys(("emspace", "enspace", "qmspace"), " ")
_PARAGRAPH_ENDS = ("par", "sect", "\n", "\r")
_NOTICES = {f"{part}{pages}": why for part, why in (("header", HEADER), ("footer", FOOTER)) for pages in ("", *"lrf")}
_NOTICES |= {"footnote": "footnote", "annotation": "comment"}
_TEXT_BOXES = ("shptxt", "dptxbxtext")
# Beside the rules by which items are counted, RTF has each number as it was last shown.
_MARKERS = ("listtext", "pntext")
# Groups that are marked as optional, and yet hold text or a part of its layout.
_OPTIONAL_TEXT = ("shpinst", "do", "nesttableprops", "moMath", "moMathPara", "ud", "fldrslt")
# Definitions, facts about the file, instructions, the rules above notes, and pictures or copies for older programs.
_NOT_TEXT = {
    *("fonttbl", "colortbl", "stylesheet", "listtable", "listoverridetable", "revtbl", "filetbl", "latentstyles"),
    *("info", "generator", "template", "themedata", "datastore", "private", "atnid", "atnauthor"),
    *("pn", "pnseclvl", "fldinst", "formfield", "datafield", "bkmkstart", "bkmkend", "xe", "tc", "tcn"),
    *("ftnsep", "ftnsepc", "ftncn", "aftnsep", "aftnsepc", "aftncn"),
    *("pict", "objdata", "objclass", "objname", "sp", "shprslt", "nonesttables", "mmathPict"),
}
_TABLE_CONTROLS = ("trowd", "clcbpat", "clshdng", "cellx", "cell", "nestcell", "row", "nestrow")
_MOST_TABLES_NESTED = 20
# The result of a form's field that still has its default.
_NO_RESULT = 25


@dataclass
class _Table:
    """A table that is being read: its finished `rows`, the finished cells of the next `row`, and the next `cell`."""

    rows: list[Row] = field(default_factory=list)
    row: list[list[Block]] = field(default_factory=list)
    cell: list[Block] = field(default_factory=list)


class File:
    """What all stories of a file share: its definitions, the `numbers` reached, and the notices `around` its text."""

    def __init__(self, document: Group) -> None:
        self.fonts = Fonts(document)
        self.colors, self.paper = colors_of(document), paper_of(document)
        self.listings = listings_of(document, self.fonts)
        self.numbers = Numbers(self.listings.values())
        # Wherever a style is used, RTF repeats what it sets. Only its name is news.
        entries = [each for each in first_in(document, "stylesheet") if isinstance(each, list)]
        self.styles = {controls_of(entry).get("s"): text_of(entry).partition(";")[0].strip() for entry in entries}
        self.around: list[Block] = []


class Story:
    """Reads one flow of text. The headers, notes and comments in it are added to the file's."""

    def __init__(self, file: File, paper: str = "") -> None:
        self._file, self._paper = file, paper or file.paper
        # The story itself is as the one cell of an outermost table.
        self._tables = [_Table()]
        self._cell_ends: list[int] = []
        self._cell_fills: dict[int, str] = {}
        self._nesting = Nesting()
        self._is_row_open = self._is_counted = False
        self._runs: list[Run] = []
        self._marker: str | None = None
        self._text_boxes: list[Block] = []
        self._last_format = Format()

    def blocks_of(self, group: Group, outer: Format) -> list[Block]:
        self._read(group, Format(outer.voiding))
        if self._runs or self._text_boxes:
            self._end_paragraph(self._last_format, 0)
        return self._table_at(0).cell

    def _read(self, group: Group, current: Format) -> None:
        for each in group:
            if isinstance(each, list):
                self._read_group(each, current)
            elif isinstance(each, Control):
                current = self._obey(each, current)
            else:
                self._add(self._file.fonts[current.font].shown(each), current)

    def _add(self, text: str, current: Format) -> None:
        self._runs.append(Run(text, self._reason_of(current), current.height))
        self._last_format = current

    def _reason_of(self, current: Format) -> str:
        if current.reason or not (current.ink or current.highlight):
            return current.reason
        ink, highlight, fill, shading = (
            self._file.colors.get(each, "") for each in (current.ink, current.highlight, current.fill, current.shading)
        )
        # The cells of a table within a table are described only after their text.
        if current.pattern or current.fill_pattern or current.table_depth > 1:
            return ""
        column = len(self._tables[1].row) if len(self._tables) > 1 else 0
        cell = self._cell_fills.get(column, "") if current.table_depth or column or self._is_row_open else ""
        return INVISIBLE if is_invisible(ink, highlight, fill or shading or cell or self._paper) else ""

    def _obey(self, control: Control, current: Format) -> Format:
        name = control.name
        if name in _CHARACTERS:
            self._add(_CHARACTERS[name], current)
        elif name == "u":
            character = chr(control.number % 0x10000)
            self._add(as_typed(character, self._file.fonts[current.font].name), current)
        elif name in _PARAGRAPH_ENDS and current.reason in REMOVED:
            self._add("\n", current)
            self._marker = None
        elif name in _PARAGRAPH_ENDS:
            # Not every program says of each paragraph of a cell that it is in a table.
            self._end_paragraph(current, current.table_depth or int(any(table.row for table in self._tables)))
        elif name in _TABLE_CONTROLS:
            self._build_table(control, current)
        return current.after(control)

    def _build_table(self, control: Control, current: Format) -> None:
        name = control.name
        if name == "trowd":
            self._cell_ends, self._cell_fills, self._is_row_open = [], {}, True
        elif name in ("clcbpat", "clshdng"):
            if control.number:
                fill = self._file.colors.get(control.number, "") if name == "clcbpat" else UNKNOWN
                self._cell_fills[len(self._cell_ends)] = fill
        elif name == "cellx":
            self._cell_ends.append(control.number)
        elif name in ("cell", "nestcell"):
            table = self._end_paragraph(current, 1 if name == "cell" else max(current.table_depth, 2))
            table.row.append(table.cell)
            table.cell, self._nesting = [], Nesting()
        else:
            table = self._table_at(1) if name == "row" else self._tables[-1]
            table.rows.append(Row(table.row, [0, *self._cell_ends[: len(table.row)]][:-1]))
            table.row, self._is_row_open = [], False

    def _read_group(self, group: Group, current: Format) -> None:
        name, start = name_of(group), len(self._runs)
        if name in _NOTICES:
            reason = "endnote" if Control("ftnalt") in group else _NOTICES[name]
            self._file.around += as_notices(Story(self._file).blocks_of(group, current), reason)
        elif name in _TEXT_BOXES:
            self._text_boxes += Story(self._file, UNKNOWN).blocks_of(group, current)
        elif name in _MARKERS:
            self._read(group, current)
            self._marker = "".join(run.text for run in self._runs[start:]).strip()
            del self._runs[start:]
        elif name == "field":
            self._read_field(group, current)
        elif name == "upr":
            # The same text twice, without Unicode and with it.
            self._read(first_in(group, "ud") or group, current)
        elif name in _OPTIONAL_TEXT or _is_text(group, name):
            self._read(group, current)
            if name.startswith("m") and name[1:] in EQUATION_PARTS:
                mark_equation_part(name[1:], self._runs, start, current.reason)

    def _read_field(self, group: Group, current: Format) -> None:
        instruction = first_in(group, "fldinst")
        own = current
        for each in flattened(instruction):
            own = own.after(each) if isinstance(each, Control) else own
        shown = shown_by(text_of(instruction), own.reason, own.height)
        if own.reason not in REMOVED:
            self._count_paragraph(current)
        number = "" if own.reason in REMOVED else self._file.numbers.next_number(text_of(instruction))
        if value := _form_value(group, text_of(instruction)) or (
            number and (text_of(first_in(group, "fldrslt")).strip() or number)
        ):
            self._add(value, own)
        elif shown.text:
            self._runs.append(shown)
        else:
            self._read(group, current)

    def _count_paragraph(self, current: Format) -> None:
        """Count it once, and before any field in it. The number that was last shown wins, if the file has that."""
        if not self._is_counted:
            listing = self._file.listings.get(current.list_id)
            counted = self._file.numbers.start_paragraph(listing, current.list_depth, current.outline_level)
            self._marker, self._is_counted = counted if self._marker is None else self._marker, True

    def _end_paragraph(self, current: Format, table_depth: int) -> _Table:
        """Add the paragraph that was read to the cell at this depth, and return that cell's table."""
        style = self._file.styles.get(current.style, "")
        self._count_paragraph(current)
        depth = max(current.list_depth, 0)
        layout = Layout([style], current.outline_level, self._marker, depth, current.left, current.first_line)
        self._add("", current)
        table = self._table_at(min(max(table_depth, 0), _MOST_TABLES_NESTED))
        table.cell += [*blocks_of_paragraph(self._runs, layout, self._nesting), *self._text_boxes]
        self._runs, self._marker, self._text_boxes, self._is_counted = [], None, [], False
        return table

    def _table_at(self, depth: int) -> _Table:
        """The open table at a depth. Any deeper one ends here."""
        while len(self._tables) > depth + 1:
            ended = self._tables.pop()
            unfinished = [Row(ended.row, [])] if ended.row else []
            self._tables[-1].cell += [*blocks_of_table(ended.rows + unfinished), *ended.cell]
        while len(self._tables) <= depth:
            self._tables.append(_Table())
        return self._tables[depth]


def _is_text(group: Group, name: str) -> bool:
    # TextEdit groups a picture with a character that holds its place, and an equation's properties end in "Pr".
    is_picture = any(isinstance(each, list) and name_of(each) == "NeXTGraphic" for each in group[:1])
    return not (name in _NOT_TEXT or name.endswith("Pr") or is_picture or is_optional(group))


def _form_value(group: Group, instruction: str) -> str:
    """What a form's check box or drop-down list shows, and "" for any other field."""
    if not instruction.lstrip().startswith("FORM"):
        return ""
    form = first_in(group, "formfield")
    settings = controls_of(list(flattened(form)))
    number = settings.get("ffres", _NO_RESULT)
    if number == _NO_RESULT:
        number = settings.get("ffdefres", 0)
    # LibreOffice may save a box without its state, and then shows it as empty.
    if settings.get("fftype", int("FORMCHECKBOX" in instruction)) == 1:
        return box(number == 1)
    return chosen([text_of(entry) for entry in groups_in(form, "ffl")], number)
