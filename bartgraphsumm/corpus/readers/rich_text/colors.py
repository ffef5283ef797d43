"""An RTF file's colours, and that of its pages."""

from bartgraphsumm.corpus.readers.office.colors import UNKNOWN, WHITE
from bartgraphsumm.corpus.readers.rich_text.groups import Control, Group, controls_of, first_in, groups_in, text_of

_NO_WRAP = 3


def colors_of(document: Group) -> dict[int, str]:
    """Each colour by its number. The automatic one is left out."""
    colors = {}
    for number, entry in enumerate(_entries_of(first_in(document, "colortbl"))):
        if "red" in entry:
            colors[number] = bytes(entry.get(name, 0) % 256 for name in ("red", "green", "blue")).hex()
    # A Mac's own colour for text is white in its dark mode.
    mac_table = enumerate(_entries_of(first_in(document, "expandedcolortbl")))
    return colors | {number: UNKNOWN for number, entry in mac_table if "cname" in entry}


def _entries_of(table: Group) -> list[dict[str, int]]:
    """The controls before each semicolon."""
    entries: list[dict[str, int]] = [{}]
    for each in table:
        if isinstance(each, Control):
            entries[-1][each.name] = each.number
        else:
            entries += [{} for _ in range(text_of([each]).count(";"))]
    return entries


def paper_of(document: Group) -> str:
    """White, unless a page has a background, or a picture or a shape under its text. A watermark's words are none."""
    for shape in groups_in(document, "shpinst"):
        settings, controls = _settings_of(shape), controls_of(shape)
        # LibreOffice says only that the text does not give way to it.
        is_overlaid = controls.get("shpwr") == _NO_WRAP and "fillColor" in settings and not first_in(shape, "shptxt")
        is_behind = settings.get("fBehindDocument") == "1" or controls.get("shpfblwtxt")
        if (is_behind or is_overlaid) and "gtextUNICODE" not in settings:
            return UNKNOWN
    fill = _settings_of(first_in(document, "background")).get("fillColor")
    return WHITE if fill in (None, str(0xFFFFFF)) else UNKNOWN


def _settings_of(shape: Group) -> dict[str, str]:
    return {text_of(first_in(each, "sn")): text_of(first_in(each, "sv")) for each in groups_in(shape, "sp")}
