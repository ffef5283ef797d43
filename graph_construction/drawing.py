"""A graph as an SVG picture, in which nothing overlaps.

Each component is a tree that grows to the right from its most central node. An edge that closes a cycle ends in a
dashed copy of its node. Every edge has its document's colour and, for those who cannot tell colours, its number.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from textwrap import wrap

from graph_construction.exporting import xml_text
from graph_construction.graph import Edge, Graph

DOCUMENT_COLOURS = ("#0b6bcb", "#c2410c", "#0a7d5a", "#a23b8f", "#8a6d00", "#0e7490", "#b91c1c", "#5b50c8")
_BOX, _COLUMN, _ROW, _MARGIN = 220, 440, 46, 20
_NAME_CHARACTERS, _PREDICATE_CHARACTERS = 33, 27
_STYLE = """
.graph text { font: 12px sans-serif; fill: var(--ink, #1c1e21) }
.graph rect { fill: var(--panel, #f3f4f6); stroke: var(--soft, #6b7280) }
.graph .copy rect { fill: none; stroke-dasharray: 4 3 }
.graph .node text { text-anchor: middle }
.graph .edge path { fill: none; stroke: currentColor; stroke-width: 1.5 }
.graph .edge text, .graph .key { fill: currentColor }
"""


@dataclass
class _Branch:
    name: str
    depth: int
    edge: Edge | None = None
    is_copy: bool = False
    children: list["_Branch"] = field(default_factory=list)
    row: int = 0


def draw(graph: Graph, background: str | None = "white") -> str:
    """Each edge is a `<g class="edge">` with `data-document`, `data-start` and its sentence as a tooltip."""
    branches = list(_laid_out(graph))
    documents = sorted({edge.document for edge in graph.edges})
    width = max(max((each.depth for each in branches), default=0) * _COLUMN + _BOX, 110 * len(documents)) + 2 * _MARGIN
    height = _y(max((each.row for each in branches), default=-1)) + _ROW
    parts = [f"<style>{_STYLE}</style>"]
    parts += [f'<path d="M0 0H{width}V{height}H0Z" fill="{background}"/>'] if background else []
    for place, number in enumerate(documents):
        parts.append(
            f'<text class="key" x="{_MARGIN + 110 * place}" y="24" {_colour(number)}>■ document {number + 1}</text>'
        )
    if not branches:
        parts.append(f'<text x="{_MARGIN}" y="24">No three things are connected.</text>')
    for branch in branches:
        parts += [*(_edge(branch, child, child.edge) for child in branch.children if child.edge), _node(branch)]
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" {size}>', *parts, "</svg>"])


def _laid_out(graph: Graph) -> Iterator[_Branch]:
    touching: dict[str, list[Edge]] = defaultdict(list)
    for fact in graph.facts():
        touching[fact.subject].append(fact)
        touching[fact.object].append(fact)
    row = 0
    for component in graph.components():
        waiting = [_tree(min(component, key=lambda name: (-len(touching[name]), name)), touching)]
        while waiting:
            branch = waiting.pop()
            # A branch shares its row with its first child.
            branch.row, row = row, row + (not branch.children)
            waiting += reversed(branch.children)
            yield branch


def _tree(name: str, touching: dict[str, list[Edge]]) -> _Branch:
    queue, seen, drawn = [_Branch(name, 0)], {name}, set()
    for branch in queue:
        for edge in touching[branch.name]:
            other = edge.object if edge.subject == branch.name else edge.subject
            if edge not in drawn:
                branch.children.append(_Branch(other, branch.depth + 1, edge, other in seen))
                queue += [] if other in seen else branch.children[-1:]
                drawn.add(edge)
                seen.add(other)
    return queue[0]


def _node(branch: _Branch) -> str:
    x, y = _MARGIN + branch.depth * _COLUMN, _y(branch.row)
    lines = _lines(branch.name, _NAME_CHARACTERS)
    first = y + 4 - 7 * (len(lines) - 1)
    label = "".join(f'<text x="{x + _BOX // 2}" y="{first + 14 * at}">{line}</text>' for at, line in enumerate(lines))
    box = f'<rect x="{x}" y="{y - 18}" width="{_BOX}" height="36" rx="6"/>'
    return f'<g class="node{" copy" * branch.is_copy}"><title>{_text(branch.name)}</title>{box}{label}</g>'


def _edge(parent: _Branch, child: _Branch, edge: Edge) -> str:
    left, right = _MARGIN + parent.depth * _COLUMN + _BOX, _MARGIN + child.depth * _COLUMN
    top, y = _y(parent.row), _y(child.row)
    arrow = f"M{right - 9} {y - 5}l8 5l-8 5" if edge.object == child.name else f"M{left + 27} {y - 5}l-8 5l8 5"
    lines = _lines(f"{edge.document + 1} · {edge.predicate}", _PREDICATE_CHARACTERS)
    label = "".join(f'<text x="{left + 32}" y="{y - 6 + 20 * at}">{line}</text>' for at, line in enumerate(lines))
    place = f'data-document="{edge.document}" data-start="{edge.start}"'
    path = f'<path d="M{left} {top}h14V{y}H{right}{arrow}"/>'
    return f'<g class="edge" {place} {_colour(edge.document)}><title>{_text(edge.sentence)}</title>{path}{label}</g>'


def _y(row: int) -> int:
    return 66 + row * _ROW


def _colour(document: int) -> str:
    slot = document % len(DOCUMENT_COLOURS)
    return f'color="{DOCUMENT_COLOURS[slot]}" data-colour="{slot}"'


def _lines(text: str, width: int) -> list[str]:
    return [_text(line) for line in wrap(text, width, max_lines=2, placeholder="…")]


def _text(text: str) -> str:
    return escape(xml_text(text))
