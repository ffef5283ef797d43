"""All that speaks for or against a sentence. The entailment model reads more only where a first look leaves doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from bartgraphsumm.faithfulness.claims import Claim
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import Sources, Trace
from bartgraphsumm.faithfulness.matching import Match
from bartgraphsumm.faithfulness.premises import close_window, premise_of, wide_window
from bartgraphsumm_english.lexicon import has_negation

_SURE_ENOUGH = 0.7
_CLEARLY = 0.9
_EXTREME = 1e-3


@dataclass
class Signals:
    """`entailed` is the best of the readings. `contradicted` is that of the widest.

    Attributes:
        weakest: Of a sentence whose claims were read one by one, the least entailed, if another is entailed.
    """

    trace: Trace
    entailed: float = 0.0
    contradicted: float = 0.0
    adds_negation: bool = False
    weakest: Claim | None = None

    @property
    def is_clearly_entailed(self) -> bool:
        return self.entailed >= _CLEARLY

    @property
    def features(self) -> dict[str, float]:
        kinds = {mark.kind for mark in self.trace.marks} | self.trace.hints
        return {
            "entailed": float(logit(np.clip(self.entailed, _EXTREME, 1 - _EXTREME))),
            "adds_negation": self.adds_negation,
            **{kind: kind in kinds for kind in ("name", "number", "quantity", "quotation")},
        }


def gather_signals(sources: Sources, traces: Sequence[Trace], model: Entailment) -> list[Signals]:
    """The signals of each trace."""

    def close(match: Match) -> str:
        return premise_of(sources.index, close_window(sources.index, match))

    def judge(pairs: list[tuple[str, str]]) -> np.ndarray:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in sources.judged]
        sources.judged.update(zip(new, model.judge(new), strict=True))
        return np.array([sources.judged[pair] for pair in pairs])

    everything = [Signals(trace, entailed=float(trace.is_verbatim)) for trace in traces]
    readable = [(each, each.trace.match) for each in everything if each.trace.match and not each.trace.is_verbatim]
    firsts = [(close(match), signals.trace.statement) for signals, match in readable]
    for (signals, _), (premise, statement), judged in zip(readable, firsts, judge(firsts), strict=True):
        signals.entailed, signals.contradicted = judged
        signals.adds_negation = has_negation(statement) and not has_negation(premise)

    doubted = [(signals, match) for signals, match in readable if signals.entailed < _SURE_ENOUGH]
    wide = [
        (premise_of(sources.index, wide_window(sources.index, match)), each.trace.statement) for each, match in doubted
    ]
    for (signals, _), (entailed, contradicted) in zip(doubted, judge(wide), strict=True):
        signals.entailed, signals.contradicted = max(signals.entailed, entailed), contradicted

    for signals, _ in doubted:
        if signals.entailed < _SURE_ENOUGH and (claims := signals.trace.claims):
            entailed = judge([(close(match), claim.text) for claim, match in claims])[:, 0]
            signals.entailed = max(signals.entailed, entailed.min())
            if entailed.max() >= _SURE_ENOUGH:
                signals.weakest, _ = claims[entailed.argmin()]
    return everything
