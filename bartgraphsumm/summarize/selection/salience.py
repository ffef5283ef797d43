"""Which sentences of a cluster a summary is most likely to draw on, without repeats."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from graph_construction.lexicon import FUNCTION_WORDS
from graph_construction.sentences import sentence_spans

# A Poisson regression on Multi-News; scripts/train_salience.py prints it.
WEIGHTS = {
    "depth": -0.19,
    "in_first_document": 0.11,
    "document_length": -0.16,
    "length": 0.22,
    "repeated_words": 0.56,
    "words_in_other_documents": 0.40,
    "pairs_in_other_documents": 0.53,
    "content_words": -0.47,
    "is_finished": 0.30,
    "has_quotation": 0.21,
}
_NOVELTY_POWER = 0.6
_PARAGRAPH_WORDS = 50
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Sentence:
    document: int
    start: int
    end: int
    text: str
    content: frozenset[str]
    features: dict[str, float]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def sentences_of(documents: Sequence[str]) -> Iterator[Sentence]:
    texts = list(map(words_of, documents))
    uses = Counter(word for words in texts for word in words)
    documents_with = Counter(each for words in texts for each in {*words, *pairwise(words)})
    for number, document in enumerate(documents):
        depth = 0
        for start, end in sentence_spans(document):
            text = document[start:end]
            if not (words := words_of(text)):
                continue
            content, size = frozenset(words) - FUNCTION_WORDS or frozenset(words), len(words)
            features = {
                "depth": math.log1p(depth / _PARAGRAPH_WORDS),
                "in_first_document": number == 0,
                "document_length": math.log1p(len(texts[number])),
                "length": math.log(size),
                "repeated_words": math.fsum(math.log(uses[word] or 1) for word in content) / size,
                "words_in_other_documents": sum(documents_with[word] > 1 for word in content) / size,
                "pairs_in_other_documents": sum(documents_with[pair] > 1 for pair in pairwise(words)) / size,
                "content_words": len(content) / size,
                "is_finished": text.rstrip("\"'”’)").endswith((".", "!", "?")),
                "has_quotation": any(mark in text for mark in '"“”'),
            }
            yield Sentence(number, start, end, text, content, features)
            depth += size


def most_salient(documents: Sequence[str], budget: int, cost: Callable[[str], int]) -> list[Sentence]:
    """Sentences whose costs fit the budget, in the order of the source. Each counts by what it adds to the others."""
    sentences = list(sentences_of(documents))
    scores = [math.exp(sum(WEIGHTS[name] * value for name, value in each.features.items())) for each in sentences]
    covered: set[str] = set()

    def entry(at: int) -> tuple[float, int]:
        content = sentences[at].content
        return -scores[at] * (len(content - covered) / len(content)) ** _NOVELTY_POWER, at

    waiting, chosen = sorted(map(entry, range(len(sentences)))), []
    while waiting and budget:
        loss, at = current = entry(heapq.heappop(waiting)[1])
        # Counting words is cheaper than counting tokens, and never gives more.
        if not loss or len(sentences[at].text.split()) > budget:
            continue
        if waiting and current > waiting[0]:
            heapq.heappush(waiting, current)
        elif (price := cost(sentences[at].text)) <= budget:
            chosen.append(at)
            budget -= price
            covered |= sentences[at].content
    return [sentences[at] for at in sorted(chosen)]
