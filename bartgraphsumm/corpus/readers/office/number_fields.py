"""The numbers that LISTNUM and AUTONUM fields show within a line. Word counts them anew whenever it opens the file."""

import re
from collections.abc import Iterable
from itertools import accumulate

from bartgraphsumm.corpus.readers.office.numbering import DEPTHS, Level, Listing, Numbering

_FIELD = re.compile(r'\s*(?P<kind>LISTNUM|AUTONUM(?:LGL|OUT)?)\b\s*"?(?P<name>\w*)', re.IGNORECASE)
_SWITCH = re.compile(r"\\([ls])\s*([0-9]{1,9})")
_STYLES = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def _listing(first_numbers: str) -> Listing:
    """A list whose levels start with these numbers."""
    levels = {}
    for depth, number in enumerate(first_numbers.split()):
        count = number.strip("().")
        levels[depth] = Level(number.replace(count, f"%{depth + 1}"), _STYLES[count], start=1)
    return Listing(first_numbers, levels)


_NUMBERS = _listing("1) a) i) (1) (a) (i) 1. a. i.")
_OUTLINE = _listing("I. A. 1. a) (1) (a) (i) (a) (i)")
_LEGAL_PATTERNS = accumulate(f"%{depth + 1}." for depth in DEPTHS)
_LEGAL = Listing("legal", {depth: Level(pattern, "decimal", start=1) for depth, pattern in enumerate(_LEGAL_PATTERNS)})
_BUILT_IN = {"NUMBERDEFAULT": _NUMBERS, "OUTLINEDEFAULT": _OUTLINE, "LEGALDEFAULT": _LEGAL}
_BY_HEADING = {"AUTONUM": _listing("1. " * len(DEPTHS)), "AUTONUMOUT": _OUTLINE, "AUTONUMLGL": _LEGAL}


class Numbers:
    """Counts a document's numbered paragraphs and such fields, which count on from each other."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._numbering = Numbering()
        self._named = _BUILT_IN | {listing.name.upper(): listing for listing in listings if listing.name}
        # Where a LISTNUM field counts unless it says otherwise.
        self._listing, self._depth = _NUMBERS, 0
        self._follows_marker = False
        self._outline_level: int | None = None
        self._depth_under_heading = 0

    def start_paragraph(self, listing: Listing | None, depth: int, outline_level: int | None) -> str | None:
        """Returns its number or bullet, or None if it is in no list."""
        self._outline_level, self._follows_marker = outline_level, False
        if listing and depth in listing.levels and listing.levels[depth].style != "bullet":
            self._listing, self._depth, self._follows_marker = listing, depth, True
        return self._numbering.next_marker(listing, depth) if listing else None

    def next_number(self, instruction: str) -> str:
        """What a field shows, or "" if it is of another kind."""
        field = _FIELD.match(instruction)
        if field is None:
            return ""
        if listing := _BY_HEADING.get(field["kind"].upper()):
            return self._next_by_heading(listing)
        listing = self._named.get(field["name"].upper(), self._listing)
        switches = {name: int(value) for name, value in _SWITCH.findall(instruction)}
        if "l" in switches:
            self._depth = switches["l"] - 1
        elif listing.scheme != self._listing.scheme:
            self._depth = 0
        elif self._follows_marker:
            self._depth += 1
        self._listing, self._follows_marker = listing, False
        if "s" in switches:
            self._numbering.restart(listing, self._depth, switches["s"])
        return self._numbering.next_marker(listing, self._depth) or ""

    def _next_by_heading(self, listing: Listing) -> str:
        """A heading counts at its own level, and other text at the level under the last heading that was counted."""
        depth = self._depth_under_heading
        if self._outline_level is not None and self._outline_level in DEPTHS:
            depth, self._depth_under_heading = self._outline_level, self._outline_level + 1
        return self._numbering.next_marker(listing, depth) or ""
