"""What metrics score: summaries with their references and sources, checked to line up."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.given import Documents, as_cluster
from bartgraphsumm.runtime.errors import InputError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Examples:
    """Three lists of one length: each example's summary, its references, and its documents. It may lack either.

    `baseline` has another system's summaries, for a metric that compares the two.
    """

    hypotheses: Sequence[str]
    references: Sequence[Sequence[str]]
    documents: Sequence[Cluster | Documents]
    baseline: Sequence[str] | None = None

    @classmethod
    def of(
        cls,
        hypotheses: Sequence[str],
        references: Sequence[str | Sequence[str]] | None,
        sources: Sequence[Cluster | Documents] | None = None,
        baseline: Sequence[str] | None = None,
    ) -> "Examples":
        """The examples in a caller's lists. Raises InputError unless those line up."""
        groups = _reference_groups(hypotheses, [""] * len(hypotheses) if references is None else references)
        if sources is None:
            sources = [()] * len(hypotheses)
        if len(sources) != len(hypotheses):
            raise InputError(f"There are {len(hypotheses)} summaries but {len(sources)} sources; they must be aligned")
        if baseline is not None and (isinstance(baseline, str) or len(baseline) != len(hypotheses)):
            raise InputError(f"The baseline must be a list of {len(hypotheses)} summaries, one for each example")
        return cls(hypotheses, groups, sources, baseline)

    @cached_property
    def clusters(self) -> list[Cluster]:
        """Each example's documents, read once for all metrics."""
        return [as_cluster(documents, number) for number, documents in enumerate(self.documents, 1)]

    @property
    def sources(self) -> list[str]:
        """Each example's documents as one text."""
        return ["\n".join(cluster.texts) for cluster in self.clusters]

    def warn_of_empty_summaries(self) -> None:
        is_empty = [not text.strip() for text in self.hypotheses]
        warn_of_examples(is_empty, "an empty summary", "It scores zero and stays in the mean.")


def warn_of_examples(is_affected: Sequence[bool], problem: str, consequence: str) -> None:
    """One warning for all the examples that have a problem, if any has."""
    numbers = [number for number, affected in enumerate(is_affected, 1) if affected]
    if numbers:
        logger.warning(
            "Found %s in %d of %d examples (first in example %d). %s",
            problem,
            len(numbers),
            len(is_affected),
            numbers[0],
            consequence,
        )


def _reference_groups(hypotheses: Sequence[str], references: Sequence[str | Sequence[str]]) -> list[Sequence[str]]:
    # A string is a sequence of strings too, and would be scored letter by letter.
    if isinstance(hypotheses, str) or isinstance(references, str):
        raise InputError("Summaries and references must be lists. For one pair, call rouge([summary], [reference]).")
    if len(hypotheses) != len(references):
        raise InputError(
            f"The number of summaries ({len(hypotheses)}) differs from the number of references "
            f"({len(references)}). Give one of each per example, in the same order."
        )
    groups: list[Sequence[str]] = [[entry] if isinstance(entry, str) else entry for entry in references]
    if not groups:
        raise InputError("There are no summaries to score.")
    for number, group in enumerate(groups, start=1):
        if len(group) == 0:
            raise InputError(f"Example {number} has no reference. Give each example at least one.")
    return groups
