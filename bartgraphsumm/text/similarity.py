"""Which source sentences resemble a summary's."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bartgraphsumm.text.overlap import tokens_of
from bartgraphsumm.text.stemmer import stem


def term_vectors(sentences: Sequence[str]) -> Any:
    """TF-IDF over stems, as sparse rows of length one."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    def terms(sentence: str) -> list[str]:
        words = [token for token in tokens_of(sentence) if token.isalnum() and token not in ENGLISH_STOP_WORDS]
        return [stem(word) for word in words] or [sentence]

    return TfidfVectorizer(analyzer=terms, binary=True).fit_transform(sentences)


def closeness(claims: Sequence[str], sentences: Sequence[str]) -> np.ndarray:
    """[claims, sentences] of cosines."""
    vectors = term_vectors([*claims, *sentences])
    return (vectors[: len(claims)] @ vectors[len(claims) :].T).toarray()
