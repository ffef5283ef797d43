"""SummaC-ZS (Laban et al., 2022)."""

from statistics import fmean

import numpy as np

from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.text.similarity import closeness
from graph_construction.sentences import split_sentences

_SHORTEST_SENTENCE = 10


def summac(model: Entailment, summary: str, source: str, closest: int | None) -> float:
    """From -1 to 1: the mean over summary sentences of the best entailment less the best contradiction."""
    claims, premises = _sentences(summary), list(dict.fromkeys(_sentences(source)))
    if not claims or not premises:
        return 0.0
    chosen = np.argsort(-closeness(claims, premises), axis=1, kind="stable")[:, :closest]
    judged = model.judge([(premises[at], claim) for claim, row in zip(claims, chosen, strict=True) for at in row])
    return fmean(entailed - contradicted for entailed, contradicted in judged.reshape(*chosen.shape, 2).max(axis=1))


def _sentences(text: str) -> list[str]:
    sentences = split_sentences(text)
    return [sentence for sentence in sentences if len(sentence) > _SHORTEST_SENTENCE] or sentences
