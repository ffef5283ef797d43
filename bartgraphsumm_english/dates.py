"""The date on which a text says that it was written."""

import datetime
import re

from bartgraphsumm_english.lexicon import MONTHS, WEEKDAYS

_CHARACTERS_OF_HEAD = 500

MONTH = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
# "3/4/2021" is missing, since it is another day in Britain than in America.
_IN_DIGITS = r"\d{4}-\d\d-\d\d | \d\d\.\d\d\.\d{4}"
_DATE = rf"(?P<date> {MONTH}\ {DAY},?\ \d{{4}} | {DAY}\ {MONTH},?\ \d{{4}} | {_IN_DIGITS} )(?!\d)"
_WEEKDAY = rf"(?:(?:{'|'.join(name[:3] for name in WEEKDAYS)})[a-z]{{0,6}}\.?,?\ )?"
_CUE = r"(?:date|dated|sent|(?:first\ )?published|posted|(?:last\ )?updated)(?:\ on)?:?\ "
# A date within a sentence is that of an event. The text's own follows a cue, fills its line, or is in a dateline.
_OWN_DATE = re.compile(
    rf"""^\W{{0,8}} (?: (?P<cue>{_CUE}) | (?-i:[A-Z][A-Z\ .]{{2,30}}),\ )? {_WEEKDAY} {_DATE}
    (?(cue) | (?: \W{{0,8}}$ | ,?\ (?:at\ )?\d\d?:\d\d | \ [-–—(|] ))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def date_in(text: str) -> datetime.date | None:
    """The date at the head of an article, a letter or a report, as in "Published March 3, 2021"."""
    # The search goes on past the head, so that a line is not taken to end where it was cut.
    found = _OWN_DATE.search(text, 0, 2 * _CHARACTERS_OF_HEAD)
    if found is None or found.start() > _CHARACTERS_OF_HEAD:
        return None
    written = found["date"].lower()
    numbers = [int(number) for number in re.findall(r"\d+", written)]
    named = month_in(written)
    if named:
        numbers = [numbers[1], named, numbers[0]]
    elif "." in written:
        numbers.reverse()
    year, month, day = numbers
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def month_in(date: str) -> int | None:
    """The number of the month that a date names in words."""
    return next((number for number, name in enumerate(MONTHS, 1) if name[:3] in date.lower()), None)
