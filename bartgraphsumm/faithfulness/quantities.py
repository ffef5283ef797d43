"""Numbers that no source has, or that count something else there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from bartgraphsumm.faithfulness.marks import Hint, Mark
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.lexicon import CARDINALS, HIGHER_ORDINALS, ORDINALS
from bartgraphsumm_english.numbers import Number, numbers_in
from bartgraphsumm_english.spans import within
from bartgraphsumm_english.terms import terms_of
from bartgraphsumm_english.words import words_of

# A source's word of this kind backs a number, but a summary's is too loose to be doubted.
_IMPLIED = {
    **ORDINALS,
    **HIGHER_ORDINALS,
    **dict.fromkeys(("both", "twice", "pair", "couple", "twins", "fortnight"), 2),
    **{"trio": 3, "decade": 10, "dozen": 12, "thirtieth": 30},
    **{"half": 50, "century": 100, "noon": 12, "midnight": 0},
    **{f"{word[:-1]}ies": 1900 + value for word, value in CARDINALS.items() if value >= 20},
}
# How far a number after "about" may lie from the source's, as a share of it.
_ROUNDING = Decimal("0.12")
_CLAUSE_BREAK = re.compile(r"[;:()]|,? (?:and|but|while|or) |, (?=\d)")
# What a word counts in telling what a number belongs to, by its distance from it.
_NEARNESS = (3, 2, 1)
# Two numbers' likeness, if they have the same word on both sides, the same nearest word, or only a distant one.
_SURELY_SAME_THING = 5
_SAME_THING = 3
_OTHER_THING = 1
# A score, a range or a height has no company of its own.
_TWO_NUMBERS = re.compile(r"\d ?[-–:'] ?\d")
# A writer may have done the counting: "Ohio and Iowa" are "two states".
_MOST_COUNTED = 9
_MEASURE = re.compile(r" ?-| (?:year|month|week|day|hour|minute)s?\b")
# "Sales fell 4%" tells of -4%, and "it fell to 4 degrees" does not.
_FALL = re.compile(
    r"(?i)\b(?:fell|fall|drop|declin|decreas|down|los[ste]|deficit|shr[aiu]nk|contract|cut|reduc|sli[dp]|dip|sank"
    r"|plung|tumbl|lower|less|fewer|below|under|negative|minus)"
)
_LEVEL = re.compile(r"\bto (?:\w+ )?\W?$")
_BELOW_ZERO = re.compile(r".{0,20} below\b")
# The end of "2016-20" is 2020.
_SHORT_YEAR = re.compile(r"\b(19|20)\d\d ?[-–/]{1,2} ?(\d\d)\b")
_DECADE = re.compile(r"\b(\d0)['’]?s\b")
# "ABC11" may be written "ABC 11", and "U20s" "Under-20".
_IN_A_NAME = re.compile(r"[A-Z](\d{1,4})s?\b")


@dataclass(frozen=True)
class _Quantity:
    """A number and what it counts.

    Attributes:
        company: The terms around it, each with its nearness.
        signs: "+" or "-", or both where the words leave that open.
        context: The other terms of its sentence, but for those as short as the "pm" of a time.
    """

    number: Number
    company: dict[str, int]
    signs: frozenset[str]
    context: frozenset[str]

    def __str__(self) -> str:
        if self.number.unit == "time":
            return f"{self.number.text} {self.number.symbols}".strip()
        return self.number.text if "+" in self.signs else f"-{self.number.text}"

    def equals(self, known: Number) -> bool:
        """In size, whatever the signs."""
        own = self.number
        if own.unit == "time":
            # Without "a.m." or "p.m.", an hour may be either.
            is_open = not (own.symbols and known.symbols) and max(own.unscaled, known.unscaled) < 13
            return own.value == known.value or (is_open and own.unscaled == known.unscaled)
        slack = own.value * _ROUNDING if own.is_approximate else 0
        # "More than 500,000" holds up to the next round number.
        step = Decimal(10) ** own.value.adjusted()
        if own.is_approximate and own.value % step == 0 and own.value <= known.value < own.value + step:
            return True
        return min(abs(own.value - known.value), abs(own.value - known.unscaled)) <= slack

    def could_replace(self, known: Number) -> bool:
        return self.number.unit == known.unit and not self.equals(known) and not known.may_be_pronoun

    def likeness(self, other: "_Quantity") -> int:
        return sum(min(nearness, other.company.get(term, 0)) for term, nearness in self.company.items())

    def counts_other_than(self, known: "_Quantity") -> bool:
        if self.number.unit != known.number.unit:
            return True
        return self.number.unit != "age" and bool(known.company) and self.likeness(known) <= _OTHER_THING


class SourceNumbers:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._by_sentence = {
            Place(at, each.start, each.end): _quantities(document.text, document.numbers, each.start, each.end)
            for at, document in enumerate(documents)
            for each in document.sentences
        }
        self._quantities = [quantity for own in self._by_sentence.values() for quantity in own]
        implied = {value for each in documents for value in _implied_values(each.text)}
        # A speaker's label lies outside the sentences, and may have a number too.
        self._values = {*implied, *(number.value for each in documents for number in each.numbers)}

    def doubts(self, sentence: str, closest: Sequence[Place] = ()) -> Iterator[Mark | Hint]:
        """`closest` are the source sentences that it draws on."""
        nearby = [self._by_sentence[place] for place in closest]
        numbers = numbers_in(sentence)
        # A number that the sentence has too is not one that it replaced.
        used = {number.value for number in numbers}
        unused = [known for each in nearby for known in each if known.number.value not in used]
        for quantity in _quantities(sentence, numbers, 0, len(sentence)):
            number = quantity.number
            if number.may_be_pronoun:
                continue
            equals = [known for known in self._quantities if quantity.equals(known.number)]
            if not equals and number.value not in self._values:
                yield _doubt_of_unknown(sentence, quantity, _rival_of(quantity, unused, _SURELY_SAME_THING))
            elif equals and not any(quantity.signs & known.signs for known in equals):
                yield Mark("number", number.start, number.end, f"The source has {equals[0]}, not {quantity}.")
            elif equals and _is_misplaced(quantity, equals, nearby) and _is_alone(sentence, number):
                yield Hint("quantity")


def _implied_values(text: str) -> Iterator[int]:
    yield from (_IMPLIED[word] for word in words_of(text) if word in _IMPLIED)
    yield from (int(century + end) for century, end in _SHORT_YEAR.findall(text))
    yield from (1900 + int(tens) for tens in _DECADE.findall(text))
    yield from map(int, _IN_A_NAME.findall(text))


def _doubt_of_unknown(sentence: str, quantity: _Quantity, rival: _Quantity | None) -> Mark | Hint:
    number = quantity.number
    # The same words stand around one game's points and a season's, so all the rest of the sentence must agree too.
    # And 700 is not at odds with "under 1,000".
    if rival and quantity.context <= rival.context and not number.is_approximate:
        return Mark("number", number.start, number.end, f"The source has {rival} here, not {quantity}.")
    is_small_count = number.unit == "count" and number.text.isalpha() and number.value <= _MOST_COUNTED
    if is_small_count and not rival and not _MEASURE.match(sentence, number.end):
        return Hint("count")
    noun = "time" if number.unit == "time" else "number"
    return Mark("number", number.start, number.end, f"No source has the {noun} {quantity}.")


def _is_misplaced(quantity: _Quantity, equals: Sequence[_Quantity], nearby: Sequence[list[_Quantity]]) -> bool:
    """Whether the source counts other things with this number, and this thing with another.

    `nearby` has the quantities of the closest sentences, best first. The search ends at the first with this number.
    """
    for sentence in nearby:
        if _rival_of(quantity, sentence, _SAME_THING):
            return all(map(quantity.counts_other_than, equals))
        if any(known in sentence for known in equals):
            break
    return False


def _rival_of(quantity: _Quantity, nearby: Sequence[_Quantity], least_likeness: int) -> _Quantity | None:
    """Another number that the source gives for the same thing."""
    rivals = [known for known in nearby if quantity.could_replace(known.number)]
    best = max(rivals, key=quantity.likeness, default=None)
    return best if best and quantity.likeness(best) >= least_likeness else None


def _is_alone(sentence: str, number: Number) -> bool:
    return not _TWO_NUMBERS.search(sentence, max(number.start - 4, 0), number.end + 4)


def _quantities(text: str, numbers: Sequence[Number], start: int, end: int) -> list[_Quantity]:
    """Those of the sentence at these offsets. A number's company ends at its neighbours."""
    own = within(numbers, start, end)
    starts = [start, *(number.end for number in own)]
    # A comma before the next number's first digit ends a clause.
    ends = [*(number.start + 1 for number in own[1:]), end]
    tells_of_fall = bool(own and _FALL.search(text, start, end))
    quantities = []
    for number, first, last in zip(own, starts, ends, strict=False):
        before, after = text[first : number.start], text[number.end : last]
        others = terms_of(f"{text[start : number.start]} {text[number.end : end]}")
        context = frozenset(term for term in others if len(term) > 2)
        signs = _signs(number, before, after, tells_of_fall)
        quantities.append(_Quantity(number, _company(before, after), signs, context))
    return quantities


def _signs(number: Number, before: str, after: str, tells_of_fall: bool) -> frozenset[str]:
    if number.symbols.startswith("-"):
        # A hyphen that opens a sentence may be a bullet.
        return frozenset("+-" if before == "-" else "-")
    is_change = tells_of_fall and not _LEVEL.search(before)
    return frozenset("+-" if is_change or _BELOW_ZERO.match(after) else "+")


def _company(before: str, after: str) -> dict[str, int]:
    company: dict[str, int] = {}
    earlier, later = terms_of(_CLAUSE_BREAK.split(before)[-1]), terms_of(_CLAUSE_BREAK.split(after)[0])
    for terms in (earlier[::-1], later):
        for term, nearness in zip(terms, _NEARNESS, strict=False):
            company[term] = max(nearness, company.get(term, 0))
    return company
