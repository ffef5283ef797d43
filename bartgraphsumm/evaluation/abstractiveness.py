"""How much of a summary is copied from its source."""

from collections.abc import Iterator, Sequence

from bartgraphsumm.text.lcs import lcs_length
from bartgraphsumm.text.overlap import fragments, tokens_of

ABSTRACTIVENESS_METRICS = ("density", "coverage", "lcs", "overlap4", "novel1", "novel2", "length")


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
