"""A graph that comes with a cluster, as a line or as a list of triples."""

from bartgraphsumm.runtime.errors import InputError
from graph_construction import Graph, GraphError
from graph_construction.linear import require_whole_facts


def own_graph(value: object, where: str) -> str | None:
    """The linearized graph in a line of SPLIT.graph or a record's "graph". None if the record has none."""
    try:
        if isinstance(value, list):
            return Graph.from_triples(value).linearize()
        if isinstance(value, str):
            require_whole_facts(value)
        elif value is not None:
            raise GraphError('"graph" must be a linearized graph, or a list of [subject, predicate, object]')
    except GraphError as error:
        raise InputError(f"{where}: {error}") from None
    return value
