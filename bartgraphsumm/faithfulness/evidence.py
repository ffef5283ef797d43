"""For each sentence of a summary: the source sentences behind it, what it copies, and what to doubt."""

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
    """Characters `start` to `end` of a summary's sentence, which stand word for word at `source`."""

    start: int
    end: int
    source: Place


@dataclass(frozen=True)
class Claim:
    """A summary's sentence with its evidence. `verdict` is supported, unsupported or contradicted once checked."""

    text: str
    supports: list[Place]
    copies: list[Copy]
    marks: list[Mark]
    verdict: str | None = None


class Sources:
    """A cluster's documents, indexed so that any number of summaries can be traced to them."""

    def __init__(self, documents: Sequence[str]) -> None:
        self.documents = documents
        self.sentences: list[Place] = []
        self._facts = SourceFacts(documents)
        self._tokens: list[str] = []
        self._token_places: list[tuple[int, int, int]] = []
        for number, text in enumerate(documents):
            self.sentences += [Place(number, start, end) for start, end in sentence_spans(text)]
            self._tokens += tokens_of(text)
            self._token_places += [(number, start, end) for start, end in _token_spans(text)]
            # An empty token between documents keeps a copied run from spanning two.
            self._tokens.append("")
            self._token_places.append((number, 0, 0))

    def text_at(self, place: Place) -> str:
        return self.documents[place.document][place.start : place.end]

    def claims(self, summary: str) -> list[Claim]:
        """The evidence for each sentence of a summary. This needs no model."""
        sentences = split_sentences(summary)
        if not sentences:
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
        """The claims with verdicts. Only a claim that its closest sentence fails is read against wider context."""
        verdicts = ["unsupported"] * len(claims)
        for premise_of in (self._closest_sentence, self._context):
            waiting = [index for index, claim in enumerate(claims) if claim.supports and verdicts[index] != "supported"]
            judged = model.judge([(premise_of(claims[index]), claims[index].text) for index in waiting])
            for index, (entailed, contradicted) in zip(waiting, judged, strict=True):
                verdicts[index] = _verdict(entailed, contradicted)
        return [replace(claim, verdict=verdict) for claim, verdict in zip(claims, verdicts, strict=True)]

    def _closest_sentence(self, claim: Claim) -> str:
        return self.text_at(claim.supports[0])

    def _context(self, claim: Claim) -> str:
        """The supports, and the sentence before the first, which often says who "she" is."""
        wanted = {self.sentences.index(place) for place in claim.supports}
        before = max(self.sentences.index(claim.supports[0]) - 1, 0)
        return " ".join(self.text_at(self.sentences[at]) for at in sorted(wanted | {before}))

    def _supports(self, weights: np.ndarray, sources: np.ndarray) -> Iterator[Place]:
        """Again and again, the sentence that holds most of the claim's words that are not yet explained.

        Args:
            weights: [words], the TF-IDF weight of each of the claim's words.
            sources: [sentences, words], their weights in each source sentence.
        """
        if len(sources) == 0:
            return
        unexplained = weights**2
        holds = sources > 0
        cosines = sources @ weights
        for _ in range(_MOST_SUPPORTS):
            gains = holds @ unexplained
            best = int((gains * (1 + cosines)).argmax())
            if gains[best] < _LEAST_SUPPORT:
                return
            yield self.sentences[best]
            unexplained[holds[best]] = 0

    def _copies(self, sentence: str) -> Iterator[Copy]:
        tokens, spans = tokens_of(sentence), _token_spans(sentence)
        for at, origin, length in fragments(tokens, self._tokens):
            if sum(token.isalnum() for token in tokens[at : at + length]) >= _SHORTEST_COPY:
                document, start, _ = self._token_places[origin]
                _, _, end = self._token_places[origin + length - 1]
                yield Copy(spans[at][0], spans[at + length - 1][1], Place(document, start, end))


def _verdict(entailed: float, contradicted: float) -> str:
    if entailed > _LIKELY:
        return "supported"
    if contradicted > _LIKELY:
        return "contradicted"
    return "unsupported"


def _token_spans(text: str) -> list[tuple[int, int]]:
    return [token.span() for token in TOKEN.finditer(text)]
