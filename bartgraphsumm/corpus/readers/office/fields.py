"""What a field or an equation shows, where the file holds only the instruction to show it."""

import re
from collections.abc import Sequence

from bartgraphsumm.corpus.readers.office.number_fields import Numbers
from bartgraphsumm.corpus.readers.runs import PLACEHOLDER, REMOVED, Height, Run
from bartgraphsumm.corpus.readers.symbol_fonts import in_unicode

_SYMBOL = re.compile(r"\s*SYMBOL\s+(?:0x(?P<hex>[0-9a-f]{1,4})|(?P<decimal>[0-9]{1,5}))\b", re.IGNORECASE)
_FONT = re.compile(r'\\f\s*(?:"([^"]*)"|(\S+))')
_BUTTON = re.compile(r"\s*MACROBUTTON\s+\S+\s(.*)", re.IGNORECASE | re.DOTALL)
# What comes before each part of an equation on one line, so that a half is not "12", nor one and a half "11/2".
EQUATION_PARTS = {"num": "", "den": "/", "sup": "^", "sub": "_", "rad": "√", "deg": "", "d": ""}


def shown_by(instruction: str, numbers: Numbers, reason: str, height: Height) -> Run:
    """The next number, the sign of a SYMBOL field or the prompt on a button. Any other has its result in the file."""
    if reason not in REMOVED and (number := numbers.next_number(instruction)):
        return Run(number, reason)
    if button := _BUTTON.match(instruction):
        label = in_unicode(button[1].strip())
        # A button of one character is a check box.
        return Run(label, reason or (PLACEHOLDER if len(label) > 1 else ""))
    symbol = _SYMBOL.match(instruction)
    if symbol is None:
        return Run("")
    place = int(symbol["hex"], 16) if symbol["hex"] else int(symbol["decimal"])
    font = _FONT.search(instruction)
    return Run(sign_at(place, font and (font[1] or font[2])), reason, height)


def sign_at(place: int, font: str | None) -> str:
    """The character at a place in a font, or "" if there can be none."""
    is_character = 0x20 <= place < 0xD800 or 0xE000 <= place < 0x110000
    return in_unicode(chr(place), font or "") if is_character else ""


def box(is_ticked: bool) -> str:
    return "☒" if is_ticked else "☐"


def chosen(entries: Sequence[str], number: int) -> str:
    """What a drop-down list shows."""
    return entries[number] if 0 <= number < len(entries) else ""


def mark_equation_part(name: str, runs: list[Run], start: int, reason: str, brackets: Sequence[str] = "()") -> None:
    """Put the marks of one of `EQUATION_PARTS` around its runs, which are those from number `start` on."""
    text = "".join(run.text for run in runs[start:] if run.reason == reason)
    if not text:
        return
    opening, closing = ("", "") if text.isalnum() and name not in ("d", "deg") else brackets
    if name == "num" and start and runs[start - 1].text[-1:].isdigit():
        opening = " " + opening
    runs[start:] = [Run(EQUATION_PARTS[name] + opening, reason), *runs[start:], Run(closing, reason)]
