"""The letters of a page, as PDFium finds them."""

import math
import re
from collections import defaultdict
from ctypes import addressof, c_double, create_string_buffer
from typing import Any, NamedTuple

from pypdfium2 import raw as pdfium

from bartgraphsumm.corpus.readers.pdf.drawings import fill_of
from bartgraphsumm.corpus.readers.pdf.glyphs import UNKNOWN, characters_of
from bartgraphsumm.corpus.readers.pdf.pages import MIDDLE_HEIGHT, Area, View
from bartgraphsumm.corpus.readers.runs import LOWERED, RAISED

# The text layer of a scan leans a little.
_MOST_DEGREES_OF_SKEW = 4
_BOLD_NAME = re.compile(r"(?i)bold|black|heavy|demi|-medi(?:ital)?$|(?:cm|sf)(?:ss)?bx|\.b\b")
# In font sizes: the narrowest space, and the ink of a minus sign.
_LEAST_SPACE = 0.13
_THICKEST_MINUS = 0.12
_SHORTEST_MINUS = 0.4
_MAY_BE_RAISED = frozenset("0123456789−+")
# In font sizes from the baseline: a raised sign's middle, and a lowered one's top. An old-style digit's is higher.
_LOWEST_RAISED = 0.47
_HIGHEST_LOWERED = 0.35
_TALLEST_SHIFTED = 0.6


class Style(NamedTuple):
    """What the letters of the drawing command at one address share. `turns` are quarter turns, or None if slanted."""

    command: int
    font: int
    font_name: str
    size: float
    turns: int | None
    is_bold: bool
    lightness: float
    is_invisible: bool


class Letter(NamedTuple):
    """Its places are those on a page turned to match it. The space before it is written in the file, or guessed."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    style: Style
    follows_space: bool
    follows_gap: bool
    is_struck: bool = False

    @property
    def turns(self) -> int | None:
        return self.style.turns

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline - MIDDLE_HEIGHT * self.size

    @property
    def core(self) -> Area:
        """Where it has ink, and its neighbours have none."""
        inset = (self.right - self.left) / 4
        return Area(
            self.left + inset, self.baseline - 0.75 * self.size, self.right - inset, self.baseline + 0.2 * self.size
        )

    def stands_off(self, last: "Letter") -> bool:
        """Whether there is room for a space between the last letter and this one."""
        return self.left - last.right > _LEAST_SPACE * max(self.size, last.size)


class _Code(NamedTuple):
    """A letter's number on its page and its character. Where the file names none, that is its place in the font."""

    number: int
    character: str
    is_named: bool
    style: Style


def letters_of(page: Any) -> list[Letter]:
    text_page = page.get_textpage()
    codes = _codes(text_page)
    unnamed: dict[int, set[str]] = defaultdict(set)
    for code in codes:
        if code and not code.is_named:
            unnamed[code.style.font].add(code.character)
    views = [View(page.get_bbox(), turns) for turns in range(4)]
    x, y, outline = c_double(), c_double(), pdfium.FS_RECTF()
    letters = []
    follows_space = follows_gap = False
    for code in codes:
        if code is None:
            follows_gap = True
            continue
        style = code.style
        text = characters_of(code.character, style.font_name, None if code.is_named else unnamed[style.font])
        if text.isspace():
            follows_space = True
            continue
        pdfium.FPDFText_GetCharOrigin(text_page.raw, code.number, x, y)
        pdfium.FPDFText_GetLooseCharBox(text_page.raw, code.number, outline)
        view = views[style.turns or 0]
        left, baseline = view.point(x.value, y.value)
        right = view.area_of(outline.left, outline.bottom, outline.right, outline.top).right
        if text == UNKNOWN or (text in _MAY_BE_RAISED and style.size > 1):
            text = _by_its_ink(text, view.area_of(*text_page.get_charbox(code.number)), baseline, style.size)
        # Bitmap fonts state no size, so a letter's width stands in.
        size = round(style.size, 1) if style.size > 1 else max(round(2 * (right - left)), 1)
        letters.append(Letter(text, left, right, baseline, size, style, follows_space, follows_gap))
        follows_space = follows_gap = False
    return letters


def _codes(text_page: Any) -> list[_Code | None]:
    """None stands where PDFium sees a gap or a line's end."""
    handle = text_page.raw
    styles: dict[int, Style] = {}
    codes: list[_Code | None] = []
    for number in range(text_page.count_chars()):
        command = pdfium.FPDFText_GetTextObject(handle, number)
        if not command or pdfium.FPDFText_IsGenerated(handle, number):
            codes.append(None)
            continue
        key = addressof(command.contents)
        if key not in styles:
            styles[key] = _style(handle, number, command)
        character = chr(min(pdfium.FPDFText_GetUnicode(handle, number), 0x10FFFF))
        codes.append(_Code(number, character, not pdfium.FPDFText_HasUnicodeMapError(handle, number), styles[key]))
    return codes


def _style(handle: Any, number: int, command: Any) -> Style:
    matrix, name = pdfium.FS_MATRIX(), create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(handle, number, matrix)
    pdfium.FPDFText_GetFontInfo(handle, number, name, len(name), None)
    font_name = name.value.decode("latin-1")
    degrees = math.degrees(math.atan2(matrix.b, matrix.a))
    turns = round(degrees / 90)
    lightness, opacity = fill_of(command)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(command)
    return Style(
        command=addressof(command.contents),
        font=addressof(pdfium.FPDFTextObj_GetFont(command).contents),
        font_name=font_name,
        size=abs(pdfium.FPDFText_GetFontSize(handle, number)) * math.hypot(matrix.c, matrix.d),
        turns=turns % 4 if abs(degrees - 90 * turns) <= _MOST_DEGREES_OF_SKEW else None,
        is_bold=bool(_BOLD_NAME.search(font_name)),
        lightness=lightness,
        is_invisible=mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        or (mode == pdfium.FPDF_TEXTRENDERMODE_FILL and not opacity),
    )


def _by_its_ink(text: str, ink: Area, baseline: float, size: float) -> str:
    """Fonts often name their raised and lowered digits as plain ones, and their minus not at all."""
    if text == UNKNOWN:
        return "−" if 0 < ink.height < _THICKEST_MINUS * size and ink.width > _SHORTEST_MINUS * size else text
    if not 0 < ink.height < _TALLEST_SHIFTED * size:
        return text
    if baseline - ink.middle[1] > _LOWEST_RAISED * size:
        return text.translate(RAISED)
    is_lowered = baseline - ink.top < _HIGHEST_LOWERED * size and ink.top < baseline < ink.bottom
    return text.translate(LOWERED) if is_lowered else text
