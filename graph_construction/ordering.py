"""An order beyond the paper's: first the facts that add most to what the opening text already says."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence

from graph_construction.budget import leading_words
from graph_construction.graph import Edge
from graph_construction.names import words_of

# About what a 500-token text input holds.
_OPENING_WORDS = 350
_MARKER_COST = 4


def content_words(text: str) -> list[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return [word for word in words_of(text) if word not in ENGLISH_STOP_WORDS]


def by_coverage(facts: Sequence[Edge], documents: Sequence[str]) -> tuple[Edge, ...]:
    """Greedily, by new content words per word written. A word weighs more the more the cluster repeats it."""
    per_document = [Counter(content_words(document)) for document in documents]
    weights: Counter[str] = Counter()
    for counts in per_document:
        weights.update({word: math.sqrt(count) for word, count in counts.items()})
    covered = {word for part in leading_words(documents, _OPENING_WORDS) for word in content_words(part)}
    texts = [f"{fact.subject} {fact.predicate} {fact.object}" for fact in facts]
    words = [set(content_words(text)) for text in texts]

    def entry(index: int) -> tuple[float, int]:
        gain = math.fsum(weights[word] for word in words[index] - covered)
        return -gain / (len(texts[index].split()) + _MARKER_COST), index

    waiting = sorted(map(entry, range(len(facts))))
    ordered = []
    while waiting:
        # A fact's gain only falls, so the top one is the best if it stays on top when it is brought up to date.
        current = entry(heapq.heappop(waiting)[1])
        if waiting and current > waiting[0]:
            heapq.heappush(waiting, current)
        else:
            ordered.append(facts[current[1]])
            covered |= words[current[1]]
    return tuple(ordered)
