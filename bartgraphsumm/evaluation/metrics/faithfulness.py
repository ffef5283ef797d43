"""How much of a summary the checker finds supported."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from bartgraphsumm.evaluation.examples import Examples
from bartgraphsumm.evaluation.metrics.metric import Metric, Scorer
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.runtime.progress import track

if TYPE_CHECKING:
    from bartgraphsumm.evaluation.evaluator import Evaluator

# The percentage of a summary's sentences that are supported, and 100 if that is all of them or else 0.
_NAMES = ("faithfulness", "wholly_faithful")


def load(settings: "Evaluator") -> Scorer:
    from bartgraphsumm.faithfulness.checker import checked_texts
    from bartgraphsumm.faithfulness.citations import shared_checker

    checker = shared_checker(settings.check_model, settings.device)
    signature = f"faithfulness:{settings.check_model}"

    def score(examples: Examples, names: Sequence[str]) -> Scores:
        shares = []
        for summary, cluster in track(list(zip(examples.hypotheses, examples.clusters, strict=True)), "Checking"):
            sources = checker.sources(list(checked_texts(cluster, clean=True).values()), bool(cluster.screenplay))
            are_supported = [finding.verdict == "supported" for finding in checker.findings(sources, summary)]
            shares.append(100 * fmean(are_supported or [False]))
        wholes = tuple(100.0 if share == 100 else 0.0 for share in shares)
        return Scores(signature, dict(zip(_NAMES, (tuple(shares), wholes), strict=True)))

    return score


METRIC = Metric(names=_NAMES, load=load, aliases=("faithfulness",), reading_sources=_NAMES)
