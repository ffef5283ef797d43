"""A long summary from a model that was taught short ones: it rewrites runs of the most salient sentences.

Forced to write 250 words at once, such a model runs out of things to say and makes some up.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.summarize.lengths import LengthPolicy, within_words
from bartgraphsumm.summarize.selection.salience import Sentence, most_salient, words_of
from graph_construction.lexicon import FUNCTION_WORDS
from graph_construction.sentences import split_sentences

logger = logging.getLogger(__name__)

_USUAL_WORDS, _PART_WORDS, _FEWEST_WORDS, _MOST_WORDS = 260, 65, 100, 2000
# For each word of a part: the tokens that the model reads, and the fewest and most that it writes.
_READ, _FEWEST_WRITTEN, _MOST_WRITTEN = 1.77, 1.2, 1.85
_FORCED_SHARE = 0.8
# Shares of a written sentence's content words: those that the cluster has to have, and those that have to be new.
_GROUNDED_SHARE, _NEW_SHARE = 0.7, 0.3
_ENDINGS = tuple(".!?\"”'’)")


@dataclass(frozen=True)
class Digest:
    """Without `words`, a summary is about as long as Multi-News's, or shorter for a short cluster."""

    encoder: InputEncoder
    words: int | None = None

    def __post_init__(self) -> None:
        if self.words is not None:
            require_integer("words", self.words, 1, _MOST_WORDS)

    @property
    def lengths(self) -> LengthPolicy:
        """Those of one part."""
        fewest, most = (round(self._part_words * tokens) for tokens in (_FEWEST_WRITTEN, _MOST_WRITTEN))
        return LengthPolicy(fewest, most, None, _FORCED_SHARE)

    def runs(self, documents: Sequence[str]) -> list[list[Sentence]]:
        """The input of each part. There are none if one pass serves better: for a short summary or a short cluster."""
        room = round(self._part_words * _READ)
        count = min(self._parts, sum(len(document.split()) for document in documents) // room)
        if count < 2 or (self.words or _USUAL_WORDS) < _FEWEST_WORDS:
            return []
        sentences = most_salient(documents, count * room, self.encoder.cost)
        costs = [self.encoder.cost(sentence.text) for sentence in sentences]
        # Text without sentence ends, or one that only repeats itself, leaves too little to choose.
        if (total := sum(costs)) < count * room / 2:
            return []
        places = ((end - cost // 2) * count // total for end, cost in zip(accumulate(costs), costs, strict=True))
        runs = groupby(zip(sentences, places, strict=True), lambda pair: pair[1])
        return [[sentence for sentence, _ in run] for _, run in runs]

    def parts_of(self, cluster: Cluster) -> list[str]:
        documents = documents_of(cluster, self.encoder.recipe.clean)
        runs = self.runs(documents)
        used = len({sentence.document for run in runs for sentence in run})
        if runs and len(documents) > sum(map(len, runs)):
            logger.warning(
                "Cluster %s has %d documents; the most salient sentences come from %d of them",
                *(cluster.id, len(documents), used),
            )
        return ["\n".join(sentence.text for sentence in run) for run in runs]

    def join(self, cluster: Cluster, parts: Sequence[str]) -> str:
        """The parts' sentences, less those that are unfinished, repeat another or have little to do with the source."""
        known = {word for document in cluster.documents for word in words_of(document)}
        said: set[str] = set()
        kept: list[list[str]] = [[] for _ in parts]
        for sentences, part in zip(kept, parts, strict=True):
            for sentence in split_sentences(part):
                content = set(words_of(sentence)) - FUNCTION_WORDS
                is_grounded = len(content & known) >= _GROUNDED_SHARE * len(content)
                if is_grounded and len(content - said) > _NEW_SHARE * len(content) and sentence.endswith(_ENDINGS):
                    sentences.append(sentence)
                    said |= content
        while self.words and sum(map(_word_count, kept)) > self.words:
            max(reversed(kept), key=_word_count).pop()
        summary = " ".join(sentence for sentences in kept for sentence in sentences)
        return summary or within_words(split_sentences(parts[0]), self.words or _USUAL_WORDS)

    @property
    def _parts(self) -> int:
        return math.ceil((self.words or _USUAL_WORDS) / _PART_WORDS)

    @property
    def _part_words(self) -> float:
        return (self.words or _USUAL_WORDS) / self._parts


def _word_count(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)
