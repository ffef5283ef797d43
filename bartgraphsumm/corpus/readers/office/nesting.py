"""Which paragraphs lie under an item or a box. A word processor shows that only by their indents."""

from typing import NamedTuple

from bartgraphsumm_english.boxes import BOX

# In twentieths of a point, as indents are.
_TAB, _SPACE = 720, 60
# A smaller step in is not seen, and a larger one sets a date or a signature to the right.
_SMALLEST_STEP, _LARGEST_STEP = 120, 2200


class Indent(NamedTuple):
    """That of a paragraph, and how much more its `first_line` has. An item's first line hangs out, and so has less."""

    left: int = 0
    first_line: int = 0


class _Item(NamedTuple):
    start: int
    depth: int
    has_box: bool


class Nesting:
    """Follows the lists of a text, whose paragraphs it must be shown in order."""

    def __init__(self) -> None:
        self._open: list[_Item] = []
        # Where the text before the list starts. What goes back to there is no part of an item.
        self._margin = 0

    def end_list(self) -> None:
        self._open, self._margin = [], 0

    def depth_of(self, text: str, indent: Indent, level: int | None = None) -> int:
        """The depth of the next paragraph. `level` is the one that it has in a list, if it is in one."""
        if not text.strip():
            return 0
        typed = text.removesuffix(text.lstrip())
        start = indent.left + indent.first_line + _TAB * typed.count("\t") + _SPACE * typed.count(" ")
        has_box = bool(BOX.search(text))
        if has_box or level is not None:
            depth = max(self._depth_at(start), level or 0)
            self._open.append(_Item(start, depth, has_box))
            return depth
        # Prose has indented first lines too, so only under a box does such a line count.
        edge = start if self._open and self._open[-1].has_box else min(start, indent.left)
        if edge < self._margin + _SMALLEST_STEP:
            self._open.clear()
        depth = self._depth_at(edge)
        if not self._open:
            self._margin = start
        return depth

    def _depth_at(self, start: int) -> int:
        """The depth of what starts here. The items that it is not under end."""
        while self._open and not _SMALLEST_STEP <= start - self._open[-1].start < _LARGEST_STEP:
            self._open.pop()
        return self._open[-1].depth + 1 if self._open else 0
