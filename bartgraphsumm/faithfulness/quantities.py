"""Numbers that no source has, or that count something else there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from bartgraphsumm.faithfulness.marks import Mark
from bartgraphsumm.faithfulness.matching import terms_of

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    "a dozen": 12,
}
# A source's word of this kind backs a number, but a summary's is too loose to be doubted.
_IMPLIED = {
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **dict.fromkeys(("both", "twice", "pair", "couple", "twins"), 2),
    **{"trio": 3, "decade": 10, "dozen": 12, "half": 50, "century": 100},
}
# Powers of ten.
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "b": 9, "bn": 9, "trillion": 12}
_SPELLED = "|".join(sorted(_VALUES, key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<!\w)(?<![0-9]\.)(?:(?P<digits>[0-9]{{1,20}}(?:,[0-9]{{3}}){{0,6}}(?:\.[0-9]{{1,9}})?)"
    rf"|(?P<word>{_SPELLED})\b(?:-(?P<unit>{_SPELLED})\b)?)(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?",
    re.IGNORECASE,
)
_IMPLYING = re.compile(rf"(?i)\b(?:{'|'.join(_IMPLIED)})\b")
_ABOUT = re.compile(r"(?i)\b(?:about|around|almost|nearly|roughly|approximately|some|over|under|than|least) [$£€]? ?$")
# How far a number after "about" may lie from the source's, as a share of it.
_ROUNDING = Decimal("0.12")
_CLAUSE_BREAK = re.compile(r"[;:()]|,? (?:and|but|while|or) |, (?=\d)")
# What a word counts in telling what a number belongs to, by its distance from it.
_NEARNESS = (3, 2, 1)
_SAME_THING = 3
_OTHER_THING = 1
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_PERCENT = re.compile(r" ?(?:%|per ?cent)")
_AGE = re.compile(r"\W{1,3}years?\W{1,3}old")
# A score, a range or a height has no company of its own.
_TWO_NUMBERS = re.compile(r"\d ?[-–:'] ?\d")
_MONEY = re.compile(r"[$£€] ?$")


@dataclass(frozen=True)
class _Number:
    """`company` has the terms around it, each with its nearness."""

    text: str
    start: int
    end: int
    plain: Decimal
    value: Decimal
    slack: Decimal
    unit: str
    company: dict[str, int]

    def equals(self, known: "_Number") -> bool:
        return min(abs(self.value - known.plain), abs(self.value - known.value)) <= self.slack

    def could_replace(self, known: "_Number") -> bool:
        return self.unit == known.unit and not self.equals(known) and known.text.lower() != "one"

    def likeness(self, other: "_Number") -> int:
        return sum(min(nearness, other.company.get(term, 0)) for term, nearness in self.company.items())


class SourceNumbers:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._by_sentence = [list(_numbers_in(sentence)) for sentence in sentences]
        self._all = [number for numbers in self._by_sentence for number in numbers]
        self._implied = {_IMPLIED.get(word.lower()) for sentence in sentences for word in _IMPLYING.findall(sentence)}

    def marks(self, sentence: str, closest: Sequence[int]) -> Iterator[Mark]:
        """`closest` are the source sentences that it draws on."""
        for number in _numbers_in(sentence):
            if number.text.lower() == "one":
                continue
            equals = [known for known in self._all if number.equals(known)]
            rivals = [known for at in closest for known in self._by_sentence[at] if number.could_replace(known)]
            rival = max(rivals, key=number.likeness, default=None)
            fits_rival = rival and number.likeness(rival) >= _SAME_THING
            instead = f"The source has {rival.text} here, not {number.text}." if rival and fits_rival else None
            if not equals and number.value not in self._implied:
                yield Mark("number", number.start, number.end, instead or f"No source has the number {number.text}.")
            elif equals and instead and _counts_something_else(sentence, number, equals):
                yield Mark("quantity", number.start, number.end, instead)


def _counts_something_else(sentence: str, number: _Number, equals: Sequence[_Number]) -> bool:
    if _TWO_NUMBERS.search(sentence, max(number.start - 4, 0), number.end + 4):
        return False
    return all(
        number.unit != known.unit or (number.unit != "age" and known.company and number.likeness(known) <= _OTHER_THING)
        for known in equals
    )


def _numbers_in(sentence: str) -> Iterator[_Number]:
    matches = list(_NUMBER.finditer(sentence))
    for at, match in enumerate(matches):
        before = sentence[matches[at - 1].end() if at else 0 : match.start()]
        after = sentence[match.end() : matches[at + 1].start() + 1 if at + 1 < len(matches) else None]
        plain, value = _values(match)
        slack = value * _ROUNDING if _ABOUT.search(before[-20:]) else Decimal(0)
        yield _Number(
            match[0], *match.span(), plain, value, slack, _unit(match[0], before, after), _company(before, after)
        )


def _unit(number: str, before: str, after: str) -> str:
    if _MONEY.search(before[-2:]):
        return "money"
    if _PERCENT.match(after):
        return "percent"
    if _AGE.match(after) or (before.endswith(", ") and after.startswith(",")):
        return "age"
    return "year" if _YEAR.fullmatch(number) else "count"


def _company(before: str, after: str) -> dict[str, int]:
    company: dict[str, int] = {}
    earlier, later = terms_of(_CLAUSE_BREAK.split(before)[-1]), terms_of(_CLAUSE_BREAK.split(after)[0])
    for terms in (earlier[::-1], later):
        for term, nearness in zip(terms, _NEARNESS, strict=False):
            company[term] = max(nearness, company.get(term, 0))
    return company


def _values(number: re.Match[str]) -> tuple[Decimal, Decimal]:
    """A number without its scale, and with it: "2 million" is 2 and 2,000,000."""
    if number["digits"]:
        plain = Decimal(number["digits"].replace(",", ""))
    else:
        plain = Decimal(sum(_VALUES.get(word.lower(), 0) for word in (number["word"], number["unit"]) if word))
    scale = number["scale"] or ""
    return plain, plain.scaleb(_SCALES.get(scale.lower(), 0))
