"""The lists that an RTF file defines, by which its items and its LISTNUM fields are counted."""

from dataclasses import replace

from bartgraphsumm.corpus.readers.office.numbering import DEPTHS, Level, Listing
from bartgraphsumm.corpus.readers.rich_text.fonts import Fonts
from bartgraphsumm.corpus.readers.rich_text.groups import Group, controls_of, first_in, groups_in, text_of

_STYLES = {1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 5: "ordinal", 22: "decimalZero"}
_STYLES |= {6: "cardinalText", 7: "ordinalText", 23: "bullet", 255: "none"}
# In a level's text, the first nine characters stand for the counts.
_COUNTS = {depth: f"%{depth + 1}" for depth in DEPTHS}


def listings_of(document: Group, fonts: Fonts) -> dict[int | None, Listing]:
    """The lists by the numbers that paragraphs name them with."""
    schemes = {}
    for scheme in groups_in(first_in(document, "listtable"), "list"):
        levels = dict(enumerate(_level(each, fonts) for each in groups_in(scheme, "listlevel")))
        schemes[controls_of(scheme).get("listid")] = levels, text_of(first_in(scheme, "listname")).rstrip("; ")
    listings = {}
    for entry in groups_in(first_in(document, "listoverridetable"), "listoverride"):
        controls = controls_of(entry)
        shared, name = schemes.get(controls.get("listid"), ({}, ""))
        levels, restarts = dict(shared), set()
        for depth, override in zip(shared, groups_in(entry, "lfolevel"), strict=False):
            if level := first_in(override, "listlevel"):
                levels[depth] = _level(level, fonts)
            if "listoverridestartat" in (own := controls_of(override)):
                levels[depth] = replace(levels[depth], start=own.get("levelstartat", levels[depth].start))
                restarts.add(depth)
        listings[controls.get("ls")] = Listing(controls.get("listid"), levels, restarts, name)
    return listings


def _level(level: Group, fonts: Fonts) -> Level:
    controls = controls_of(level)
    style = _STYLES.get(controls.get("levelnfc", 0), "decimal")
    # The first character is the length.
    text = text_of(first_in(level, "leveltext"))[1:].removesuffix(";")
    return Level(
        pattern=fonts[controls.get("f")].shown(text) if style == "bullet" else text.translate(_COUNTS),
        style=style,
        start=controls.get("levelstartat", 1),
        is_legal=bool(controls.get("levellegal")),
        restarting_levels=0 if controls.get("levelnorestart") else None,
    )
