"""Which letters cannot be seen: those that are invisible, off the page, covered, or in the colour of their ground."""

from collections.abc import Sequence
from ctypes import cast
from itertools import compress
from typing import Any

import numpy as np

from bartgraphsumm.corpus.readers.pdf.drawings import THICKEST_RULE, Drawing
from bartgraphsumm.corpus.readers.pdf.letters import Letter
from bartgraphsumm.corpus.readers.pdf.pages import Area, View

# In points: how far past the page's edge a letter is out of sight.
_REACH = 8
# Lightness runs from 0 to 1, and a pixel's colours from 0 to 255.
_ALIKE_IN_LIGHTNESS = 0.05
_LEAST_CONTRAST = 8
_PIXELS_ACROSS = 1400
# A picture over this share of a page's letters is a scan, and they are its text layer.
_LEAST_SHARE_UNDER_SCAN = 0.8


def parted_by_sight(
    letters: Sequence[Letter], drawing: Drawing, overlays: Sequence[Area], page: Any, view: View
) -> tuple[list[Letter], list[Letter]]:
    """The letters that a reader sees, and the others. `overlays` are the areas of the page's annotations."""
    pictures = [shape.area for shape in drawing.shapes if shape.is_picture]
    is_text_layer = all(letter.style.is_invisible for letter in letters)
    blank = _without_ink(_doubtful(letters, drawing, overlays), page, view)
    sheet = view.area.grown(_REACH)

    def is_seen(letter: Letter, last: Letter | None) -> bool:
        if not sheet.holds(letter.left, letter.baseline):
            # A line that runs off the edge was meant to be read.
            return last is not None and last.baseline == letter.baseline and last.right + last.size > letter.left > 0
        if letter.style.is_invisible:
            return is_text_layer or any(picture.holds(*letter.middle) for picture in pictures)
        return letter not in blank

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


def _doubtful(letters: Sequence[Letter], drawing: Drawing, overlays: Sequence[Area]) -> list[Letter]:
    """The letters that lie under something, or on something as light as they are."""
    if not letters:
        return []
    x, y = np.array([letter.middle for letter in letters]).T
    order, lightness = np.array(
        [(drawing.layers.get(each.style.command, np.inf), each.style.lightness) for each in letters]
    ).T

    def within(area: Area) -> Any:
        return (area.left <= x) & (x <= area.right) & (area.top <= y) & (y <= area.bottom)

    grounds, are_covered = np.ones(len(letters)), np.zeros(len(letters), bool)
    for fill in drawing.shapes:
        if not fill.is_filled or min(fill.area.width, fill.area.height) <= THICKEST_RULE:
            continue
        inside = within(fill.area)
        grounds[inside & (order > fill.layer)] = fill.lightness
        under = inside & (order < fill.layer)
        if not fill.is_picture or under.mean() < _LEAST_SHARE_UNDER_SCAN:
            are_covered |= under
    for overlay in overlays:
        are_covered |= within(overlay)
    return list(compress(letters, are_covered | (abs(grounds - lightness) < _ALIKE_IN_LIGHTNESS)))


def _without_ink(letters: Sequence[Letter], page: Any, view: View) -> set[Letter]:
    """Those at whose places the page looks the same without them. No list of shapes tells of clips and gradients."""
    from pypdfium2.raw import FPDF_PAGEOBJECT, FPDFPageObj_SetIsActive

    commands = {letter.style.command for letter in letters if not letter.style.is_invisible}
    if not commands:
        return set()
    scale = _PIXELS_ACROSS / max(view.area.width, view.area.height, 1)
    page.set_rotation(0)
    with_them = page.render(scale, 90 * view.turns, may_draw_forms=False)
    for command in commands:
        FPDFPageObj_SetIsActive(cast(command, FPDF_PAGEOBJECT), False)
    without_them = page.render(scale, 90 * view.turns, may_draw_forms=False)
    ink = abs(with_them.to_numpy().astype(np.int16) - without_them.to_numpy()) >= _LEAST_CONTRAST

    def has_ink(letter: Letter) -> bool:
        left, top, right, bottom = (max(int(edge * scale), 0) for edge in letter.core)
        return bool(ink[top : bottom + 1, left : right + 1].any())

    return {letter for letter in letters if not has_ink(letter)}
