"""The runs of a paragraph in a .docx, with what its fields, symbols and equations show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bartgraphsumm.corpus.readers.office.fields import (
    EQUATION_PARTS,
    box,
    chosen,
    mark_equation_part,
    shown_by,
    sign_at,
)
from bartgraphsumm.corpus.readers.office.number_fields import Numbers
from bartgraphsumm.corpus.readers.runs import DELETED, HIDDEN, INVISIBLE, MOVED, PLACEHOLDER, Height, Run
from bartgraphsumm.corpus.readers.word.parts import integer_of, is_on, name_of, value_of
from bartgraphsumm.corpus.readers.word.styles import Look, Styles, look_of

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A drawing's second copy for older programs, properties, and pronunciations.
_NOT_TEXT = ("Fallback", "pPr", "rPr", "sdtPr", "rt")
_CHANGES = {"del": DELETED, "moveFrom": MOVED}
# For each element, the properties that take all of it back.
_VOIDING = {
    "tr": {"{*}trPr/{*}del": DELETED, "{*}trPr/{*}hidden": HIDDEN},
    "tc": {"{*}tcPr/{*}cellDel": DELETED},
    "sdt": {"{*}sdtPr/{*}showingPlcHdr": PLACEHOLDER},
}
_BOXES = ("☐", "☑", "☒")
_PLAIN = look_of({})


def children_of(element: Any, reason: str) -> Iterator[tuple[Any, str]]:
    """The children that may hold text, each with the reason, if any, why it is not in force."""
    for child in element.iterfind("*"):
        name = name_of(child)
        if name not in _NOT_TEXT:
            own = (why for path, why in _VOIDING.get(name, {}).items() if is_on(child.find(path)))
            yield child, reason or _CHANGES.get(name) or ("" if _box_of(child) else next(own, ""))


def _box_of(element: Any) -> str:
    """The state of a content control that is a check box, or "" for anything else."""
    state = element.find("{*}sdtPr/{*}checkbox") if name_of(element) == "sdt" else None
    return "" if state is None else box(is_on(state.find("{*}checked")))


@dataclass
class _Field:
    """A field that has begun at run number `start`. Its instruction comes first, and then its result."""

    start: int
    instruction: list[str] = field(default_factory=list)
    has_result: bool = False


class Paragraph:
    """A paragraph's `runs`, and the `text_boxes` that are tied to it, each with the reason why it is not in force."""

    def __init__(self, element: Any, reason: str, ground: str, styles: Styles, numbers: Numbers) -> None:
        self.runs: list[Run] = []
        self.text_boxes: list[tuple[Any, str]] = []
        self._styles, self._style = styles, styles.id_of(element)
        self._ground, self._numbers = ground, numbers
        self._fields: list[_Field] = []
        self._read(element, reason, _PLAIN)
        # A check box may be around a whole paragraph or cell.
        if state := _box_of(next(element.iterancestors("{*}sdt"), element)):
            self._show_state(0, state, reason)
        if (mark := element.find("{*}pPr")) is not None:
            self.runs.append(Run("", reason or styles.look(mark, self._style, ground).reason))

    def _read(self, element: Any, outer_reason: str, look: Look) -> None:
        for child, reason in children_of(element, outer_reason):
            name, start = name_of(child), len(self.runs)
            if name == "r":
                own = self._styles.look(child, self._style, self._ground)
                self._read(child, reason or own.reason, own)
            elif name == "txbxContent":
                # It has colours of its own.
                self.text_boxes.append((child, "" if reason == INVISIBLE else reason))
            elif name == "fldChar":
                self._mark_field(child, reason, look)
            elif name in ("instrText", "delInstrText"):
                if self._fields:
                    self._fields[-1].instruction.append(child.text or "")
            elif (text := self._text_of(child, look)) is not None:
                self.runs.append(Run(text, reason, look.height))
            else:
                self._read(child, reason, look)
                self._complete(child, start, reason)

    def _text_of(self, element: Any, look: Look) -> str | None:
        name = name_of(element)
        if name in ("t", "delText"):
            # A field's instruction may hold the result of another, as a condition to test.
            is_tested = [each.has_result for each in self._fields[-2:]] == [False, True]
            return "" if is_tested else look.shown(element.text or "")
        if name in ("sym", "symEx"):
            code = value_of(element, "char") or ""
            font = value_of(element, "font") or look.other_font
            return sign_at(int(code, 16), font) if re.fullmatch("[0-9A-Fa-f]{1,8}", code) else ""
        if name == "naryPr":
            return value_of(element.find("{*}chr")) or "∫"
        return _CHARACTERS.get(name)

    def _complete(self, element: Any, start: int, reason: str) -> None:
        """Add what an element shows beyond its own runs, which are those from number `start` on."""
        name = name_of(element)
        if name in EQUATION_PARTS:
            mark_equation_part(name, self.runs, start, reason, _brackets_of(element))
        elif name == "fldSimple" and not self._has_text_from(start):
            self.runs.append(shown_by(value_of(element, "instr") or "", self._numbers, reason, Height.LEVEL))
        elif state := _box_of(element):
            self._show_state(start, state, reason)

    def _show_state(self, start: int, state: str, reason: str) -> None:
        """A check box may show any character for either state. Where it shows a box, that is what a reader sees."""
        shown = [number for number in range(start, len(self.runs)) if self.runs[number].text.strip()]
        in_force = [number for number in shown if self.runs[number].reason == reason]
        if not shown:
            self.runs.append(Run(state, reason))
        elif in_force and len(sign := self.runs[in_force[0]].text.strip()) == 1 and sign not in _BOXES:
            self.runs[in_force[0]] = Run(state, reason)

    def _mark_field(self, mark: Any, reason: str, look: Look) -> None:
        kind = value_of(mark, "fldCharType")
        if kind not in ("separate", "end"):
            self._fields.append(_Field(len(self.runs)))
            self.runs.append(Run(_form_value(mark), reason))
        elif self._fields and kind == "separate":
            self._fields[-1].has_result = True
        elif self._fields:
            ended = self._fields.pop()
            if self.runs[ended.start].text:
                # Some programs write a form's value again, as the field's result.
                del self.runs[ended.start + 1 :]
            elif not self._has_text_from(ended.start):
                self.runs.append(shown_by("".join(ended.instruction), self._numbers, reason, look.height))

    def _has_text_from(self, start: int) -> bool:
        return any(self.runs[number].text for number in range(start, len(self.runs)))


def _brackets_of(part: Any) -> list[str]:
    """Those of a part of an equation, such as the bars of an absolute value."""
    return [value_of(part.find(f"{{*}}dPr/{{*}}{end}Chr")) or usual for end, usual in (("beg", "("), ("end", ")"))]


def _form_value(mark: Any) -> str:
    """What a form's check box or drop-down list shows. Each states its default, and then any change made since."""
    if (check_box := mark.find("{*}ffData/{*}checkBox")) is not None:
        return box(any(map(is_on, check_box.findall("{*}checked") or check_box.findall("{*}default"))))
    if (menu := mark.find("{*}ffData/{*}ddList")) is not None:
        numbers = [*menu.iterfind("{*}result"), *menu.iterfind("{*}default"), None]
        return chosen([value_of(entry) or "" for entry in menu.iterfind("{*}listEntry")], integer_of(numbers[0]))
    return ""
