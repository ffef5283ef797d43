"""Where the sources disagree: with one another, and so with a sentence that follows only one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bartgraphsumm.faithfulness.evidence import Sources, Trace
from bartgraphsumm.faithfulness.fitted import fitted
from bartgraphsumm.faithfulness.standing import Standing, Standings
from bartgraphsumm.faithfulness.supports import Support
from bartgraphsumm.faithfulness.verdicts import Finding
from bartgraphsumm_english.words import one_line

_HOLDS = 0.7
# Few of a source's own sentences are in conflict, so the bar is higher for them.
_CLEAR_CONFLICT = 0.9
# Each costs a pass of the model.
_MOST_SOURCE_SENTENCES = 24


@dataclass(frozen=True)
class Disagreement:
    """A source sentence and the passages against it. Its `strength` is the chance that they do conflict."""

    sentence: Support
    against: list[Support]
    is_settled: bool


def with_disagreements(
    findings: Sequence[Finding], traces: Sequence[Trace], sources: Sources, model: Standings
) -> list[Finding]:
    """The findings on a summary's sentences, now that each has been read beside the passages that might oppose it."""
    revised = list(findings)
    asked = {
        number: (sources.rivals.account(trace.match), trace.statement)
        for number, trace in enumerate(traces)
        if trace.match and findings[number].supports and sources.rivals.are_possible
    }
    for number, standing in zip(asked, model.of(list(asked.values())), strict=True):
        revised[number] = _revised(findings[number], traces[number], standing, sources)
    return revised


def _revised(finding: Finding, trace: Trace, standing: Standing, sources: Sources) -> Finding:
    is_opposed = standing.conflicts > fitted("conflicts").threshold
    if is_opposed and standing.is_settled:
        which = "A later" if standing.is_later else "Another"
        return replace(
            finding,
            verdict="contradicted",
            probability=round(min(finding.probability or 0, standing.holds, 1 - standing.conflicts), 3),
            reason=f"{which} passage seems to replace this: “{one_line(sources.text_at(standing.against[0]))}”",
            replaced_by=standing.against,
        )
    # Given an old and a new value at once, the entailment model fails even the new one, or the old one told as old.
    if finding.verdict != "supported" and standing.holds >= _HOLDS and not (trace.marks or trace.hints):
        return replace(finding, verdict="supported", probability=round(standing.holds, 3), reason=None, marks=[])
    has_two_sides = any(not any(map(support.overlaps, standing.against)) for support in finding.supports)
    return replace(finding, disputed_by=standing.against) if is_opposed and has_two_sides else finding


def disagreements_in(sources: Sources, model: Standings, only_overtaken: bool = False) -> Iterator[Disagreement]:
    """Those of the documents' leading sentences. `only_overtaken` keeps to the ones that are known not to be latest."""
    numbers = list(islice(sources.rivals.retold(only_overtaken), _MOST_SOURCE_SENTENCES))
    passages = [sources.index.passages[number] for number in numbers]
    claims = [(sources.rivals.account(sources.index.match(each)), each.text) for each in passages]
    opposing: list[Support] = []
    for number, standing in sorted(zip(numbers, model.of(claims), strict=True)):
        place = sources.sentences[number]
        against = [each for each in standing.against if not each.overlaps(place)]
        if not against or standing.conflicts < _CLEAR_CONFLICT:
            continue
        # An open dispute is found from both sides.
        if standing.is_settled or not any(map(place.overlaps, opposing)):
            yield Disagreement(Support.at(place, standing.conflicts), against, standing.is_settled)
            opposing += against
