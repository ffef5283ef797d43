"""A document's triples: those of its clauses, and those that appositions and titles imply."""

from collections.abc import Iterator

from graph_construction.annotations import Span, Triple
from graph_construction.english.clauses import clause_triples
from graph_construction.english.parsing import Parse, Word
from graph_construction.english.phrases import phrase, phrase_start, span
from graph_construction.lexicon import PERSON_NOUNS

_NOUNS = ("NOUN", "PROPN")


def find_triples(parse: Parse) -> tuple[Triple, ...]:
    found = (
        triple for word in parse.words for rule in (clause_triples, _apposition, _title) for triple in rule(parse, word)
    )
    return tuple(dict.fromkeys(triple for triple in found if _has_words(triple.subject) and _has_words(triple.object)))


def _has_words(argument: Span) -> bool:
    return any(character.isalnum() for character in argument.text)


def _apposition(parse: Parse, word: Word) -> Iterator[Triple]:
    """ "Ann Lee, the mayor" says that Ann Lee is the mayor."""
    head = word.head
    if word.dep != "appos" or head is None or head.index > word.index:
        return
    if head.pos not in _NOUNS or word.pos not in _NOUNS or word.entity in ("DATE", "TIME"):
        return
    if word.pos == head.pos == "PROPN" and not word.dependent("det", "prep", "poss") and word.lower not in PERSON_NOUNS:
        return
    last = word.first - 1
    while last > head.index and parse.words[last].dep == "punct":
        last -= 1
    first = span(parse, phrase_start(parse, head), max(last, head.index))
    first = min(first, phrase(parse, head, alone=True), key=lambda argument: argument.end)
    second = phrase(parse, word)
    if word.pos == "PROPN" and head.pos == "NOUN":
        first, second = second, first
    yield Triple(first, _implied("are" if head.tag in ("NNS", "NNPS") else "is", second), second)


def _title(parse: Parse, word: Word) -> Iterator[Triple]:
    """ "Police spokesman Al Gray" says that Al Gray is a police spokesman."""
    if word.entity != "PERSON" or word.dep == "compound":
        return
    first = word.index
    while first > word.first and not parse.words[first].starts_entity:
        first -= 1
    if first > word.first and parse.words[first - 1].lower in PERSON_NOUNS:
        title = span(parse, phrase_start(parse, word), first - 1)
        yield Triple(span(parse, first, word.index), _implied("is", title), title)


def _implied(verb: str, before: Span) -> Span:
    return Span(verb, before.start, before.start)
