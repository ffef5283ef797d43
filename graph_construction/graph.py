"""A cluster's graph, and the order in which it is written out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graph_construction.linear import NEXT_PREDICATE, OBJECT, PREDICATE, SUBJECT, join_linear

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Edge:
    """One statement of a fact: `start` and `end` are offsets into the text of the cluster's `document`, from 0."""

    subject: str
    predicate: str
    object: str
    document: int
    start: int
    end: int
    sentence: str


@dataclass(frozen=True)
class Graph:
    """A fact that several sentences state has an edge for each, and is written once.

    `ordered_facts`, if given, takes the place of the paper's order.
    """

    edges: tuple[Edge, ...]
    ordered_facts: tuple[Edge, ...] | None = None

    @property
    def nodes(self) -> list[str]:
        return list(dict.fromkeys(node for edge in self.edges for node in (edge.subject, edge.object)))

    def to_networkx(self) -> "networkx.DiGraph":
        """Each link has `edges`, the list of those from its subject to its object."""
        import networkx

        network = networkx.DiGraph()
        for edge in self.edges:
            if not network.has_edge(edge.subject, edge.object):
                network.add_edge(edge.subject, edge.object, edges=[])
            network[edge.subject][edge.object]["edges"].append(edge)
        return network

    def components(self) -> list[set[str]]:
        """Largest first."""
        import networkx

        return sorted(networkx.weakly_connected_components(self.to_networkx()), key=len, reverse=True)

    def facts(self) -> list[Edge]:
        """The first edge of each fact, in the order of the linear form."""
        if self.ordered_facts is not None:
            return list(self.ordered_facts)
        network = self.to_networkx()
        first_seen = {node: rank for rank, node in enumerate(network)}
        facts: dict[tuple[str, str, str], Edge] = {}
        for component in self.components():
            for subject in _breadth_first(network, component, first_seen):
                for link in network[subject].values():
                    for edge in link["edges"]:
                        facts.setdefault((subject, edge.object, edge.predicate.casefold()), edge)
        return list(facts.values())

    def linearize(self) -> str:
        """Components from the largest, each breadth first from its most central node."""
        return join_linear(linear_parts(self.facts()))


def linear_parts(facts: list[Edge]) -> Iterator[tuple[str, str]]:
    previous = None
    for edge in facts:
        same_subject = previous is not None and previous.subject == edge.subject
        if not same_subject:
            yield SUBJECT, edge.subject
        if same_subject and previous is not None and previous.object == edge.object:
            yield NEXT_PREDICATE, edge.predicate
        else:
            yield OBJECT, edge.object
            yield PREDICATE, edge.predicate
        previous = edge


def _breadth_first(network: "networkx.DiGraph", component: set[str], first_seen: dict[str, int]) -> list[str]:
    """The walk ignores direction, so that it reaches every node; each node then writes the edges that leave it."""
    import networkx

    def centrality(node: str) -> tuple[int, int]:
        return -network.degree(node), first_seen[node]

    walk = networkx.generic_bfs_edges(
        network,
        root := min(component, key=centrality),
        neighbors=lambda node: iter(sorted(networkx.all_neighbors(network, node), key=centrality)),
    )
    return [root, *(node for _, node in walk)]
