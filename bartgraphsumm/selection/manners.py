"""How each of a cluster's documents is written, which decides the rules by which its sentences are chosen."""

import re
from collections.abc import Mapping
from enum import Enum, auto

from bartgraphsumm_english.datelines import has_agency
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import LONG_WORDS, Kind
from bartgraphsumm_english.lexicon import REPORTING_FORMS, VOICE_PRONOUNS, any_of
from bartgraphsumm_english.mail.notes import SALUTATION
from bartgraphsumm_english.quotations import narration_of
from bartgraphsumm_english.words import count_words

# Several documents are no news if those of this length are so much of their cluster.
_LONG_WORDS_AMONG_OTHERS = 4000
_LONG_SHARE = 0.8
# Beside news, a short text or a letter is news too unless this share of its sentences are in its writer's own voice.
_LEAST_VOICED_SHARE = 0.2
_FEWEST_CITATIONS = 2
_LONGEST_NOTE = 300
_BLOCKS_OF_LETTERHEAD = 12
_FEWEST_UNPUNCTUATED_WORDS = 45
# Even automatic captions have a full stop now and then.
_WORDS_TO_A_STRAY_STOP = 150

# In news, "mine" is mostly a pit, and "US" a country. "I-95" and "I. M. Pei" are nobody's voice either.
_VOICE_WORDS = {form for word in VOICE_PRONOUNS - {"mine"} for form in (word, word.capitalize())} - {"i", "Us"}
_OWN_VOICE = re.compile(rf"{any_of(_VOICE_WORDS)}(?![.-]\w|\. [A-Z])")
# As in "under Elizabeth I", but not "on Monday I".
_NAME_WITH_NUMERAL = re.compile(r"(?<=\w )[A-Z][a-z]+(?<!day) I\b(?!['’])")
_STOP = re.compile(r"[.!?][\"'”’)]*(?!\S)")
_CITES = re.compile(any_of(REPORTING_FORMS))


class Manner(Enum):
    """How a document is written.

    Attributes:
        NEWS: It reports what others say. An "I" or "you" outside quotation marks is no part of its story.
        NOTE: A letter, a mail, or a memo or notice of a few paragraphs. Its point is what it asks or decides.
        PLAIN: Minutes, a blog post, a review or any other text that is neither news nor long.
        LONG: A report, a long meeting, a screenplay or the like.
        SPOKEN: A short conversation.
        UNPUNCTUATED: Speech that was written down without full stops.
    """

    NEWS = auto()
    NOTE = auto()
    PLAIN = auto()
    LONG = auto()
    SPOKEN = auto()
    UNPUNCTUATED = auto()


def is_long(documents: Mapping[int, Document]) -> bool:
    """Whether a cluster is a report, a transcript or the like, which has to be covered to its end."""
    lengths = [count_words(document.text) for document in documents.values()]
    fewest = LONG_WORDS if len(lengths) == 1 else _LONG_WORDS_AMONG_OTHERS
    return sum(length for length in lengths if length >= fewest) > _LONG_SHARE * sum(lengths)


def manners_of(documents: Mapping[int, Document]) -> dict[int, Manner]:
    """The manner of each document, by its place in the cluster. A text is news only if there are signs of that."""
    usual = Manner.LONG if is_long(documents) else Manner.PLAIN
    manners = {number: _by_its_form(document, usual) for number, document in documents.items()}
    written = {number: documents[number] for number, manner in manners.items() if manner is Manner.PLAIN}
    voiced = {number: sum(is_in_own_voice(each.text) for each in own.sentences) for number, own in written.items()}
    news = {number for number, document in written.items() if has_signs_of_news(document)}
    has_article = any(count_words(document.text) > _LONGEST_NOTE for document in written.values())
    for number, document in written.items():
        is_short, is_letter = count_words(document.text) <= _LONGEST_NOTE, has_greeting(document)
        if is_short:
            # Beside news, or with a "we" beside an article, a short text is mostly a tweet or a site's own word.
            is_note = is_letter or not (news or (has_article and voiced[number]))
        else:
            # The requests of a long letter would crowd out the news beside it.
            is_note = is_letter and news <= {number}
        # Among news, the "I" of a column or a speech would be nobody's.
        keeps_voice = (is_short or is_letter) and voiced[number] >= _LEAST_VOICED_SHARE * len(document.sentences)
        if is_note:
            manners[number] = Manner.NOTE
        elif number in news or (news and not keeps_voice):
            manners[number] = Manner.NEWS
    return manners


def is_in_own_voice(sentence: str) -> bool:
    """Whether it has an "I", a "we" or a "you" outside quotation marks."""
    return bool(_OWN_VOICE.search(sentence) and _OWN_VOICE.search(_NAME_WITH_NUMERAL.sub("", narration_of(sentence))))


def has_greeting(document: Document) -> bool:
    return any(SALUTATION.fullmatch(block.text) for block in document.blocks[:_BLOCKS_OF_LETTERHEAD])


def has_signs_of_news(document: Document) -> bool:
    """A dateline, or more quoting than speaking for itself. Minutes tell what was said, but seldom word for word."""
    if has_agency(document.text):
        return True
    voiced = sum(is_in_own_voice(each.text) for each in document.sentences)
    narrations = (narration_of(each.text) for each in document.sentences if _CITES.search(each.text))
    return sum('"' in each and bool(_CITES.search(each)) for each in narrations) >= max(_FEWEST_CITATIONS, voiced + 1)


def _by_its_form(document: Document, usual: Manner) -> Manner:
    if document.kind is Kind.SCREENPLAY:
        return Manner.LONG
    if is_unpunctuated(document):
        return Manner.UNPUNCTUATED
    return Manner.SPOKEN if document.kind is Kind.CONVERSATION and usual is Manner.PLAIN else usual


def is_unpunctuated(document: Document) -> bool:
    """Headlines, lists and a chat's messages have no full stops either, but each of them ends with its line."""
    words = count_words(document.text)
    if words < _FEWEST_UNPUNCTUATED_WORDS or len(_STOP.findall(document.text)) > words / _WORDS_TO_A_STRAY_STOP + 1:
        return False
    lengths = (count_words(block.words) for block in document.blocks)
    in_long_blocks = sum(length for length in lengths if length >= _FEWEST_UNPUNCTUATED_WORDS)
    is_uncased = document.text.islower() and not any(block.label_length for block in document.blocks)
    return in_long_blocks > words / 2 or is_uncased
