"""All that speaks for or against a sentence. Only one that is doubted is read a second time, to say why."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from bartgraphsumm.faithfulness.claims import Claim
from bartgraphsumm.faithfulness.entailment import Entailment, Pairs
from bartgraphsumm.faithfulness.evidence import Sources, Trace
from bartgraphsumm.faithfulness.matching import Match
from bartgraphsumm.faithfulness.premises import close_window, premise_of, wide_window
from bartgraphsumm.faithfulness.standing import Standings

_DOUBTED = 0.3
_SURE_ENOUGH = 0.7
_CLEARLY = 0.9
_EXTREME = 1e-3


@dataclass
class Signals:
    """`entailed` and `contradicted` are chances. The second is only worked out for a sentence that is doubted.

    Attributes:
        weakest: Of a doubted sentence's claims, the least entailed, if it is doubted too and another is not.
    """

    trace: Trace
    entailed: float = 0.0
    contradicted: float = 0.0
    weakest: Claim | None = None

    @property
    def is_clearly_entailed(self) -> bool:
        return self.entailed >= _CLEARLY

    @property
    def features(self) -> dict[str, float]:
        kinds = {mark.kind for mark in self.trace.marks} | self.trace.hints
        return {
            "entailed": float(logit(np.clip(self.entailed, _EXTREME, 1 - _EXTREME))),
            **{kind: kind in kinds for kind in ("name", "number", "quantity", "quotation")},
        }


def gather_signals(
    sources: Sources, traces: Sequence[Trace], model: Entailment, adapter: Standings | None
) -> list[Signals]:
    """The signals of each trace. The `adapter` judges entailment if there is one, but cannot tell a contradiction."""

    def entailed(pairs: Pairs) -> list[float]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in sources.judged]
        chances = adapter.are_stated(new) if adapter else [chance for chance, _ in model.judge(new)]
        sources.judged.update(zip(new, chances, strict=True))
        return [sources.judged[pair] for pair in pairs]

    def wide(match: Match) -> str:
        return premise_of(sources.index, wide_window(sources.index, match))

    def close(match: Match) -> str:
        return premise_of(sources.index, close_window(sources.index, match))

    everything = [Signals(trace, entailed=float(trace.is_verbatim)) for trace in traces]
    readable = [(each, each.trace.match) for each in everything if each.trace.match and not each.trace.is_verbatim]
    chances = entailed([(wide(match), each.trace.statement) for each, match in readable])
    for (signals, _), chance in zip(readable, chances, strict=True):
        signals.entailed = chance

    doubted = [(signals, match) for signals, match in readable if signals.entailed < _DOUBTED]
    judged = model.judge([(close(match), each.trace.statement) for each, match in doubted])
    for (signals, _), (_, contradicted) in zip(doubted, judged, strict=True):
        signals.contradicted = contradicted
        claims = signals.trace.claims
        chances = entailed([(wide(match), claim.text) for claim, match in claims])
        if chances and min(chances) < _DOUBTED and max(chances) >= _SURE_ENOUGH:
            signals.weakest, _ = claims[int(np.argmin(chances))]
    return everything
