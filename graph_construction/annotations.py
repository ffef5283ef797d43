"""What a backend finds in one document, and its JSON form."""

from dataclasses import asdict, dataclass
from typing import Any

from graph_construction.errors import GraphError

Chain = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Span:
    """Words and their character offsets in the document, end exclusive.

    A subject's or object's text is exactly that slice. A predicate may skip words inside its offsets ("did not
    ... leave"), and one that the grammar only implies (the "is" of an apposition) has no width.
    """

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Triple:
    subject: Span
    predicate: Span
    object: Span

    @property
    def start(self) -> int:
        return min(self.subject.start, self.predicate.start, self.object.start)

    @property
    def end(self) -> int:
        return max(self.subject.end, self.predicate.end, self.object.end)


@dataclass(frozen=True)
class AnnotatedDocument:
    """A document with its triples, and a chain of offsets for each thing that it mentions more than once."""

    text: str
    triples: tuple[Triple, ...]
    chains: tuple[Chain, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "triples": [asdict(triple) for triple in self.triples],
            "chains": [[list(mention) for mention in chain] for chain in self.chains],
        }

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> "AnnotatedDocument":
        text = _field(document, "text", str, "the document")
        triples = _field(document, "triples", list, "the document")
        chains = _field(document, "chains", list, "the document")
        return cls(
            text,
            tuple(_triple(triple, len(text), f"triple {number}") for number, triple in enumerate(triples, 1)),
            tuple(_chain(chain, len(text), f"chain {number}") for number, chain in enumerate(chains, 1)),
        )


_JSON_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def _field(record: object, key: str, kind: type, where: str) -> Any:
    if not isinstance(record, dict):
        raise GraphError(f"Malformed annotations: {where} must be an object")
    if type(record.get(key)) is not kind:
        raise GraphError(f'Malformed annotations: {where} needs "{key}", {_JSON_NAMES[kind]}')
    return record[key]


def _offsets(start: int, end: int, length: int, where: str) -> tuple[int, int]:
    if not 0 <= start <= end <= length:
        raise GraphError(f"Malformed annotations: {where} runs from {start} to {end} in a text of {length} characters")
    return start, end


def _span(span: dict[str, Any], length: int, where: str) -> Span:
    start, end = _field(span, "start", int, where), _field(span, "end", int, where)
    return Span(_field(span, "text", str, where), *_offsets(start, end, length, where))


def _triple(triple: object, length: int, where: str) -> Triple:
    roles = ("subject", "predicate", "object")
    return Triple(*(_span(_field(triple, role, dict, where), length, f"the {role} of {where}") for role in roles))


def _chain(chain: object, length: int, where: str) -> Chain:
    if not isinstance(chain, list) or not all(
        isinstance(mention, list) and [type(offset) for offset in mention] == [int, int] for mention in chain
    ):
        raise GraphError(f"Malformed annotations: {where} must be a list of [start, end] pairs")
    return tuple(_offsets(start, end, length, f"a mention in {where}") for start, end in chain)
