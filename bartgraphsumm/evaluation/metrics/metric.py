"""The shape of a metric: what it is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bartgraphsumm.evaluation.examples import Examples
from bartgraphsumm.evaluation.judging import Judge
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.runtime.default_models import BERTSCORE_MODEL

# Takes the examples and the wanted ones of a metric's names. Returns at least those, and a signature of its settings.
Scorer = Callable[[Examples, Sequence[str]], Scores]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What metrics can be told. `Evaluator` adds which of them to compute, and describes each setting."""

    word_limit: int | None = None
    multi_reference: str = "average"
    backend: str = "builtin"
    bertscore_model: str = BERTSCORE_MODEL
    bertscore_layer: int | None = None
    rescale: bool = False
    nli_model: str | None = None
    closest: int | None = None
    device: str = "auto"
    judge: Judge | None = None


@dataclass(frozen=True, kw_only=True)
class Metric:
    """A way to score summaries, which may give several figures.

    names: its figures, as `--metrics` and the results name them.
    load: makes its scorer from the settings. Models and heavy libraries are loaded here, and no earlier.
    group: a name that asks for all its figures, if it has several.
    reading_sources: those of its figures that cannot be had without the sources.
    reads_references: whether it cannot do without them.
    sends_text: whether it asks a server, and so is left out of `all`.
    decimals: how many a table shows.
    """

    names: tuple[str, ...]
    load: Callable[[Settings], Scorer]
    group: str | None = None
    reading_sources: tuple[str, ...] = ()
    reads_references: bool = False
    sends_text: bool = False
    decimals: int = 2
