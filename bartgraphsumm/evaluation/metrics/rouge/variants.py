"""Each variant of ROUGE, as the overlap of a hypothesis with one reference, and the ways to combine several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bartgraphsumm.evaluation.metrics.rouge.ngrams import bag_overlap, bigrams, skip_bigrams_and_unigrams, unigrams
from bartgraphsumm.evaluation.metrics.rouge.overlap import Overlap
from bartgraphsumm.evaluation.metrics.rouge.tokens import Tokenized
from bartgraphsumm.text.lcs import lcs_length, union_lcs


@dataclass(frozen=True)
class Variant:
    overlap: Callable[[Tokenized, Tokenized], Overlap]
    # To choose the best reference, ROUGE-1.5.5 compares rounded recalls for n-grams and exact ones for LCS.
    ranks_by_rounded_recall: bool

    def pooled(self, hypothesis: Tokenized, references: Sequence[Tokenized]) -> Overlap:
        """ROUGE-1.5.5's "average": counts are summed, so a longer reference weighs more."""
        overlaps = [self.overlap(hypothesis, reference) for reference in references]
        return Overlap(
            matches=sum(overlap.matches for overlap in overlaps),
            hypothesis_size=sum(overlap.hypothesis_size for overlap in overlaps),
            reference_size=sum(overlap.reference_size for overlap in overlaps),
        )

    def best(self, hypothesis: Tokenized, references: Sequence[Tokenized]) -> Overlap:
        """The overlap with the first reference that gives the highest recall."""
        return max((self.overlap(hypothesis, reference) for reference in references), key=self._rank)

    def _rank(self, overlap: Overlap) -> float:
        return overlap.score().recall if self.ranks_by_rounded_recall else overlap.recall


def _rouge_1(hypothesis: Tokenized, reference: Tokenized) -> Overlap:
    return bag_overlap(unigrams(hypothesis.tokens), unigrams(reference.tokens))


def _rouge_2(hypothesis: Tokenized, reference: Tokenized) -> Overlap:
    return bag_overlap(bigrams(hypothesis.tokens), bigrams(reference.tokens))


def _rouge_l(hypothesis: Tokenized, reference: Tokenized) -> Overlap:
    return Overlap(lcs_length(hypothesis.tokens, reference.tokens), len(hypothesis.tokens), len(reference.tokens))


def _rouge_lsum(hypothesis: Tokenized, reference: Tokenized) -> Overlap:
    # A hypothesis token may lie on the LCS of many reference sentences, but is credited once.
    shared = union_lcs(hypothesis.sentences, reference.sentences)
    matches = bag_overlap(unigrams(hypothesis.tokens), unigrams(shared)).matches
    return Overlap(matches, len(hypothesis.tokens), len(reference.tokens))


def _rouge_su4(hypothesis: Tokenized, reference: Tokenized) -> Overlap:
    return bag_overlap(skip_bigrams_and_unigrams(hypothesis.tokens), skip_bigrams_and_unigrams(reference.tokens))


VARIANTS = {
    "rouge1": Variant(_rouge_1, ranks_by_rounded_recall=True),
    "rouge2": Variant(_rouge_2, ranks_by_rounded_recall=True),
    "rougeL": Variant(_rouge_l, ranks_by_rounded_recall=False),
    "rougeLsum": Variant(_rouge_lsum, ranks_by_rounded_recall=False),
    "rougeSU4": Variant(_rouge_su4, ranks_by_rounded_recall=True),
}
MULTI_REFERENCE_MODES = {"average": Variant.pooled, "best": Variant.best}
