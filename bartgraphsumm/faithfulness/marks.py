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
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)} | {"a dozen": 12}
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "b": 9, "bn": 9, "trillion": 12}
_SPELLED = "|".join(sorted(_VALUES, key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.])(?:(?P<digits>[0-9]{{1,20}}(?:,[0-9]{{3}}){{0,6}}(?:\.[0-9]{{1,9}})?)"
    rf"|(?P<word>{_SPELLED})\b(?:-(?P<unit>{_SPELLED})\b)?)(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?",
    re.IGNORECASE,
)
_ABOUT = re.compile(r"(?i)\b(?:about|around|almost|nearly|roughly|some|over|under|than|least) \$?$")
_ROUNDING = Decimal("0.12")


@dataclass(frozen=True)
class Mark:
    """`kind` is name, number or attribution. Offsets are into the sentence."""

    kind: str
    start: int
    end: int


class SourceFacts:
    def __init__(self, documents: Sequence[str]) -> None:
        self._words = {_key(word) for document in documents for word in _parts(document)}
        names = [words_of(match[0]) for document in documents for match in _NAMES.finditer(document)]
        self._words |= {short for name in names for start in range(len(name)) for short in acronyms(name[start:])}
        self._phrases = " ".join(" ".join(_parts(document)) for document in documents)
        self._numbers = {
            value for document in documents for match in _NUMBER.finditer(document) for value in _values(match)
        }

    def marks(self, sentence: str) -> list[Mark]:
        found: list[Mark] = []
        for mark in (*self._attributions(sentence), *self._names(sentence), *self._unknown_numbers(sentence)):
            if not any(mark.start < other.end and other.start < mark.end for other in found):
                found.append(mark)
        return sorted(found, key=lambda mark: mark.start)

    def _attributions(self, sentence: str) -> Iterator[Mark]:
        for match in _ATTRIBUTION.finditer(sentence):
            side = "after" if match["after"] else "before"
            words = [word for word in _parts(match[side]) if word not in TITLES]
            name = " ".join(words[words[:1] == ["the"] :])
            # "New York" and "times" may both be there without the New York Times.
            is_named = f" {name} " in f" {self._phrases} " or self._has_acronym(match[side])
            if name and not is_named and (len(words) > 2 or self._lacks(match[side], match.start(side))):
                yield Mark("attribution", *match.span(side))

    def _names(self, sentence: str) -> Iterator[Mark]:
        for match in _NAMES.finditer(sentence):
            opens = not sentence[: match.start()].rstrip(" \"“'‘(").strip() or sentence[match.start() - 1] in '"“'
            if self._lacks(match[0], 0 if opens else match.start()) and not self._has_acronym(match[0]):
                yield Mark("name", *match.span())

    def _lacks(self, name: str, start: int) -> bool:
        words = _parts(name)
        # Any word opens a sentence with a capital, so there only one that is no common word counts.
        if not start and words and _is_ordinary(words[0]):
            words = words[1:]
        return any(len(word) > 2 and word not in TITLES and _key(word) not in self._words for word in words)

    def _has_acronym(self, name: str) -> bool:
        return any(len(short) > 2 or short in ("us", "uk", "un") for short in acronyms(words_of(name)) & self._words)

    def _unknown_numbers(self, sentence: str) -> Iterator[Mark]:
        for match in _NUMBER.finditer(sentence):
            value = _values(match)[-1]
            slack = value * _ROUNDING if _ABOUT.search(sentence[: match.start()]) else 0
            if match[0].lower() != "one" and not any(abs(value - known) <= slack for known in self._numbers):
                yield Mark("number", *match.span())


def _values(match: re.Match[str]) -> list[Decimal]:
    spelled = sum(_VALUES.get(word.lower(), 0) for word in (match["word"], match["unit"]) if word)
    plain = Decimal(match["digits"].replace(",", "") if match["digits"] else spelled)
    return [plain, plain.scaleb(_SCALES.get((match["scale"] or "").lower(), 0))]


def _parts(text: str) -> list[str]:
    unaccented = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return [part for word in words_of(unaccented) for part in re.split("[-']", word)]


def _is_ordinary(word: str) -> bool:
    """BART's vocabulary serves as the dictionary: it has a token for each usual word in lower case."""
    return word not in FIRST_NAME_GENDERS and (
        len(_vocabulary().encode(" " + word)) == 1 or word.endswith(("ing", "ed", "ly"))
    )


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary.load()


def _key(word: str) -> str:
    """ "Italian" finds "Italy"."""
    return stem(re.sub(r"(?<=\w{4})(?:ians?|ans?|ese|ish|i?a|y)$", "", word))
