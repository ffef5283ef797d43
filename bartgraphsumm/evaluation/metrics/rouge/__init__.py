"""ROUGE, equal to the ROUGE-1.5.5 script with stemming."""

from typing import TYPE_CHECKING

from bartgraphsumm.evaluation.metrics.metric import Metric, Scorer
from bartgraphsumm.evaluation.metrics.rouge.scorer import ROUGE_METRICS, RougeScorer

if TYPE_CHECKING:
    from bartgraphsumm.evaluation.evaluator import Evaluator


def load(settings: "Evaluator") -> Scorer:
    return RougeScorer(settings.word_limit, settings.multi_reference, settings.backend).score


METRIC = Metric(names=ROUGE_METRICS, load=load, reads_references=True, aliases=("rouge",))
