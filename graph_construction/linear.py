"""The graph as one line of text: `<sub> s <obj> o <pred> p <cat> p2 <obj> o2 <pred> p3`."""

import re
from collections.abc import Iterable

from graph_construction.errors import GraphError

SUBJECT = "<sub>"
OBJECT = "<obj>"
PREDICATE = "<pred>"
NEXT_PREDICATE = "<cat>"
MARKERS = (SUBJECT, OBJECT, PREDICATE, NEXT_PREDICATE)

_MARKER = re.compile(f"({'|'.join(MARKERS)})")
# A phrase's own "<sub>" is written "<\sub>", its "<\sub>" is written "<\\sub>", and so on.
_NEEDS_ESCAPE = re.compile(r"<(?=\\*(?:sub|obj|pred|cat)>)")
_ESCAPED = re.compile(r"<\\(?=\\*(?:sub|obj|pred|cat)>)")


def join_linear(parts: Iterable[tuple[str, str]]) -> str:
    """Write (marker, phrase) pairs as one line."""
    return " ".join(marker + " " + _NEEDS_ESCAPE.sub(r"<\\", " ".join(phrase.split())) for marker, phrase in parts)


def split_linear(line: str) -> list[tuple[str, str]]:
    """Read a linearized graph back as (marker, phrase) pairs. A blank line is an empty graph."""
    line = line.strip()
    if line and not line.startswith(SUBJECT):
        raise GraphError(f"A linearized graph starts with {SUBJECT}, but this one starts with {line[:30]!r}")
    pieces = _MARKER.split(line)
    return [
        (marker, _ESCAPED.sub("<", phrase.strip())) for marker, phrase in zip(pieces[1::2], pieces[2::2], strict=True)
    ]


def parse_linear(line: str) -> list[tuple[str, str, str]]:
    """Read the facts back from a linearized graph.

    Args:
        line: What `Graph.linearize` wrote, or a line of a `.graph` file. A blank line is an empty graph.

    Returns:
        The (subject, predicate, object) of each fact, in the line's order.

    Raises:
        GraphError: The line has text, but does not start with `<sub>`.
    """
    subject = object_ = ""
    facts = []
    for marker, phrase in split_linear(line):
        if marker == SUBJECT:
            subject = phrase
        elif marker == OBJECT:
            object_ = phrase
        else:
            facts.append((subject, phrase, object_))
    return facts
