"""The numbers before items and headings. A file may hold only the rules by which they are counted."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bartgraphsumm.corpus.readers.numerals import written

# "%1.%2" is the count at the first level, a full stop, and the count at the second.
_COUNT = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100
DEPTHS = range(9)


@dataclass(frozen=True)
class Level:
    """How one level of a list is counted and written.

    Attributes:
        pattern: A bullet, or a number such as "%1.%2".
        style: The name that .docx gives to the way of writing a count, such as "lowerRoman".
        start: The first count.
        is_legal: Whether the counts of higher levels are written in digits here, so that 2.1 follows Article II.
        restarting_levels: How many of the top levels make it start again. None for all that are above it.
        indents: Those that its items have unless they set their own, by their names in an `Indent`.
    """

    pattern: str
    style: str
    start: int
    is_legal: bool = False
    restarting_levels: int | None = None
    indents: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Listing:
    """A list. All those of one `scheme` count on from each other, except at the depths that one `restarts`."""

    scheme: object
    levels: Mapping[int, Level]
    restarts: set[int] = field(default_factory=set)
    name: str = ""


class Numbering:
    """Counts a document's numbered paragraphs, which it must be shown in order."""

    def __init__(self) -> None:
        self._counts: dict[object, dict[int, int]] = defaultdict(dict)

    def restart(self, listing: Listing, depth: int, count: int) -> None:
        """Give the next item at a depth this count."""
        self._counts[listing.scheme][depth] = count - 1

    def next_marker(self, listing: Listing, depth: int) -> str | None:
        """The number or bullet of a list's next item, such as "2.1" or "(b)". None for no such level."""
        if depth not in listing.levels:
            return None
        counts, levels = self._counts[listing.scheme], listing.levels
        if depth in listing.restarts:
            listing.restarts.remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else levels[depth].start
        for other, level in levels.items():
            if other < depth:
                # A level that is skipped has had its first item all the same.
                counts.setdefault(other, level.start)
            elif other > depth and (level.restarting_levels is None or depth < level.restarting_levels):
                counts.pop(other, None)

        def count_at(place: re.Match[str]) -> str:
            shown = int(place[1]) - 1
            if shown not in levels:
                return ""
            style = levels[shown].style
            is_in_digits = levels[depth].is_legal and style != "decimalZero"
            return written(counts.get(shown, levels[shown].start), "decimal" if is_in_digits else style)

        return _COUNT.sub(count_at, levels[depth].pattern[:_LONGEST_PATTERN]).strip()
