"""Scoring of summaries against references and sources."""

from bartgraphsumm.evaluation.comparison import significance
from bartgraphsumm.evaluation.evaluator import Evaluator, rouge
from bartgraphsumm.evaluation.judging import Judge
from bartgraphsumm.evaluation.metrics.rouge.scorer import ROUGE_METRICS
from bartgraphsumm.evaluation.scores import Score, Scores

__all__ = ["ROUGE_METRICS", "Evaluator", "Judge", "Score", "Scores", "rouge", "significance"]
