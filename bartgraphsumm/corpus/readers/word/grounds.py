"""The colours of a .docx, and what lies behind a paragraph."""

from collections.abc import Sequence
from typing import Any

from bartgraphsumm.corpus.readers.office.colors import BLACK, UNKNOWN, WHITE
from bartgraphsumm.corpus.readers.word.parts import name_of, value_of

_NAMED = {"auto": "", "none": "", "white": WHITE, "background1": WHITE, "black": BLACK, "text1": BLACK}
_CHANGES_OF_THEME = ("themeShade", "themeTint", "themeFillShade", "themeFillTint")


def color_of(element: Any, attribute: str = "val", theme: str = "themeColor") -> str:
    if any(value_of(element, change) for change in _CHANGES_OF_THEME):
        return UNKNOWN
    name = value_of(element, theme) or value_of(element, attribute) or ""
    return _NAMED.get(name, name)


def fill_of(shading: Any) -> str:
    pattern = value_of(shading) or "clear"
    return color_of(shading, "fill", "themeFill") if pattern == "clear" else "" if pattern == "nil" else UNKNOWN


class Grounds:
    """Where the place of a drawing or the rules of a table's style would decide, the ground counts as unknown."""

    def __init__(self, parts: dict[str, list[Any]]) -> None:
        [body] = parts["body"]
        background = body.getparent().find("{*}background")
        has_picture = (background is not None and len(background)) or _has_backdrop([body, *parts["header"]])
        self._paper = UNKNOWN if has_picture else color_of(background, "color") or WHITE
        styles = [style for root in parts["styles"] for style in root.iterfind("{*}style")]
        self._shaded_styles = {value_of(style, "styleId") for style in styles if _is_shaded(style)}
        self._shaded_styles |= {
            value_of(style, "styleId") for style in styles if value_of(style.find("{*}basedOn")) in self._shaded_styles
        }

    def behind(self, paragraph: Any) -> str:
        """The colour of the nearest cell or table around it that has one, or else that of the page."""
        for holder in paragraph.iterancestors("{*}tc", "{*}tbl", "{*}txbxContent"):
            name = name_of(holder)
            if name == "txbxContent":
                return UNKNOWN
            # They come first, and a search would go through all the rows of a table.
            properties = holder[0]
            if value_of(properties.find("{*}tblStyle")) in self._shaded_styles:
                return UNKNOWN
            if fill := fill_of(properties.find("{*}shd")):
                return fill
        return self._paper


def _is_shaded(style: Any) -> bool:
    return bool(value_of(style, "styleId")) and any(map(fill_of, style.iter("{*}shd")))


def _has_backdrop(roots: Sequence[Any]) -> bool:
    """Whether a picture or a shape lies under the text, as on a cover. The words of a watermark are none."""
    for root in roots:
        if any(each.get("behindDoc") in ("1", "true") for each in root.iterfind(".//{*}anchor[{*}wrapNone]")):
            return True
        shapes = root.iterfind(".//{*}pict/*")
        if any("z-index:-" in each.get("style", "") and each.find("{*}textpath") is None for each in shapes):
            return True
    return False
