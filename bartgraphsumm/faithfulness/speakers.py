"""Whether what a summary has someone say is what the source has that someone say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bartgraphsumm.faithfulness.marks import Hint, Mark
from bartgraphsumm.faithfulness.matching import Match
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.grammar.parsing import Word
from bartgraphsumm_english.lexicon import GENDERS, ORGANIZATION_NOUNS, PERSON_NOUNS, PRONOUNS, TITLES
from bartgraphsumm_english.names import acronyms, gender_of, name_words, names_in
from bartgraphsumm_english.quotations import quotation_at
from bartgraphsumm_english.spans import within
from bartgraphsumm_english.speakers import Speaker
from bartgraphsumm_english.terms import term_of, terms_of

# One of these may be written for another, or for a named body.
_OFFICIAL_WORDS = """
police official authority officer spokesman spokeswoman spokesperson rep representative statement release investigator
government department office agency ministry sheriff chief sgt lt capt detective deputy prosecutor source report
"""
_EXPERT_WORDS = "expert researcher scientist study analyst professor dr doctor author team paper"
_ACCUSER_WORDS = "lawsuit suit complaint plaintiff indictment affidavit filing document attorney lawyer"
_VAGUE_KINDS = [frozenset(terms_of(words)) for words in (_OFFICIAL_WORDS, _EXPERT_WORDS)]
_KINDS = [*_VAGUE_KINDS, frozenset(terms_of(_ACCUSER_WORDS))]
_ACCUSERS = frozenset(map(term_of, ("lawsuit", "suit", "complaint", "plaintiff")))
# How the words start by which a summary shows that a charge is not a plain fact.
_HEDGE = re.compile(
    r"(?i)\b(?:alleg|accus|claim|charg|suspect|report|believ|apparent|convict|guilty|arrest|indict|admit|according"
    r"|lawsuit|suits?\b|su(?:e[sd]?|ing)\b|complaint|per\b|may\b|might\b|sa(?:ys?|id)\b"
    r"|supposed|purported|possibl|prosecut)"
)
# After one of these, a reader may take the summary's next sentences for more of the charge.
_OPENS_CHARGE = re.compile(r"(?i)\b(?:alleg|accus|indict|lawsuit|complaint)")
# A charge that was proved or owned up to is a fact.
_SETTLED = re.compile(r"(?i)\b(?:convicted|(?<!not )guilty|admit|confess|sentenced|jailed)")
# The share of what is said that a source sentence must hold to count as saying it.
_SAME_STATEMENT = 0.65
_FEWEST_WORDS_SAID = 2
_DEFINITE = ("the ", "his ", "her ", "its ", "their ")
_SENTENCES_BACK = 3
_MOST_SAYING = 5


@dataclass(frozen=True)
class _Voice(Speaker):
    """A speaker, in the terms by which two are compared.

    Attributes:
        names: The terms of all that the text calls the speaker. An unresolved pronoun has none.
        statement: The terms of what is said.
    """

    names: frozenset[str]
    statement: frozenset[str]

    @property
    def is_pronoun(self) -> bool:
        return self.head.lower in PRONOUNS

    @property
    def is_person(self) -> bool:
        return self.head.entity == "PERSON" or self.head.lower in PERSON_NOUNS

    @property
    def alleges(self) -> bool:
        return self.verb.lemma == "allege" or term_of(self.head.text) in _ACCUSERS


class SourceSpeakers:
    def __init__(self, documents: Sequence[Document], sentences: Sequence[Place]) -> None:
        self._documents = documents
        self._sentences = sentences

    def doubts(self, summary: Document, start: int, end: int, match: Match) -> Iterator[Mark | Hint]:
        """For the summary's sentence at these offsets."""
        own = _voices_in(summary, start, end)
        if not own and not _HEDGE.search(summary.text, start, end):
            theirs = self._who_says(match, frozenset(match.passage.terms))
            verb = next((word for word in within(summary.parse.words, start, end) if word.head is None), None)
            if verb and self._only_alleges(verb, match) and not _OPENS_CHARGE.search(summary.text, 0, start):
                yield Mark("allegation", verb.start - start, verb.end - start, "The source only alleges this.")
            elif theirs and all(any(each.alleges for each in speakers) for speakers in theirs.values()):
                yield Hint("allegation")
        for speaker in own:
            theirs = self._who_says(match, speaker.statement)
            if theirs and not any(self._agrees(each, theirs) for each in own if each.statement & speaker.statement):
                yield Hint("speaker")

    def _only_alleges(self, verb: Word, match: Match) -> bool:
        """Whether the closest source sentence has this main verb of the summary's, and no source has it as a fact."""
        # That someone "was stabbed" is seldom in doubt, only who did it.
        if verb.dependent("auxpass") and not verb.dependent("agent"):
            return False
        held = match.same @ match.weights
        best = self._sentences[int(held.argmax())]
        words = within(self._documents[best.document].parse.words, best.start, best.end)
        is_denied = verb.dependent("neg") is not None
        is_same = any(word.lemma == verb.lemma and bool(word.dependent("neg")) == is_denied for word in words)
        uses = (word for each in self._documents for word in each.parse.words if word.lemma == verb.lemma)
        is_charge = is_same and held.max() >= _SAME_STATEMENT and all(map(_is_alleged, uses))
        return is_charge and not any(_SETTLED.search(each.text) for each in self._documents)

    def _who_says(self, match: Match, said: frozenset[str]) -> dict[int, list[_Voice]]:
        """The speakers of the source sentences that hold these terms, best first, if the best one has any."""
        weights = match.weights * [term in said for term in match.passage.terms]
        if np.count_nonzero(weights) < _FEWEST_WORDS_SAID:
            return {}
        held = match.alike @ weights / weights.sum()
        best = [int(at) for at in np.argsort(-held, kind="stable")[:_MOST_SAYING] if held[at] >= _SAME_STATEMENT]
        speakers = {number: self._speakers_of(number) for number in best}
        return speakers if best and speakers[best[0]] else {}

    def _speakers_of(self, number: int) -> list[_Voice]:
        """A quoted sentence that names no speaker has those of its quotation, or else of the sentence before that."""
        place = self._sentences[number]
        document = self._documents[place.document]
        speakers = _voices_in(document, place.start, place.end)
        quotation = quotation_at(document.quotations, (place.start + place.end) // 2)
        if speakers or quotation is None:
            return speakers
        around = self._around(number)
        touching = [each for each in around if each.start <= quotation.end and quotation.start <= each.end]
        return [speaker for each in touching for speaker in _voices_in(document, each.start, each.end)]

    def _agrees(self, own: _Voice, theirs: dict[int, list[_Voice]]) -> bool:
        pairs = [(number, speaker) for number, speakers in theirs.items() for speaker in speakers]
        return any(
            _may_be_same(own, speaker) or self._may_describe(own, speaker) or self._may_mean(speaker, number, own)
            for number, speaker in pairs
        )

    def _may_describe(self, own: _Voice, theirs: _Voice) -> bool:
        """Words such as "a trade body" may stand for any speaker, unless the source has one so described."""
        is_description = own.head.entity != "PERSON" and (own.head.pos != "PROPN" or own.head.lower in TITLES)
        is_body_for_person = own.head.lemma in ORGANIZATION_NOUNS and theirs.is_person
        is_taken = term_of(own.head.text) in self._descriptions
        return is_description and not (own.is_pronoun or is_body_for_person or is_taken or theirs.alleges)

    @cached_property
    def _descriptions(self) -> set[str]:
        return {term_of(speaker.head.text) for document in self._documents for speaker in document.speakers}

    def _may_mean(self, theirs: _Voice, number: int, own: _Voice) -> bool:
        """Coreference errs, so "she" or "the group" may mean whoever was named just before."""
        document = self._documents[self._sentences[number].document]
        earlier = within(document.parse.words, self._around(number)[0].start, theirs.start)
        named = [word for word in earlier if term_of(word.text) in own.names]
        if not theirs.is_pronoun:
            is_description = theirs.head.pos == "NOUN" and theirs.text.lower().startswith(_DEFINITE)
            return is_description and not theirs.alleges and own.head.pos == "PROPN" and bool(named)
        kind = PRONOUNS[theirs.head.lower]
        is_person = own.is_person or own.head.pos == "PROPN"
        if kind in GENDERS and (not is_person or gender_of(name_words(own.text)) not in (None, kind)):
            return False
        return not theirs.names or any(word.dep == "nsubj" for word in named)

    def _around(self, number: int) -> list[Place]:
        near = self._sentences[max(number - _SENTENCES_BACK, 0) : number + _SENTENCES_BACK + 1]
        return [place for place in near if place.document == self._sentences[number].document]


def _is_alleged(verb: Word) -> bool:
    """As in "they allege that he stole", "he is accused of stealing" and "he allegedly stole"."""
    above = verb.head.head if verb.head and verb.dep == "pcomp" and verb.head.lower == "of" else verb.head
    is_charge = above and above.lemma in ("allege", "accuse") and verb.dep in ("ccomp", "xcomp", "pcomp")
    return bool(is_charge) or any(child.lower == "allegedly" for child in verb.children)


def _voices_in(document: Document, start: int, end: int) -> list[_Voice]:
    voices = []
    for speaker in within(document.speakers, start, end):
        said = frozenset(terms_of(" ".join(word.text for word in speaker.said)))
        statement = said.difference(terms_of(f"{speaker.text} {speaker.verb.text}"))
        voices.append(_Voice(**vars(speaker), names=_names_of(document, speaker.head), statement=statement))
    return voices


def _names_of(document: Document, head: Word) -> frozenset[str]:
    """From its own phrase, and from each phrase that refers to the same: "Lee, the school's head" gives "school"."""
    heads = [word for word in (head, *head.dependents("appos")) if word.lower not in PRONOUNS]
    heads += [word for word in document.coreference.first_mentions(head) if word.lower not in PRONOUNS]
    names: set[str] = set()
    for word in heads:
        outer = word.head if word.dep == "appos" and word.head else word
        described = document.parse.slice(outer.first, outer.last)
        names.update(terms_of(described))
        names.update(acronyms(name_words(" ".join(name.text for name in names_in(described)))))
    return frozenset(names)


def _may_be_same(own: _Voice, theirs: _Voice) -> bool:
    """Whether the summary's speaker, `own`, may be the source's by what the two are called."""
    if own.is_pronoun:
        genders = {PRONOUNS[own.head.lower], PRONOUNS.get(theirs.head.lower) or gender_of(name_words(theirs.text))}
        return not genders.issuperset(GENDERS)
    if _are_two_people(own, theirs):
        return False
    if own.names & theirs.names or any(own.names & kind and theirs.names & kind for kind in _KINDS):
        return True
    is_vague = any(term_of(own.head.text) in kind for kind in _VAGUE_KINDS)
    return is_vague and not theirs.alleges


def _are_two_people(own: _Voice, theirs: _Voice) -> bool:
    """Two officers of one force share words, and are still two."""
    are_named = own.head.entity == theirs.head.entity == "PERSON"
    is_shared = theirs.names.issuperset(terms_of(own.head.text)) or own.names.issuperset(terms_of(theirs.head.text))
    return are_named and not is_shared
