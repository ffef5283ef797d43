"""The shape of a metric: what it is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bartgraphsumm.evaluation.examples import Examples
from bartgraphsumm.evaluation.scores import Scores

if TYPE_CHECKING:
    from bartgraphsumm.evaluation.evaluator import Evaluator

# Takes the examples and the wanted ones of a metric's names. Returns at least those, and a signature of its settings.
Scorer = Callable[[Examples, Sequence[str]], Scores]


@dataclass(frozen=True, kw_only=True)
class Metric:
    """A way to score summaries, which may give several figures.

    names: its figures, as `--metrics` and the results name them.
    load: makes its scorer from an evaluator's settings. Models and heavy libraries are loaded here, and no earlier.
    aliases: other names, each of which asks for all its figures.
    reading_sources: those of its figures that cannot be had without the sources.
    reads_references: whether it cannot do without them.
    decimals: how many a table shows.
    """

    names: tuple[str, ...]
    load: Callable[["Evaluator"], Scorer]
    aliases: tuple[str, ...] = ()
    reading_sources: tuple[str, ...] = ()
    reads_references: bool = False
    decimals: int = 2
