"""From a sentence's signals to one probability, a verdict, and the reason for a doubt."""

from dataclasses import dataclass, field, replace

from bartgraphsumm.faithfulness.copies import Copy
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.faithfulness.fitted import fitted
from bartgraphsumm.faithfulness.marks import Mark
from bartgraphsumm.faithfulness.signals import Signals
from bartgraphsumm.faithfulness.supports import Support
from bartgraphsumm_english.terms import has_words

# Entailment models pass these faults, and labelled sets hold too few to learn from, so each settles the verdict.
_DECISIVE = ("quotation", "attribution", "spelling", "number", "allegation")
_MOST_IF_DECIDED = 0.25
# An entailment model often takes a premise on another matter for a contradiction, but is seldom sure of it.
_CONTRADICTS = 0.98
# A word that no source sentence comes nearer to than this is new.
_NEW_WORD = 0.3
_MOST_WORDS_NAMED = 4


@dataclass(frozen=True)
class Finding:
    """A summary's sentence with its evidence. It has no verdict unless an entailment model has read it.

    Attributes:
        verdict: `supported`, `unsupported` or `contradicted`.
        probability: That the sources support all of it.
        reason: Why it is not `supported`.
        replaced_by: The passages that put another fact in the place of one that it states.
        disputed_by: The passages that oppose it, where nothing settles which is right.
    """

    text: str
    supports: list[Support]
    copies: list[Copy]
    marks: list[Mark]
    verdict: str | None = None
    probability: float | None = None
    reason: str | None = None
    replaced_by: list[Support] = field(default_factory=list)
    disputed_by: list[Support] = field(default_factory=list)


def verdict_on(signals: Signals, sources: Sources) -> Finding:
    model, trace = fitted("verdicts"), signals.trace
    if not has_words(trace.statement):
        return Finding(trace.text, [], trace.copies, [], "supported", 1.0)
    probability = round(float(model.probability(signals.features)), 3)
    # A true sentence that sums up a scene may resemble no source sentence, so that alone does not fail it.
    supports = sources.supports_of(trace, is_entailed=probability >= model.threshold)
    if any(mark.kind in _DECISIVE for mark in trace.marks):
        probability = min(probability, _MOST_IF_DECIDED)
    finding = Finding(trace.text, supports, trace.copies, trace.marks, "supported", probability)
    if probability >= model.threshold:
        return finding
    if not supports:
        return replace(finding, verdict="unsupported", reason="The check found no source sentence that says this.")

    is_contradicted = signals.contradicted >= _CONTRADICTS
    reason = " ".join(dict.fromkeys(mark.reason for mark in trace.marks)) or _general_reason(signals, is_contradicted)
    return replace(finding, verdict="contradicted" if is_contradicted else "unsupported", reason=reason)


def _general_reason(signals: Signals, is_contradicted: bool) -> str:
    reading = "seem to say otherwise" if is_contradicted else "do not seem to say all of this"
    opening = f"The closest source sentences {reading}"
    match = signals.trace.match
    if match is None:
        return f"{opening}."
    words = [match.passage.text[start:end] for start, end in match.passage.stretches]
    new = [word for word, nearest in zip(words, match.alike.max(axis=0), strict=True) if nearest < _NEW_WORD]
    named = ", ".join(f"“{word}”" for word in list(dict.fromkeys(new))[:_MOST_WORDS_NAMED])
    return f"{opening}; no source has {named}." if new else f"{opening}."
