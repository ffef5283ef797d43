"""ROUGE-N and ROUGE-SU: the overlap of two bags of words or word pairs. Pairs cross sentence boundaries."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

from bartgraphsumm.evaluation.metrics.rouge.overlap import Overlap

_MAX_GAP = 4  # The 4 of SU4: the most words that may lie between the two of a pair.


def unigrams(tokens: Sequence[str]) -> Counter[Hashable]:
    return Counter(tokens)


def bigrams(tokens: Sequence[str]) -> Counter[Hashable]:
    return Counter(pairwise(tokens))


def skip_bigrams_and_unigrams(tokens: Sequence[str]) -> Counter[Hashable]:
    # ROUGE-1.5.5 counts a word only when a pair starts with it, which leaves out the last one.
    units: Counter[Hashable] = Counter(tokens[:-1])
    for gap in range(_MAX_GAP + 1):
        units.update(zip(tokens, tokens[gap + 1 :], strict=False))
    return units


def bag_overlap(hypothesis: Counter[Hashable], reference: Counter[Hashable]) -> Overlap:
    """A unit matches as many times as it occurs on the side that has fewer of it."""
    matches = sum(min(hypothesis[unit], reference[unit]) for unit in hypothesis.keys() & reference.keys())
    return Overlap(matches, hypothesis.total(), reference.total())
