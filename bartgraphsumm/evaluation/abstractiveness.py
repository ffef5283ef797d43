"""How much of a summary is copied from its source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bartgraphsumm.evaluation.lcs import lcs_length

ABSTRACTIVENESS_METRICS = ("density", "coverage", "lcs", "overlap4", "novel1", "novel2", "length")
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


def abstractiveness(summary_text: str, source_text: str) -> dict[str, float]:
    """Shares are from 0 to 100. `density` is in tokens and `length` in words."""
    summary, source = tokens_of(summary_text), tokens_of(source_text)
    lengths, size = [fragment.length for fragment in fragments(summary, source)], max(len(summary), 1)
    found = {n: _found_share(summary, source, n) for n in (1, 2, 4)}
    return {
        "density": sum(length**2 for length in lengths) / size,
        "coverage": 100 * sum(lengths) / size,
        "lcs": 100 * lcs_length(source, summary) / size,
        "overlap4": found[4],
        "novel1": 100 - found[1] if summary else 0.0,
        "novel2": 100 - found[2] if len(summary) > 1 else 0.0,
        "length": float(len(summary_text.split())),
    }


def _found_share(summary: Sequence[str], source: Sequence[str], n: int) -> float:
    """Of the summary's distinct n-grams."""
    ngrams = set(_ngrams(summary, n))
    return 100 * len(ngrams.intersection(_ngrams(source, n))) / max(len(ngrams), 1)


def _ngrams(tokens: Sequence[str], n: int) -> Iterator[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(n)), strict=False)
