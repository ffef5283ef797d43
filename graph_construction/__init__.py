"""Semantic graphs of document clusters: text -> annotations -> graph -> linear text."""

from graph_construction.annotations import AnnotatedDocument, Span, Triple
from graph_construction.budget import fair_shares, leading_parts
from graph_construction.errors import GraphError
from graph_construction.linear import MARKERS, split_linear
from graph_construction.settings import GraphSettings

__all__ = [
    "MARKERS",
    "AnnotatedDocument",
    "GraphError",
    "GraphSettings",
    "Span",
    "Triple",
    "fair_shares",
    "leading_parts",
    "split_linear",
]
