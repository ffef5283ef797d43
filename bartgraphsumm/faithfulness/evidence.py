"""For each sentence of a summary: the source sentences behind it, what it copies, and what to doubt."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from bartgraphsumm.faithfulness.claims import split_claims
from bartgraphsumm.faithfulness.copies import Copy, SourceTokens
from bartgraphsumm.faithfulness.marks import Hint, Mark, without_overlaps
from bartgraphsumm.faithfulness.matching import Index, Match, read_passages
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.names import SourceNames
from bartgraphsumm.faithfulness.numbering import unnumbered_spans, without_citation_marks
from bartgraphsumm.faithfulness.premises import close_window
from bartgraphsumm.faithfulness.quantities import SourceNumbers
from bartgraphsumm.faithfulness.quotations import SourceQuotations
from bartgraphsumm.faithfulness.rivals import Rivals
from bartgraphsumm.faithfulness.speakers import SourceSpeakers
from bartgraphsumm.faithfulness.supports import Support, strongest, support_features
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.errors import PipelineError
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.listeners import listeners_of, reported
from bartgraphsumm_english.quotations import quotation_at
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.words import count_words

logger = logging.getLogger(__name__)

# Some three minutes of parsing and embedding, and several times the longest screenplay.
_MOST_WORDS_READ_CLOSELY = 200_000
# What an instruction-tuned model says of its own summary claims nothing about the source.
_LEAD_IN = re.compile(
    r"(?i)^(?:sure|certainly)!$"
    r"|^(?:sure, )?(?:here(?: is|['’]s) [^:.]{0,30}\bsummar(?:y|i[sz]ed)\b[^:]{0,120}|summary|tl;dr):"
)


@dataclass(frozen=True)
class Trace:
    """A summary's sentence, held against the sources. `match` is None where either has no words.

    Attributes:
        statement: Its text without any lead-in or citation marks.
        is_verbatim: It is a source's whole sentence, letter for letter, and not one from inside a quotation.
        claims: The matches of its separate claims.
        hints: The kinds of its hints.
        features: What `support_features` gives for each source sentence.
    """

    text: str
    statement: str
    match: Match | None
    claims: list[Match]
    features: dict[str, np.ndarray]
    copies: list[Copy]
    marks: list[Mark]
    hints: frozenset[str] = frozenset()
    is_verbatim: bool = False


class Sources:
    """A cluster's documents, indexed so that any number of summaries can be traced to them.

    `judged` keeps what the entailment model made of each premise and claim, since summaries often share sentences.
    """

    def __init__(self, documents: Sequence[Document], meaning: Meaning | None) -> None:
        self.documents = tuple(documents)
        self.judged: dict[tuple[str, str], float] = {}
        self.sentences = [
            Place(number, sentence.start, sentence.end)
            for number, document in enumerate(documents)
            for sentence in document.sentences
            if has_words(sentence.text)
        ]
        is_huge = sum(count_words(document.text) for document in documents) > _MOST_WORDS_READ_CLOSELY
        if is_huge:
            logger.warning("Past %d words, a cluster is compared by its words alone", _MOST_WORDS_READ_CLOSELY)
        self._meaning = None if is_huge else meaning
        readings = [reading for each in documents for reading in standing_alone(each, names_pronouns=not is_huge)]
        self.index = Index(read_passages(readings, self._meaning))
        self._verbatim = {text for document in documents for text in _own_sentences(document)}
        self._tokens = SourceTokens([document.text for document in documents])
        self._names = SourceNames(documents)
        self._numbers = SourceNumbers(documents)
        self._quotations = SourceQuotations(documents)
        self._speakers = None if is_huge else SourceSpeakers(documents, self.sentences)

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.documents, self.index)

    def text_at(self, place: Place) -> str:
        return self.documents[place.document].text[place.start : place.end]

    def trace(self, summary: str) -> list[Trace]:
        spans = list(unnumbered_spans(summary))
        stated = Document(self._only_claims(summary, spans))
        passages = read_passages([_with_names(stated, *span).strip() for span in spans], self._meaning)
        matches = [self.index.match(each) if each.terms and self.sentences else None for each in passages]
        best_fits = np.max([np.zeros(len(self.sentences)), *(each.fit for each in matches if each)], axis=0)
        return [
            self._trace(summary[start:end], stated, start, match, best_fits)
            for (start, end), match in zip(spans, matches, strict=True)
        ]

    def supports_of(self, trace: Trace, is_entailed: bool = False) -> list[Support]:
        return strongest(trace.features, self.sentences, self.index.has_meaning, is_entailed) if trace.match else []

    def _only_claims(self, summary: str, sentences: Sequence[tuple[int, int]]) -> str:
        """Blanks take the place of lead-ins and citation marks, which keeps the offsets."""
        characters = list(summary)
        for start, end in sentences:
            sentence = summary[start:end]
            # A copy has the marks of its source.
            if sentence not in self._verbatim:
                characters[start:end] = without_citation_marks(sentence)
            if lead_in := _LEAD_IN.match(sentence):
                characters[start : start + lead_in.end()] = " " * lead_in.end()
        return "".join(characters)

    def _trace(self, sentence: str, summary: Document, start: int, match: Match | None, best_fits: np.ndarray) -> Trace:
        end = start + len(sentence)
        text = summary.text[start:end]
        statement = text.strip()
        if match is None:
            return Trace(sentence, statement, None, [], {}, [], [])
        claims = [each for each in split_claims(summary.parse, start, end) if has_words(each)]
        matches = list(map(self.index.match, read_passages(claims, self._meaning)))
        is_verbatim = statement in self._verbatim
        doubts = [] if is_verbatim else list(self._doubts(summary, start, end, match))
        return Trace(
            sentence,
            statement,
            match,
            claims=matches,
            features=support_features(self.index, match, matches, best_fits),
            copies=list(self._tokens.copies_in(text)),
            marks=without_overlaps(each for each in doubts if isinstance(each, Mark)),
            hints=frozenset(each.kind for each in doubts if isinstance(each, Hint)),
            is_verbatim=is_verbatim,
        )

    def _doubts(self, summary: Document, start: int, end: int, match: Match) -> Iterator[Mark | Hint]:
        """Those of the summary's sentence at these offsets. Of two marks that overlap, the earlier here says more."""
        text = summary.text[start:end]
        touching = [each for each in summary.quotations if each.start < end and start < each.end]
        # A chatbot may put its whole answer in quotation marks.
        speeches = [each for each in touching if summary.text[slice(*each.with_marks)] != summary.text.strip()]
        quoted = [(max(each.start, start) - start, min(each.end, end) - start) for each in speeches]
        yield from self._quotations.doubts(text, quoted)
        yield from self._names.doubts(summary, start, end)
        yield from self._numbers.doubts(text, [self.sentences[at] for at in close_window(self.index, match)])
        if self._speakers:
            yield from self._speakers.doubts(summary, start, end, match)


def standing_alone(document: Document, names_pronouns: bool) -> Iterator[str]:
    """Each sentence that has words, as a model reads it: with names for its pronouns, and who says it to whom."""
    listeners = _listeners(document) if document.kind is Kind.SCREENPLAY else {}
    for sentence in document.sentences:
        if has_words(sentence.text):
            text = _with_names(document, sentence.start, sentence.end) if names_pronouns else sentence.text
            block = sentence.block
            yield reported(block.speaker, listeners.get(block, ""), text) if block.speaker else text


def _listeners(screenplay: Document) -> dict[Block, str]:
    listeners: dict[Block, str] = {}
    for _, scene in groupby(screenplay.blocks, lambda block: block.scene):
        turns = [block for block in scene if block.speaker]
        listeners.update(zip(turns, listeners_of([turn.speaker for turn in turns]), strict=True))
    return listeners


def _with_names(document: Document, start: int, end: int) -> str:
    try:
        return document.coreference.with_names(start, end)
    except PipelineError as error:
        raise InputError(str(error)) from None


def _own_sentences(document: Document) -> Iterator[str]:
    """The sentences that do not start inside a quotation, with and without their speaker's label or item's marker."""
    for sentence in document.sentences:
        if not quotation_at(document.quotations, sentence.start - 1):
            yield sentence.text
            yield sentence.block.text[: sentence.block.label_length] + sentence.text
