"""All that speaks for or against a sentence. Only one that is doubted is read a second time, to say why."""

from collections.abc import Sequence
from dataclasses import dataclass

from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import Sources, Trace
from bartgraphsumm.faithfulness.fitted import log_odds
from bartgraphsumm.faithfulness.premises import premise_of, wide_window
from bartgraphsumm.faithfulness.standing import Standings

_DOUBTED = 0.3


@dataclass
class Signals:
    """`entailed` and `contradicted` are chances. The second is only worked out for a sentence that is doubted."""

    trace: Trace
    entailed: float = 0.0
    contradicted: float = 0.0

    @property
    def features(self) -> dict[str, float]:
        kinds = {mark.kind for mark in self.trace.marks} | self.trace.hints
        return {
            "entailed": log_odds(self.entailed),
            **{kind: kind in kinds for kind in ("name", "alias", "number", "quantity", "quotation")},
        }


def gather_signals(
    sources: Sources, traces: Sequence[Trace], model: Entailment, adapter: Standings | None
) -> list[Signals]:
    """The signals of each trace. The `adapter` judges entailment if there is one, but cannot tell a contradiction."""
    everything = [Signals(trace, entailed=float(trace.is_verbatim)) for trace in traces]
    readable = [
        (each, (premise_of(sources.index, wide_window(sources.index, each.trace.match)), each.trace.statement))
        for each in everything
        if each.trace.match and not each.trace.is_verbatim
    ]
    new = list(dict.fromkeys(pair for _, pair in readable if pair not in sources.judged))
    chances = adapter.are_stated(new) if adapter else [chance for chance, _ in model.judge(new)]
    sources.judged.update(zip(new, chances, strict=True))
    for signals, pair in readable:
        signals.entailed = sources.judged[pair]

    doubted = [(signals, pair) for signals, pair in readable if signals.entailed < _DOUBTED]
    for (signals, _), (_, contradicted) in zip(doubted, model.judge([pair for _, pair in doubted]), strict=True):
        signals.contradicted = contradicted
    return everything
