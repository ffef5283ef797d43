"""Extractive summaries within a word budget, which need no model."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice, require_integer
from bartgraphsumm.summarize.selection.salience import most_salient
from graph_construction.budget import fair_shares
from graph_construction.sentences import split_sentences

DEFAULT_WORDS = 250
# The rankers compare all pairs of sentences. A long novel has 30,000; a news cluster a few hundred.
MAX_SENTENCES = 50_000
_MIN_SENTENCE_WORDS = 6
_DAMPING = 0.85
_LEXRANK_THRESHOLD = 0.1
_MMR_RELEVANCE = 0.7
_ROWS_AT_ONCE = 256
_MAX_NEIGHBOURS = 500


def extract(documents: Sequence[str], method: str, words: int = DEFAULT_WORDS) -> str:
    """One line of at most `words` words, in the order of the source."""
    require_choice("method", method, METHODS)
    require_integer("words", words, 1)
    return METHODS[method](documents, words)


def _lead(documents: Sequence[str], words: int) -> str:
    """The opening words of each document, with the budget shared fairly."""
    openings = [document.split(maxsplit=words)[:words] for document in documents]
    shares = fair_shares([len(opening) for opening in openings], words)
    return " ".join(word for opening, share in zip(openings, shares, strict=True) for word in opening[:share])


def _first(documents: Sequence[str], words: int) -> str:
    """The opening words of the whole input: the screenplay paper's copy-first-M."""
    return " ".join(" ".join(documents).split(maxsplit=words)[:words])


def _salient(documents: Sequence[str], words: int) -> str:
    """The sentences that the default model would be given."""
    sentences = most_salient(documents, words, lambda text: len(text.split()))
    return " ".join(word for sentence in sentences for word in sentence.text.split()) or _lead(documents, words)


def _ranked(order: Callable[[list[str], int], Sequence[int]]) -> Callable[[Sequence[str], int], str]:
    def summarize(documents: Sequence[str], words: int) -> str:
        every = list(dict.fromkeys(" ".join(each.split()) for text in documents for each in split_sentences(text)))
        sentences = [sentence for sentence in every if len(sentence.split()) >= _MIN_SENTENCE_WORDS]
        if len(sentences) > MAX_SENTENCES:
            raise InputError(
                f"A cluster of {len(sentences)} sentences is past the limit of {MAX_SENTENCES} for ranking"
            )
        chosen, left = [], words
        for index in order(sentences, words) if sentences else ():
            if (length := len(sentences[index].split())) <= left:
                chosen.append(index)
                left -= length
        return " ".join(sentences[index] for index in sorted(chosen)) or _lead(documents, words)

    return summarize


def _vectors(sentences: list[str], **options: Any) -> Any:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    split = TfidfVectorizer().build_analyzer()
    terms = [[word for word in split(each) if word not in ENGLISH_STOP_WORDS] or [each] for each in sentences]
    return TfidfVectorizer(analyzer=list, **options).fit_transform(terms)


def _lexrank(sentences: list[str], words: int) -> Sequence[int]:
    """Erkan and Radev (2004): sentences are linked where their TF-IDF cosine passes a threshold."""
    return _by_pagerank(_vectors(sentences), lambda cosines, rows: cosines * (cosines >= _LEXRANK_THRESHOLD))


def _textrank(sentences: list[str], words: int) -> Sequence[int]:
    """Mihalcea and Tarau (2004): links weigh shared words against the logarithms of the two lengths."""
    log_lengths = np.log([len(sentence.split()) for sentence in sentences])
    vectors = _vectors(sentences, binary=True, use_idf=False, norm=None)
    return _by_pagerank(vectors, lambda shared, rows: shared / (log_lengths[rows, None] + log_lengths))


def _by_pagerank(vectors: Any, weigh: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Sequence[int]:
    from scipy import sparse
    from sklearn.preprocessing import normalize

    count = vectors.shape[0]
    blocks = []
    for first in range(0, count, _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, count))
        weights = weigh((vectors[rows] @ vectors.T).toarray(), rows)
        weights[rows - first, rows] = 0
        if count > _MAX_NEIGHBOURS:
            weights[weights <= np.partition(weights, -_MAX_NEIGHBOURS - 1)[:, -_MAX_NEIGHBOURS - 1, None]] = 0
        blocks.append(sparse.csr_array(weights))
    steps = normalize(sparse.vstack(blocks), norm="l1").T
    ranks = np.ones(count)
    for _ in range(100):
        ranks = 1 - _DAMPING + _DAMPING * (steps @ ranks)
    return np.argsort(-ranks.round(9), kind="stable").tolist()


def _mmr(sentences: list[str], words: int) -> Sequence[int]:
    """Carbonell and Goldstein (1998): close to the cluster's centroid, and far from what is already taken."""
    vectors = _vectors(sentences)
    centroid = np.asarray(vectors.sum(axis=0))[0]
    relevance, redundancy = vectors @ centroid / np.linalg.norm(centroid), np.zeros(len(sentences))
    lengths = np.array([len(sentence.split()) for sentence in sentences], dtype=float)
    order = []
    while (fits := lengths <= words).any():
        best = int(np.where(fits, _MMR_RELEVANCE * relevance - (1 - _MMR_RELEVANCE) * redundancy, -np.inf).argmax())
        order.append(best)
        words, lengths[best] = words - int(lengths[best]), np.inf
        redundancy = np.maximum(redundancy, vectors @ vectors[best].toarray()[0])
    return order


METHODS = {
    "lead": _lead,
    "first": _first,
    "salient": _salient,
    "lexrank": _ranked(_lexrank),
    "textrank": _ranked(_textrank),
    "mmr": _ranked(_mmr),
}
