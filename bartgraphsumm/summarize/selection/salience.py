"""Which sentences of a cluster a summary is most likely to draw on, without repeats."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

from bartgraphsumm.text.places import Place
from bartgraphsumm.text.prose import count_words, words_of
from graph_construction.greedy import best_first
from graph_construction.lexicon import FUNCTION_WORDS
from graph_construction.sentences import sentence_spans

# A sentence's score is multiplied by its share of new content words, to this power.
_NOVELTY_POWER = 0.6
_PARAGRAPH_WORDS = 50


@dataclass(frozen=True)
class Sentence:
    place: Place
    text: str
    content: frozenset[str]
    features: dict[str, float]


@cache
def shipped_weights() -> dict[str, float]:
    """Of a Poisson regression. The file says what it was fitted on."""
    stored = json.loads(files(__package__).joinpath("salience_weights.json").read_text(encoding="utf-8"))
    return dict(stored["weights"])


def sentences_of(documents: Mapping[int, str]) -> Iterator[Sentence]:
    """Each sentence that has words, with its features. `documents` go by their places in the cluster."""
    document_words = {number: words_of(document) for number, document in documents.items()}
    uses = Counter(word for words in document_words.values() for word in words)
    documents_with = Counter(each for words in document_words.values() for each in {*words, *pairwise(words)})
    for rank, (number, document) in enumerate(documents.items()):
        depth = 0
        for start, end in sentence_spans(document):
            text = document[start:end]
            words = words_of(text)
            if not words:
                continue
            content = frozenset(words) - FUNCTION_WORDS or frozenset(words)
            size = len(words)
            features = {
                "depth": math.log1p(depth / _PARAGRAPH_WORDS),
                "in_first_document": rank == 0,
                "document_length": math.log1p(len(document_words[number])),
                "length": math.log(size),
                "repeated_words": math.fsum(math.log(uses[word] or 1) for word in content) / size,
                "words_in_other_documents": sum(documents_with[word] > 1 for word in content) / size,
                "pairs_in_other_documents": sum(documents_with[pair] > 1 for pair in pairwise(words)) / size,
                "content_words": len(content) / size,
                "is_finished": text.rstrip("\"'”’)").endswith((".", "!", "?")),
                "has_quotation": any(mark in text for mark in '"“”'),
            }
            yield Sentence(Place(number, start, end), text, content, features)
            depth += size


def salience(sentence: Sentence) -> float:
    weights = shipped_weights()
    return math.exp(sum(weights[name] * value for name, value in sentence.features.items()))


def most_salient(documents: Mapping[int, str], budget: int, cost: Callable[[str], int]) -> list[Sentence]:
    """Sentences whose costs fit the budget, in the order of the source. Each counts by what it adds to the others."""
    sentences = list(sentences_of(documents))
    scores = [salience(sentence) for sentence in sentences]
    covered: set[str] = set()

    def gain(number: int) -> float:
        content = sentences[number].content
        return scores[number] * (len(content - covered) / len(content)) ** _NOVELTY_POWER

    chosen = []
    for number in best_first(range(len(sentences)), gain):
        sentence = sentences[number]
        if not budget or sentence.content <= covered:
            break
        # Counting words is cheaper than counting tokens, and never gives more.
        if count_words(sentence.text) <= budget and (tokens := cost(sentence.text)) <= budget:
            chosen.append(number)
            budget -= tokens
            covered |= sentence.content
    return [sentences[number] for number in sorted(chosen)]
