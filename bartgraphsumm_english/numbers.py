"""The numbers in a text, in digits or in words, with their values and what kind of thing they measure."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from bartgraphsumm_english.lexicon import CARDINALS, ORDINALS, SCALES, any_of

Unit = Literal["money", "percent", "age", "year", "time", "count"]

# Not text2num: in news, about one in ten of its finds is none, such as 100 for "hundreds" and 0 for "o'clock".
# It also misses "dozen" and "trillion".
_ONES = any_of(word for word, value in CARDINALS.items() if 0 < value < 10)
_TENS = any_of(word for word, value in CARDINALS.items() if value >= 20)
_BELOW_HUNDRED = rf"(?:{_TENS}[- ]{_ONES}(?!-)|{_TENS}-{_ONES}|{any_of(CARDINALS)})"
# "A twenty-second clip" lasts twenty seconds.
_ORDINAL = rf"{_TENS}-(?!second (?!of\b)[a-z]){any_of(ORDINALS)}"
_SPELLED = rf"{_ORDINAL}|(?:{_BELOW_HUNDRED}|\ba) hundred (?:and )?{_BELOW_HUNDRED}(?! hundred)|{_BELOW_HUNDRED}"
_DIGITS = r"(?<!\w)(?<![0-9]\.)[0-9]{1,20}(?:,[0-9]{3}){0,6}(?:\.[0-9]{1,9})?"
_CLOCK = r"(?<![\w:])(?<![0-9]\.)(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?!:?[0-9])"
_FACTORS = SCALES | {"k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9}
_NUMBER = re.compile(
    rf"(?:(?P<digits>{_CLOCK}|{_DIGITS})|(?P<words>{_SPELLED}|\b(?:half )?a(?= {any_of(SCALES)})))"
    rf"(?P<scales>(?: ?(?:{'|'.join(_FACTORS)})\b){{0,2}})",
    re.IGNORECASE | re.ASCII,
)
_ABOUT = re.compile(r"(?i)\b(?:about|around|almost|nearly|roughly|approximately|some|over|under|than|least) [$£€]? ?$")
_CURRENCY = re.compile(r"[$£€] ?$")
_PERCENT = re.compile(r" ?(?:%|per ?cent)")
# The hyphen in "won 2 -1" is no sign.
_SIGNS = re.compile(r"(?i)(?P<minus>(?<![^\s(])(?<!\d )[-−–]|\b(?:minus|negative)[ -])?(?P<currency>[$£€¥]?)$")
_SHORT_UNIT = re.compile(r"(?i) ?(?:[ap]\.?m|[kcm]?[gm]|ml|lbs?|mph|[kmgt][bw])\b")
_YEARS_OLD = re.compile(r"\W{1,3}years?\W{1,3}old")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_CONTEXT_CHARACTERS = 20


@dataclass(frozen=True)
class Number:
    """A number, from `start` to `end` of a text.

    Attributes:
        value: 2,400,000 for "2.4 million", and 15.30 for "3:30 p.m." or "15:30". The sign is in `symbols`.
        unscaled: 2.4 and 3.30 for the same, since "2.4 to 3 million" names the scale only once.
        is_approximate: It follows "about", "more than" or the like.
        symbols: The minus sign, currency and short unit that stand beside it: "-$" for "-$5", "pm" for "9 p.m.".
    """

    text: str
    start: int
    end: int
    value: Decimal
    unscaled: Decimal
    unit: Unit
    is_approximate: bool
    symbols: str

    @property
    def may_be_pronoun(self) -> bool:
        """As in "one of them" and "no one", which count nothing."""
        return self.text.lower() == "one"


def numbers_in(text: str) -> list[Number]:
    """In order. An ordinal of one word does not count: "first" and "second" are too often something else."""
    return list(map(_number, _NUMBER.finditer(text)))


def _number(match: re.Match[str]) -> Number:
    start, end = match.span()
    before = match.string[max(start - _CONTEXT_CHARACTERS, 0) : start]
    after = match.string[end : end + _CONTEXT_CHARACTERS]
    digits = match["digits"]
    value = unscaled = Decimal(digits.replace(",", "").replace(":", ".")) if digits else _value_of(match["words"])
    for scale in re.findall("|".join(sorted(_FACTORS, key=len, reverse=True)), match["scales"].lower()):
        value *= _FACTORS[scale]
    unit, symbols = _unit(match[0], before, after), _symbols(before, after)
    if symbols in ("am", "pm") and value < 13:
        unit, value = "time", value % 12 + (12 if symbols == "pm" else 0)
    return Number(match[0], start, end, value, unscaled, unit, bool(_ABOUT.search(before)), symbols)


def _symbols(before: str, after: str) -> str:
    if unit := _SHORT_UNIT.match(after):
        ending = unit[0].strip().replace(".", "").lower()
    else:
        ending = "%" if _PERCENT.match(after) else ""
    minus, currency = _SIGNS.findall(before)[0]
    return ("-" if minus else "") + currency + ending


def _value_of(spelled: str) -> Decimal:
    if spelled.lower() == "half a":
        return Decimal("0.5")
    value = 0
    for word in re.split("[- ]", spelled.lower()):
        if word == "hundred":
            value *= 100
        elif word != "and":
            value += 1 if word == "a" else ORDINALS.get(word) or CARDINALS[word]
    return Decimal(value)


def _unit(number: str, before: str, after: str) -> Unit:
    if ":" in number:
        return "time"
    if _CURRENCY.search(before):
        return "money"
    if _PERCENT.match(after):
        return "percent"
    if _YEAR.fullmatch(number):
        return "year"
    # As in "Peter Arden, 54, was rescued".
    is_set_off = before.endswith(", ") and after.startswith(",")
    return "age" if is_set_off or _YEARS_OLD.match(after) else "count"
