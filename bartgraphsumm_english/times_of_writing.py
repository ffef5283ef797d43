"""Which of two reports is the later, by the dates and times at their heads."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.dates import DAY, MONTH, date_in, month_in
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.lexicon import MONTHS, PREPOSITIONS, WEEKDAYS, any_of
from bartgraphsumm_english.points import is_amendment
from bartgraphsumm_english.sentences import ends_sentence

_LINES_OF_HEAD = 3
_LONGEST_STAMP = 80
_END_OF_DATELINE = re.compile(r" [-–—] |: |[\])] |(?<!\.m)\. (?!\d)")
# In "Rally moved to May 5" the date is an event's, and not the text's.
_LEADS_TO_EVENT = re.compile(
    rf"(?i)(?<!updated )(?<!published )(?<!posted ){any_of(PREPOSITIONS - {'at'} | {'until'})}"
)
_DATE = re.compile(
    rf"(?i)\b(?:(?:(?P<before>{DAY}) )?(?P<month>{MONTH})(?![a-z])(?: (?P<after>{DAY})\b(?!:))?)"
    rf"(?:,? (?P<year>\d{{4}}))?"
)
_WITH_SLASHES = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4})\b")
_CLOCK = re.compile(r"(?i)\b(?P<hour>\d\d?)(?=:\d\d| ?[ap]\.?m\b)(?::(?P<minute>\d\d))? ?(?:(?P<half>[ap])\.?m\b)?")
_WEEKDAY = re.compile(rf"(?i)\b(?:{'|'.join(f'{name}|{name[:3]}' for name in WEEKDAYS)})\b")
_MOST_MONTHS_APART = 6


class TimeOfWriting(NamedTuple):
    """As much as a text tells of it. `minute` counts from midnight."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    minute: int | None = None

    def is_after(self, other: "TimeOfWriting") -> bool:
        """False too where it cannot be told."""
        if self.year and other.year:
            if self.year != other.year:
                return self.year > other.year
        elif self.month and other.month and abs(self.month - other.month) > _MOST_MONTHS_APART:
            # The year may have turned.
            return False
        for own, others in zip(self[1:], other[1:], strict=True):
            if own != others:
                return own is not None and others is not None and own > others
        return False


def time_of_writing(document: Document) -> TimeOfWriting:
    """Unlike the document's `date`, it may lack a year, as the entries of a live report do, or be a time alone."""
    stamps = _stamps_of(document.blocks[:_LINES_OF_HEAD])
    minute = next((_minute_of(clock) for stamp in stamps if (clock := _CLOCK.search(stamp))), None)
    if date := document.date:
        return TimeOfWriting(date.year, date.month, date.day, minute)
    for stamp in stamps:
        if found := _WITH_SLASHES.search(stamp):
            one, other, year_number = map(int, found.groups())
            # "3/4/2021" is another day in Britain than in America, so only its year counts.
            if one != other and max(one, other) <= len(MONTHS):
                return TimeOfWriting(year_number)
            return TimeOfWriting(year_number, min(one, other), max(one, other), minute)
        for found in _DATE.finditer(stamp):
            day, year = found["before"] or found["after"], found["year"]
            if day or year:
                number = int(day.rstrip("stndrh")) if day else None
                return TimeOfWriting(int(year) if year else None, month_in(found["month"]), number, minute)
    # A clock says nothing of the order once the days may differ.
    return TimeOfWriting() if any(map(_WEEKDAY.search, stamps)) else TimeOfWriting(minute=minute)


def may_be_overtaken(documents: Collection[Document]) -> bool:
    """Whether one is known to be older than another, or carries a correction. No model is needed to tell."""
    times = set(map(time_of_writing, documents))
    is_amended = any(is_amendment(block.text) for document in documents for block in document.blocks)
    return is_amended or any(one.is_after(other) for one in times for other in times)


def is_only_a_time(line: str) -> bool:
    """Whether it gives a date or a time, and at most one word more, such as "Published"."""
    rest = _WEEKDAY.sub("", _CLOCK.sub("", _DATE.sub("", _WITH_SLASHES.sub("", line))))
    return (rest != line or bool(date_in(line))) and len(re.findall(r"[^\W\d]+", rest)) <= 1


def _stamps_of(head: Sequence[Block]) -> list[str]:
    """The short lines above the first sentence, and what stands before a dash or a colon at that sentence's start."""
    stamps = []
    for line in [each for block in head for each in block.words.splitlines()][:_LINES_OF_HEAD]:
        is_prose = len(line) > _LONGEST_STAMP or (ends_sentence(line) and not line.endswith("m."))
        stamp = _END_OF_DATELINE.split(line)[0] if is_prose else line
        if len(stamp) <= _LONGEST_STAMP and not (is_prose and stamp == line) and not _LEADS_TO_EVENT.search(stamp):
            stamps.append(stamp)
        if is_prose:
            break
    return stamps


def _minute_of(clock: re.Match[str]) -> int:
    hour, half = int(clock["hour"]), (clock["half"] or "").lower()
    if half:
        hour = hour % 12 + 12 * (half == "p")
    return 60 * hour + int(clock["minute"] or 0)
