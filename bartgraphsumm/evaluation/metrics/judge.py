"""A judge's score by a rubric, from 1 to 5, and the percentage of its verdicts that a system wins from the baseline."""

from bartgraphsumm.evaluation.metrics.metric import Metric, Scorer, Settings
from bartgraphsumm.runtime.errors import InputError

_NAMES = ("judge", "judge_wins")


def load(settings: Settings) -> Scorer:
    if settings.judge is None:
        raise InputError("A judge is a model on a server; name that with --endpoint URL, or in Python judge=Judge(URL)")
    return settings.judge.score


METRIC = Metric(names=_NAMES, load=load, reading_sources=_NAMES, sends_text=True)
