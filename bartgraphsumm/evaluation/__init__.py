"""Scoring of summaries against references."""

from bartgraphsumm.evaluation.scorer import ROUGE_METRICS, rouge
from bartgraphsumm.evaluation.scores import Score, Scores

__all__ = ["ROUGE_METRICS", "Score", "Scores", "rouge"]
