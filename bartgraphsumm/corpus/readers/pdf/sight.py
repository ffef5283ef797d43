"""Which letters cannot be seen: the invisible, covered and clipped ones, and those of their ground's colour."""

from collections.abc import Sequence
from ctypes import cast
from itertools import compress
from operator import attrgetter
from typing import Any

import numpy as np
from pypdfium2 import raw as pdfium

from bartgraphsumm.corpus.readers.pdf.drawings import THICKEST_RULE, Drawing
from bartgraphsumm.corpus.readers.pdf.letters import Letter
from bartgraphsumm.corpus.readers.pdf.pages import Area, View

# In points: how far past the page's edge a letter is out of sight.
_REACH = 8
# Lightness runs from 0 to 1, and a pixel's colours from 0 to 255.
_ALIKE_IN_LIGHTNESS = 0.05
_LEAST_CONTRAST = 8
_PIXELS_ACROSS = 1400
# Pictures over this share of a page's letters are its scan, and the letters are their text layer.
_LEAST_SHARE_UNDER_SCAN = 0.5


def parted_by_sight(
    letters: Sequence[Letter], drawing: Drawing, overlays: Sequence[Area], page: Any, view: View
) -> tuple[list[Letter], list[Letter]]:
    """The upright letters that a reader sees, and the others. `overlays` are the areas of the page's annotations."""
    # PDFium lists only the first drawing of a text, though it may be a later one that shows.
    repeats = drawing.texts.keys() - {letter.style.command for letter in letters}
    letters = [letter for letter in letters if letter.turns == view.turns]
    blank = _without_ink(_doubtful(letters, drawing, overlays, view.area), repeats, page, view)
    sheet = view.area.grown(_REACH)

    def is_seen(letter: Letter, last: Letter | None) -> bool:
        if sheet.holds(letter.left, letter.baseline):
            return letter not in blank
        # A line that runs off the edge was meant to be read.
        return last is not None and last.baseline == letter.baseline and last.right + last.size > letter.left > 0

    seen: list[Letter] = []
    hidden: list[Letter] = []
    last = None
    for letter in letters:
        if is_seen(letter, last):
            seen.append(last := letter)
        else:
            hidden.append(letter)
            if sheet.holds(letter.left, letter.baseline):
                # It leaves a blank, so that the hole in its line is not taken for a gutter.
                seen.append(letter._replace(text=""))
    return seen, hidden


def _doubtful(letters: Sequence[Letter], drawing: Drawing, overlays: Sequence[Area], page: Area) -> list[Letter]:
    """The letters that are invisible or clipped, or lie under something, or on something as light as they are.

    A scan's text layer is not among them. It is under pictures, or is invisible and over one or all that a page has.
    """
    are_invisible = np.array([letter.style.is_invisible for letter in letters])
    if are_invisible.all():
        return []
    x, y = np.array([letter.middle for letter in letters]).T
    layers, clips = zip(*(drawing.texts.get(letter.style.command, (np.inf, page)) for letter in letters), strict=True)
    order, lightness = np.array(layers), np.array([letter.style.lightness for letter in letters])

    def within(area: Area) -> Any:
        return (area.left <= x) & (x <= area.right) & (area.top <= y) & (y <= area.bottom)

    grounds = np.ones(len(letters))
    are_covered, are_pictured = ~within(Area(*np.array(clips).T)), np.zeros(len(letters), bool)
    for fill in drawing.shapes:
        if fill.is_filled and min(fill.area.width, fill.area.height) > THICKEST_RULE:
            inside = within(fill.area)
            grounds[inside & (order > fill.layer)] = fill.lightness
            (are_pictured if fill.is_picture else are_covered)[inside & (order < fill.layer)] = True
    for overlay in overlays:
        are_covered |= within(overlay)
    are_doubtful = are_invisible | are_covered | are_pictured | (abs(grounds - lightness) < _ALIKE_IN_LIGHTNESS)
    is_scan = are_pictured.mean() >= _LEAST_SHARE_UNDER_SCAN
    for picture in filter(attrgetter("is_picture"), drawing.shapes):
        are_doubtful &= ~(within(picture.area) & (are_invisible | is_scan))
    return list(compress(letters, are_doubtful & within(page)))


def _without_ink(letters: Sequence[Letter], repeats: set[int], page: Any, view: View) -> set[Letter]:
    """Those at whose places the page looks the same without them. No list of shapes tells of clips and gradients."""
    if not letters:
        return set()
    scale = _PIXELS_ACROSS / max(view.area.width, view.area.height, 1)
    page.set_rotation(0)
    with_them = page.render(scale, 90 * view.turns, may_draw_forms=False)
    for command in repeats | {letter.style.command for letter in letters}:
        pdfium.FPDFPageObj_SetIsActive(cast(command, pdfium.FPDF_PAGEOBJECT), False)
    without_them = page.render(scale, 90 * view.turns, may_draw_forms=False)
    ink = abs(with_them.to_numpy().astype(np.int16) - without_them.to_numpy()) >= _LEAST_CONTRAST

    def has_ink(letter: Letter) -> bool:
        left, top, right, bottom = (max(int(edge * scale), 0) for edge in letter.core)
        return bool(ink[top : bottom + 1, left : right + 1].any())

    return {letter for letter in letters if not has_ink(letter)}
