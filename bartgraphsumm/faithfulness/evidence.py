"""For each sentence of a summary: the source sentences behind it, what it copies, and what to doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from bartgraphsumm.faithfulness.marks import Mark, SourceFacts
from bartgraphsumm.text.overlap import TOKEN, fragments, tokens_of
from bartgraphsumm.text.places import Place
from bartgraphsumm.text.similarity import term_vectors
from graph_construction.sentences import sentence_spans, split_sentences

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.entailment import Entailment

_MOST_SUPPORTS = 3
# The share of a sentence's TF-IDF weight that a further source sentence has to explain.
_LEAST_SUPPORT = 0.1
_SHORTEST_COPY = 3
_LIKELY = 0.5


@dataclass(frozen=True)
class Copy:
    start: int
    end: int
    source: Place


@dataclass(frozen=True)
class Claim:
    """`verdict` is supported, unsupported or contradicted once an NLI model has checked the sentence."""

    text: str
    supports: list[Place]
    copies: list[Copy]
    marks: list[Mark]
    verdict: str | None = None


class Sources:
    def __init__(self, documents: Sequence[str]) -> None:
        self.documents = documents
        self.sentences = [
            Place(number, *span) for number, text in enumerate(documents) for span in sentence_spans(text)
        ]
        self._facts = SourceFacts(documents)
        # An empty token between documents keeps a copied run from spanning two.
        self._tokens = [token for text in documents for token in (*tokens_of(text), "")]
        self._token_places = [
            (number, *span) for number, text in enumerate(documents) for span in (*_token_spans(text), (0, 0))
        ]

    def text_at(self, place: Place) -> str:
        return self.documents[place.document][place.start : place.end]

    def claims(self, summary: str) -> list[Claim]:
        if not (sentences := split_sentences(summary)):
            return []
        vectors = term_vectors([*sentences, *map(self.text_at, self.sentences)])
        sources = vectors[len(sentences) :].tocsc()
        claims = []
        for number, text in enumerate(sentences):
            own = vectors[number]
            supports = list(self._supports(own.data, sources[:, own.indices].toarray()))
            claims.append(Claim(text, supports, list(self._copies(text)), self._facts.marks(text)))
        return claims

    def checked(self, claims: Sequence[Claim], model: "Entailment") -> list[Claim]:
        """The closest sentence is tried first, and only a claim that it fails is read against wider context."""
        verdicts = ["unsupported"] * len(claims)
        for premise in (lambda claim: self.text_at(claim.supports[0]), self._context):
            waiting = [at for at, claim in enumerate(claims) if claim.supports and verdicts[at] != "supported"]
            judged = model.judge([(premise(claims[at]), claims[at].text) for at in waiting])
            for at, (entailed, contradicted) in zip(waiting, judged, strict=True):
                verdicts[at] = (
                    "supported" if entailed > _LIKELY else "contradicted" if contradicted > _LIKELY else "unsupported"
                )
        return [replace(claim, verdict=verdict) for claim, verdict in zip(claims, verdicts, strict=True)]

    def _context(self, claim: Claim) -> str:
        """The supports, and the sentence before the first, which often says who "she" is."""
        wanted = {self.sentences.index(place) for place in claim.supports}
        before = max(self.sentences.index(claim.supports[0]) - 1, 0)
        return " ".join(self.text_at(self.sentences[at]) for at in sorted(wanted | {before}))

    def _supports(self, weights: np.ndarray, sources: np.ndarray) -> Iterator[Place]:
        """Greedily, the sentence that holds most of the claim's words that are not yet explained."""
        unexplained, holds, cosines = weights**2, sources > 0, sources @ weights
        for _ in range(_MOST_SUPPORTS if len(sources) else 0):
            gains = holds @ unexplained
            best = int((gains * (1 + cosines)).argmax())
            if gains[best] < _LEAST_SUPPORT:
                return
            yield self.sentences[best]
            unexplained = unexplained * ~holds[best]

    def _copies(self, sentence: str) -> Iterator[Copy]:
        tokens, spans = tokens_of(sentence), _token_spans(sentence)
        for at, origin, length in fragments(tokens, self._tokens):
            if sum(token.isalnum() for token in tokens[at : at + length]) >= _SHORTEST_COPY:
                (document, start, _), (*_, end) = self._token_places[origin], self._token_places[origin + length - 1]
                yield Copy(spans[at][0], spans[at + length - 1][1], Place(document, start, end))


def _token_spans(text: str) -> list[tuple[int, int]]:
    return list(map(re.Match.span, TOKEN.finditer(text)))
