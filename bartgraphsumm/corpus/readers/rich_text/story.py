"""One flow of text in an RTF file, such as the body or a footnote, as blocks."""

from bartgraphsumm.corpus.readers.office.colors import UNKNOWN, is_invisible
from bartgraphsumm.corpus.readers.office.fields import EQUATION_PARTS, box, chosen, mark_equation_part, shown_by
from bartgraphsumm.corpus.readers.office.nesting import Indent, Nesting
from bartgraphsumm.corpus.readers.office.number_fields import Numbers
from bartgraphsumm.corpus.readers.office.paragraphs import FOOTER, HEADER, Layout, as_notices, blocks_of_paragraph
from bartgraphsumm.corpus.readers.rich_text.colors import colors_of
from bartgraphsumm.corpus.readers.rich_text.fonts import Fonts
from bartgraphsumm.corpus.readers.rich_text.formats import Format, changed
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
from bartgraphsumm.corpus.readers.rich_text.tables import Tables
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
# The result of a form's field that still has its default.
_NO_RESULT = 25


class File:
    """What all stories of a file share: its definitions, the `numbers` reached, and the notices `around` its text."""

    def __init__(self, document: Group) -> None:
        self.fonts = Fonts(document)
        self.colors = colors_of(document)
        self.listings = listings_of(document, self.fonts)
        self.numbers = Numbers(self.listings.values())
        # Wherever a style is used, RTF repeats what it sets. Only its name is news.
        entries = [each for each in first_in(document, "stylesheet") if isinstance(each, list)]
        self.styles = {controls_of(entry).get("s"): text_of(entry).partition(";")[0].strip() for entry in entries}
        self.around: list[Block] = []


class Story:
    """Reads one flow of text. The headers, notes and comments in it are added to the file's."""

    def __init__(self, file: File, paper: str = UNKNOWN) -> None:
        self._file, self._paper = file, paper
        self._tables = Tables(file.colors)
        self._nesting = Nesting()
        self._is_counted = False
        self._runs: list[Run] = []
        self._marker: str | None = None
        self._text_boxes: list[Block] = []
        self._last_format = Format()

    def blocks_of(self, group: Group, outer: Format) -> list[Block]:
        self._read(group, Format(outer.voiding))
        if self._runs or self._text_boxes:
            self._end_paragraph(self._last_format, 0)
        return self._tables.cell_at(0)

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
        has_pattern = current.shading_pattern or current.fill_pattern
        if current.reason or has_pattern or not (current.ink or current.highlight):
            return current.reason
        numbers = current.ink, current.highlight, current.fill or current.shading
        ink, highlight, shading = (self._file.colors.get(number, "") for number in numbers)
        ground = shading or self._tables.fill_at(current.table_depth) or self._paper
        return INVISIBLE if is_invisible(ink, highlight, ground) else ""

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
            self._end_paragraph(current, self._tables.depth_for(current.table_depth))
        elif name in ("cell", "nestcell"):
            self._end_paragraph(current, 1 if name == "cell" else max(current.table_depth, 2))
            self._tables.end_cell()
            self._nesting.end_list()
        else:
            self._tables.obey(control)
        return changed(current, control)

    def _read_group(self, group: Group, current: Format) -> None:
        name, start = name_of(group), len(self._runs)
        if name in _NOTICES:
            reason = "endnote" if Control("ftnalt") in group else _NOTICES[name]
            self._file.around += as_notices(Story(self._file).blocks_of(group, current), reason)
        elif name in _TEXT_BOXES:
            self._text_boxes += Story(self._file).blocks_of(group, current)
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
        parts = first_in(group, "fldinst")
        instruction, own = text_of(parts), current
        for each in flattened(parts):
            own = changed(own, each) if isinstance(each, Control) else own
        if own.reason not in REMOVED:
            self._count_paragraph(current)
        shown = shown_by(instruction, self._file.numbers, own.reason, own.height)
        if value := _form_value(group, instruction):
            self._add(value, own)
        elif shown.text and not text_of(first_in(group, "fldrslt")).strip():
            self._runs.append(shown)
        else:
            self._read(group, current)

    def _count_paragraph(self, current: Format) -> None:
        """Count it once, and before any field in it. The number that was last shown wins, if the file has that."""
        if self._is_counted:
            return
        self._is_counted = True
        listing = self._file.listings.get(current.list_id)
        counted = self._file.numbers.start_paragraph(listing, current.list_depth, current.outline_level)
        if self._marker is None:
            self._marker = counted

    def _end_paragraph(self, current: Format, table_depth: int) -> None:
        """Add the paragraph that was read to the cell at this depth."""
        style = self._file.styles.get(current.style, "")
        self._count_paragraph(current)
        depth = max(current.list_depth, 0)
        layout = Layout([style], current.outline_level, self._marker, depth, Indent(current.left, current.first_line))
        self._add("", current)
        blocks = blocks_of_paragraph(self._runs, layout, self._nesting)
        self._tables.cell_at(table_depth).extend([*blocks, *self._text_boxes])
        self._runs, self._marker, self._text_boxes, self._is_counted = [], None, [], False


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
