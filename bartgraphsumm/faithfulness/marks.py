"""Names, numbers and attributions in a summary that appear in no source. This needs no model."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.text.stemmer import stem
from graph_construction.first_names import FIRST_NAME_GENDERS
from graph_construction.lexicon import TITLES
from graph_construction.names import acronyms, words_of

_CAPITALIZED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-ÖØ-Þ][\w&]*(?:[-'’](?!s\b)\w+)*)"
_NAME = rf"{_CAPITALIZED}(?: (?:of |for |and )?(?:the )?{_CAPITALIZED}){{0,7}}"
_NAMES = re.compile(rf"\b{_NAME}")
_ATTRIBUTION = re.compile(
    rf"\b(?:[Aa]ccording to|[Pp]er|via|reported by|reports"
    rf"|notes|tells|told|writes (?:in|at|for)) (?:the )?(?P<after>{_NAME})"
    rf"|\b(?P<before>{_NAME}) (?:reports|reported|notes|writes)\b"
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    "a dozen": 12,
}
# Powers of ten.
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "b": 9, "bn": 9, "trillion": 12}
_SPELLED = "|".join(sorted(_VALUES, key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.])(?:(?P<digits>[0-9]{{1,20}}(?:,[0-9]{{3}}){{0,6}}(?:\.[0-9]{{1,9}})?)"
    rf"|(?P<word>{_SPELLED})\b(?:-(?P<unit>{_SPELLED})\b)?)(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?",
    re.IGNORECASE,
)
_ABOUT = re.compile(r"(?i)\b(?:about|around|almost|nearly|roughly|some|over|under|than|least) \$?$")
# How far a number after "about" may lie from the source's, as a share of it.
_ROUNDING = Decimal("0.12")


@dataclass(frozen=True)
class Mark:
    """Characters `start` to `end` of a sentence, which no source backs. `kind` is name, number or attribution."""

    kind: str
    start: int
    end: int


class SourceFacts:
    """The words and numbers of a cluster's documents."""

    def __init__(self, documents: Sequence[str]) -> None:
        self._words: set[str] = set()
        self._numbers: set[Decimal] = set()
        plain_texts = []
        for document in documents:
            words = _plain_words(document)
            plain_texts.append(" ".join(words))
            self._words.update(map(_root, words))
            self._words.update(_acronyms_in(document))
            for number in _NUMBER.finditer(document):
                self._numbers.update(_values(number))
        self._plain_text = f" {' '.join(plain_texts)} "

    def marks(self, sentence: str) -> list[Mark]:
        """The sentence's marks in order. Where two overlap, an attribution beats a name, and a name a number."""
        found: list[Mark] = []
        for mark in (*self._attributions(sentence), *self._names(sentence), *self._unknown_numbers(sentence)):
            if not any(mark.start < other.end and other.start < mark.end for other in found):
                found.append(mark)
        return sorted(found, key=lambda mark: mark.start)

    def _attributions(self, sentence: str) -> Iterator[Mark]:
        for match in _ATTRIBUTION.finditer(sentence):
            side = "after" if match["after"] else "before"
            if self._is_unknown_source(match[side], opens_sentence=match.start(side) == 0):
                yield Mark("attribution", *match.span(side))

    def _is_unknown_source(self, name: str, opens_sentence: bool) -> bool:
        words = [word for word in _plain_words(name) if word not in TITLES]
        phrase = " ".join(words[1:] if words[:1] == ["the"] else words)
        if not phrase or f" {phrase} " in self._plain_text or self._has_acronym(name):
            return False
        # "New York" and "times" may both be there without the New York Times.
        return len(words) > 2 or self._has_unknown_word(name, opens_sentence)

    def _names(self, sentence: str) -> Iterator[Mark]:
        for match in _NAMES.finditer(sentence):
            before = sentence[: match.start()]
            opens_sentence = not before.rstrip(" \"“'‘(").strip() or before.endswith(('"', "“"))
            if self._has_unknown_word(match[0], opens_sentence) and not self._has_acronym(match[0]):
                yield Mark("name", *match.span())

    def _has_unknown_word(self, name: str, opens_sentence: bool) -> bool:
        words = _plain_words(name)
        # Any word opens a sentence with a capital, so there only one that is no common word counts.
        if opens_sentence and words and _is_ordinary(words[0]):
            words = words[1:]
        return any(len(word) > 2 and word not in TITLES and _root(word) not in self._words for word in words)

    def _has_acronym(self, name: str) -> bool:
        return any(len(short) > 2 or short in ("us", "uk", "un") for short in acronyms(words_of(name)) & self._words)

    def _unknown_numbers(self, sentence: str) -> Iterator[Mark]:
        for match in _NUMBER.finditer(sentence):
            _, value = _values(match)
            slack = value * _ROUNDING if _ABOUT.search(sentence[: match.start()]) else 0
            if match[0].lower() != "one" and not any(abs(value - known) <= slack for known in self._numbers):
                yield Mark("number", *match.span())


def _acronyms_in(document: str) -> Iterator[str]:
    """The acronyms of each name, and of each of its endings: "the US Justice Department" gives "jd" too."""
    for match in _NAMES.finditer(document):
        name = words_of(match[0])
        for start in range(len(name)):
            yield from acronyms(name[start:])


def _values(number: re.Match[str]) -> tuple[Decimal, Decimal]:
    """A number without its scale, and with it: "2 million" is 2 and 2,000,000."""
    if number["digits"]:
        plain = Decimal(number["digits"].replace(",", ""))
    else:
        plain = Decimal(sum(_VALUES.get(word.lower(), 0) for word in (number["word"], number["unit"]) if word))
    scale = number["scale"] or ""
    return plain, plain.scaleb(_SCALES.get(scale.lower(), 0))


def _plain_words(text: str) -> list[str]:
    """The words in lower case and without accents, split at hyphens and apostrophes."""
    unaccented = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return [part for word in words_of(unaccented) for part in re.split("[-']", word)]


def _is_ordinary(word: str) -> bool:
    """Whether a word is common, and no name. BART's vocabulary has one token for each such word in lower case."""
    if word in FIRST_NAME_GENDERS:
        return False
    return len(_vocabulary().encode(" " + word)) == 1 or word.endswith(("ing", "ed", "ly"))


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary.load()


def _root(word: str) -> str:
    """What a word shares with its other forms, so that "Italian" finds "Italy"."""
    return stem(re.sub(r"(?<=\w{4})(?:ians?|ans?|ese|ish|i?a|y)$", "", word))
