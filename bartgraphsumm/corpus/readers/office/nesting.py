"""Which paragraphs lie under an item or a box. A word processor shows that only by their indents."""

from typing import NamedTuple

from bartgraphsumm_english.boxes import BOX

# In twentieths of a point, as indents are.
_TAB, _SPACE = 720, 60
# Less is not seen, and more sets a date or a signature to the right.
_STEPS_IN = range(120, 2200)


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
        has_box = bool(BOX.search(text))
        is_item = has_box or level is not None
        typed = text.removesuffix(text.lstrip())
        start = first_start = indent.left + indent.first_line + _TAB * typed.count("\t") + _SPACE * typed.count(" ")
        if not is_item and not (self._open and self._open[-1].has_box):
            # Prose has indented first lines too.
            start = min(start, indent.left)
        if not is_item and start < self._margin + _STEPS_IN.start:
            self._open.clear()
        while self._open and start - self._open[-1].start not in _STEPS_IN:
            self._open.pop()
        depth = max(self._open[-1].depth + 1 if self._open else 0, level or 0)
        if is_item:
            self._open.append(_Item(start, depth, has_box))
        elif not self._open:
            self._margin = first_start
        return depth
