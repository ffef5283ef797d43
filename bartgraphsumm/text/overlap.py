"""The runs of tokens that one text copies from another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

TOKEN = re.compile(r"\w+|[^\w\s]")
_SAME_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Fragment(NamedTuple):
    """A run of `length` tokens, at these places in the summary and the source."""

    in_summary: int
    in_source: int
    length: int


def tokens_of(text: str) -> list[str]:
    """Lower-case words and punctuation marks, one for each match of TOKEN."""
    return [token.lower() for token in TOKEN.findall(text.translate(_SAME_QUOTES))]


def fragments(summary: Sequence[str], source: Sequence[str]) -> Iterator[Fragment]:
    """Grusky et al. (2018): from left to right, always the longest run that the source has too."""
    wanted = set(summary)
    places: dict[str, int] = defaultdict(int)
    for place, token in enumerate(source):
        if token in wanted:
            places[token] |= 1 << place
    start = 0
    while start < len(summary):
        # A bit is set wherever the source has the run so far.
        starts, length = places[summary[start]], 1
        while start + length < len(summary) and (longer := starts & places[summary[start + length]] >> length):
            starts, length = longer, length + 1
        if starts:
            yield Fragment(start, (starts & -starts).bit_length() - 1, length)
        start += length
