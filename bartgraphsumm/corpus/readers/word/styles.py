"""The format of a paragraph or a run: what it sets itself, over what its styles set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from bartgraphsumm.corpus.readers.office.colors import BLACK, UNKNOWN, WHITE, is_invisible
from bartgraphsumm.corpus.readers.runs import HIDDEN, INVISIBLE, STRUCK, Height, height_of
from bartgraphsumm.corpus.readers.symbol_fonts import as_typed
from bartgraphsumm.corpus.readers.word.parts import integer_of, is_on, name_of, value_of

_VOIDING = {"vanish": HIDDEN, "strike": STRUCK, "dstrike": STRUCK}
_HEIGHTS = {"superscript": Height.RAISED, "subscript": Height.LOWERED}
# A run has one font for ASCII, and one for other Western characters.
_FONTS = ("ascii", "hAnsi")
_COLORS = {"auto": "", "none": "", "white": WHITE, "background1": WHITE, "black": BLACK, "text1": BLACK}
_CHANGES_OF_THEME = ("themeShade", "themeTint", "themeFillShade", "themeFillTint")
# With one of these, white letters show on white.
_EFFECTS = ("outline", "shadow", "emboss", "imprint", "glow", "textOutline")
_MOST_STYLES_INHERITED = 20


@dataclass(frozen=True)
class Look:
    """A run's format, as far as it bears on what the run says."""

    reason: str
    height: Height
    ascii_font: str
    other_font: str

    def shown(self, text: str) -> str:
        if self.ascii_font == self.other_font:
            return as_typed(text, self.ascii_font)
        stretches = groupby(text, key=lambda each: self.ascii_font if each.isascii() else self.other_font)
        return "".join(as_typed("".join(stretch), font) for font, stretch in stretches)


def settings_of(properties: Any) -> dict[str, Any]:
    """What one set of run properties says. What it leaves open has no key."""
    settings: dict[str, Any] = {}
    for setting in () if properties is None else properties.iterfind("*"):
        name = name_of(setting)
        if name in _VOIDING:
            settings[name] = is_on(setting)
        elif name in ("vertAlign", "rStyle"):
            settings[name] = value_of(setting)
        elif name == "position":
            settings[name] = integer_of(setting)
        elif name in ("color", "highlight"):
            settings[name] = color_of(setting)
        elif name == "shd":
            settings[name] = fill_of(setting)
        elif name in _EFFECTS:
            settings[name] = is_on(setting) and setting.find("{*}noFill") is None
        elif name == "rFonts":
            settings |= {
                key: font for key in _FONTS if (font := value_of(setting, f"{key}Theme") or value_of(setting, key))
            }
    return settings


def paragraph_settings_of(holder: Any) -> dict[str, Any]:
    """The same for the paragraph properties of a paragraph, a style or a list's level."""
    settings: dict[str, Any] = {}
    for setting in holder.iterfind("{*}pPr/*"):
        name = name_of(setting)
        if name == "outlineLvl":
            settings["outline_level"] = integer_of(setting)
        elif name == "shd":
            settings["shading"] = fill_of(setting)
        elif name == "numPr" and (list_id := value_of(setting.find("{*}numId"))):
            settings["list_id"] = list_id
        elif name == "ind":
            settings |= _indents_of(setting)
    return settings


def _indents_of(setting: Any) -> dict[str, int]:
    indents = {}
    for side in ("left", "start"):
        if value_of(setting, side):
            indents["left"] = integer_of(setting, side)
    if value_of(setting, "hanging"):
        indents["first_line"] = -integer_of(setting, "hanging")
    elif value_of(setting, "firstLine"):
        indents["first_line"] = integer_of(setting, "firstLine")
    return indents


def color_of(element: Any, attribute: str = "val", theme: str = "themeColor") -> str:
    if any(value_of(element, change) for change in _CHANGES_OF_THEME):
        return UNKNOWN
    name = value_of(element, theme) or value_of(element, attribute) or ""
    return _COLORS.get(name, name)


def fill_of(shading: Any) -> str:
    pattern = value_of(shading) or "clear"
    if pattern == "clear":
        return color_of(shading, "fill", "themeFill")
    return "" if pattern == "nil" else UNKNOWN


def look_of(settings: Mapping[str, Any], ground: str = "") -> Look:
    reason = next((reason for name, reason in _VOIDING.items() if settings.get(name)), "")
    colors = settings.get("color", ""), settings.get("highlight", ""), settings.get("shd") or ground
    if not reason and is_invisible(*colors) and not any(map(settings.get, _EFFECTS)):
        reason = INVISIBLE
    height = _HEIGHTS.get(settings.get("vertAlign", "")) or height_of(settings.get("position", 0))
    font = settings.get("ascii", "")
    return Look(reason, height, font, settings.get("hAnsi", font))


class Styles:
    """A document's styles, by their ids."""

    def __init__(self, roots: Sequence[Any]) -> None:
        styles = [style for root in roots for style in root.iterfind("{*}style")]
        self._styles = {style_id: style for style in styles if (style_id := value_of(style, "styleId"))}
        defaults = (each for root in roots for each in root.iterfind("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._defaults = settings_of(next(defaults, None))
        usual = (
            each
            for each in styles
            if value_of(each, "type") == "paragraph" and value_of(each, "default") in ("1", "true")
        )
        self._usual = value_of(next(usual, None), "styleId") or ""
        self._inherited: dict[str, dict[str, Any]] = {}
        self._looks: dict[tuple[Any, ...], Look] = {}

    def id_of(self, paragraph: Any) -> str:
        return value_of(paragraph.find("{*}pPr/{*}pStyle")) or self._usual

    def lineage(self, style_id: str) -> dict[str, Any]:
        """A style, and then each one that it is based on."""
        lineage: dict[str, Any] = {}
        while style_id in self._styles and style_id not in lineage and len(lineage) < _MOST_STYLES_INHERITED:
            lineage[style_id] = self._styles[style_id]
            style_id = value_of(lineage[style_id].find("{*}basedOn")) or ""
        return lineage

    def inherited(self, style_id: str) -> dict[str, Any]:
        """All that a style sets for its runs, paragraphs and cells, or takes from those that it is based on."""
        if style_id not in self._inherited:
            settings = self._inherited[style_id] = {}
            for style in reversed(self.lineage(style_id).values()):
                settings |= settings_of(style.find("{*}rPr")) | paragraph_settings_of(style)
                # That of a table may shade only some rows or columns.
                if any(map(fill_of, style.iter("{*}shd"))):
                    settings["has_shading"] = True
        return self._inherited[style_id]

    def look(self, run: Any, paragraph_style: str, ground: str) -> Look:
        # A run of an equation has two sets of properties.
        own = {name: value for each in run.iterfind("{*}rPr") for name, value in settings_of(each).items()}
        key = (paragraph_style, ground, *own.items())
        if key not in self._looks:
            settings = self._defaults | self.inherited(paragraph_style) | self.inherited(own.get("rStyle", "")) | own
            self._looks[key] = look_of(settings, ground)
        return self._looks[key]
