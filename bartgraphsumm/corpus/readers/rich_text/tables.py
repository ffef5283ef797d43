"""RTF's tables. Nothing encloses one: controls end its cells and rows, and each paragraph says how deep it lies."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bartgraphsumm.corpus.readers.office.colors import UNKNOWN
from bartgraphsumm.corpus.readers.office.tables import Row, blocks_of_table
from bartgraphsumm.corpus.readers.rich_text.groups import Control
from bartgraphsumm_english.blocks import Block

_MOST_NESTED = 20


@dataclass
class _Table:
    """A table that is being read: its finished `rows`, the finished cells of the next `row`, and the next `cell`."""

    rows: list[Row] = field(default_factory=list)
    row: list[list[Block]] = field(default_factory=list)
    cell: list[Block] = field(default_factory=list)


class Tables:
    """The open tables of a story. The story itself is the one cell of the table at depth 0."""

    def __init__(self, colors: Mapping[int, str]) -> None:
        self._colors = colors
        self._open = [_Table()]
        self._cell_starts = [0]
        self._fills: dict[int, str] = {}
        # The last control that opened or closed a row.
        self._last_edge = "row"

    def obey(self, control: Control) -> None:
        name, number = control
        if name in ("trowd", "row", "nestrow"):
            self._last_edge = name
        if name == "trowd":
            self._cell_starts, self._fills = [0], {}
        elif name == "cellx":
            self._cell_starts.append(number)
        elif name in ("clcbpat", "clshdng") and number:
            self._fills[len(self._cell_starts) - 1] = self._colors.get(number, "") if name == "clcbpat" else UNKNOWN
        elif name in ("row", "nestrow"):
            table = self._at(1) if name == "row" else self._open[-1]
            table.rows.append(Row(table.row, self._cell_starts[: min(len(table.row), len(self._cell_starts) - 1)]))
            table.row = []

    def depth_for(self, stated: int) -> int:
        """Not every program says of each paragraph of a cell that it is in a table."""
        return stated or int(any(table.row for table in self._open))

    def fill_at(self, stated_depth: int) -> str:
        """The colour of the cell that is being read, if any."""
        # An inner table describes its cells only after their text, and over those of the outer one.
        if stated_depth > 1 or self._last_edge == "nestrow":
            return UNKNOWN
        if not self.depth_for(stated_depth) and self._last_edge == "row":
            return ""
        column = len(self._open[1].row) if len(self._open) > 1 else 0
        return self._fills.get(column, "")

    def cell_at(self, depth: int) -> list[Block]:
        return self._at(depth).cell

    def end_cell(self) -> None:
        table = self._open[-1]
        table.row.append(table.cell)
        table.cell = []

    def _at(self, depth: int) -> _Table:
        """The open table at a depth. Any deeper one ends here."""
        depth = min(max(depth, 0), _MOST_NESTED)
        while len(self._open) > depth + 1:
            ended = self._open.pop()
            unfinished = [Row(ended.row, [])] if ended.row else []
            self._open[-1].cell += [*blocks_of_table(ended.rows + unfinished), *ended.cell]
        while len(self._open) <= depth:
            self._open.append(_Table())
        return self._open[depth]
