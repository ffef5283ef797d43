"""What lies behind a paragraph of a .docx."""

from typing import Any

from bartgraphsumm.corpus.readers.office.colors import UNKNOWN, WHITE
from bartgraphsumm.corpus.readers.word.parts import name_of, value_of
from bartgraphsumm.corpus.readers.word.styles import Styles, color_of, fill_of


def paper_of(parts: dict[str, list[Any]]) -> str:
    """The colour of the pages. It is unknown if a picture or a shape lies under the text, as on a cover."""
    [body] = parts["body"]
    background = body.getparent().find("{*}background")
    if (background is not None and len(background)) or any(map(_has_backdrop, [body, *parts["header"]])):
        return UNKNOWN
    return color_of(background, "color") or WHITE


def _has_backdrop(root: Any) -> bool:
    """The words of a watermark are none."""
    if any(each.get("behindDoc") in ("1", "true") for each in root.iterfind(".//{*}anchor[{*}wrapNone]")):
        return True
    shapes = root.iterfind(".//{*}pict/*")
    return any("z-index:-" in each.get("style", "") and each.find("{*}textpath") is None for each in shapes)


def fill_around(paragraph: Any, styles: Styles) -> str:
    """The colour of the nearest cell or table that has one. It is unknown where a drawing or a style would decide."""
    for holder in paragraph.iterancestors("{*}tc", "{*}tbl", "{*}txbxContent"):
        # They come first, and a search would go through all the rows of a table.
        properties = holder[0]
        style_id = value_of(properties.find("{*}tblStyle")) or ""
        if name_of(holder) == "txbxContent" or styles.inherited(style_id).get("has_shading"):
            return UNKNOWN
        if fill := fill_of(properties.find("{*}shd")):
            return fill
    return ""
