"""The format that is in force at a place in an RTF file, as far as it bears on what the text says."""

from functools import lru_cache
from typing import Any, NamedTuple

from bartgraphsumm.corpus.readers.rich_text.groups import Control
from bartgraphsumm.corpus.readers.runs import DELETED, HIDDEN, MOVED, STRUCK, Height, height_of

_VOIDING = {"deleted": DELETED, "mvf": MOVED, "v": HIDDEN, "strike": STRUCK, "striked": STRUCK}
_HEIGHTS = {"super": Height.RAISED, "sub": Height.LOWERED, "nosupersub": Height.LEVEL}
_NUMBERED = {"f": "font", "s": "style", "outlinelevel": "outline_level", "ilvl": "list_depth", "itap": "table_depth"}
_NUMBERED |= {"ls": "list_id", "li": "left", "fi": "first_line", "cbpat": "shading", "shading": "shading_pattern"}
_NUMBERED |= {"cf": "ink", "highlight": "highlight", "cb": "fill", "chcbpat": "fill", "chshdng": "fill_pattern"}
# \plain resets these, and \pard all the others.
_OF_CHARACTERS = ("voiding", "height", "font", "ink", "highlight", "fill", "fill_pattern")


class Format(NamedTuple):
    """`voiding` has the names of the controls that are on, and that each take the text back.

    Colours are numbers in the file's table. A `fill` lies behind characters, and a `shading` behind their paragraph.
    """

    voiding: frozenset[str] = frozenset()
    height: Height = Height.LEVEL
    font: int | None = None
    ink: int = 0
    highlight: int = 0
    fill: int = 0
    fill_pattern: int = 0
    style: int = 0
    outline_level: int | None = None
    list_id: int | None = None
    list_depth: int = 0
    left: int = 0
    first_line: int = 0
    shading: int = 0
    shading_pattern: int = 0
    table_depth: int = 0

    @property
    def reason(self) -> str:
        """Why the text is not in force, or ""."""
        return next((reason for name, reason in _VOIDING.items() if name in self.voiding), "")


@lru_cache(maxsize=4096)
def changed(format_: Format, control: Control) -> Format:
    """The format after a control. A file makes the same few changes over and over."""
    return format_._replace(**_changes(format_, *control))


def _changes(format_: Format, name: str, number: int) -> dict[str, Any]:
    if name in _VOIDING:
        return {"voiding": format_.voiding | {name} if number else format_.voiding - {name}}
    if name in _HEIGHTS:
        return {"height": _HEIGHTS[name] if number else Height.LEVEL}
    if name == "up" and format_.height in (Height.LEVEL, Height.LIFTED):
        # Without a number, it is three points.
        return {"height": Height.LIFTED if number == 1 else height_of(number)}
    if name == "intbl":
        return {"table_depth": max(format_.table_depth, 1)}
    if name == "pard":
        return {each: usual for each, usual in Format._field_defaults.items() if each not in _OF_CHARACTERS}
    if name == "plain":
        return {each: Format._field_defaults[each] for each in _OF_CHARACTERS}
    return {_NUMBERED[name]: number} if name in _NUMBERED else {}
