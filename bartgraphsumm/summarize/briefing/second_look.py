"""A sentence that fails the check goes back to its writer once, who keeps, corrects or drops it.

The check also fails true sentences, most of all those that sum up a scene or a discussion. So it only raises doubts.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.faithfulness.revising import stand_ins_at
from bartgraphsumm.faithfulness.statements import stated_in, with_replacements
from bartgraphsumm.faithfulness.verdicts import Finding
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.briefing.brief import Ask, Brief, paragraphs
from bartgraphsumm.summarize.briefing.instructions import for_second_look
from bartgraphsumm.summarize.briefing.material import packed
from bartgraphsumm.summarize.writers.base import Input, Task
from bartgraphsumm.summarize.writers.prompted import ANSWER_TOKENS
from bartgraphsumm.text.places import Place
from bartgraphsumm.text.tagging import tagged
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.repeats import Told
from bartgraphsumm_english.terms import has_words

logger = logging.getLogger(__name__)

_PASSAGES_QUOTED = 3
_PASSAGES_SOUGHT = 6
# Each of these requests repeats the whole text.
_MOST_WHOLE_REQUESTS = 3
_MOST_TOKENS_AROUND = 4000
_RULING = re.compile(
    r"^[ \t>*#-]*(?:(?:Sentence )?(?P<number>\d+|N)[.):* –—-]+)?"
    r"(?:(?P<keep>KEEP)\b|DROP\b|FIX\b[:* –—-]+(?P<correction>\S.*))",
    re.IGNORECASE | re.MULTILINE,
)
_IN_QUOTES = re.compile(r'["“]([^"“”]*)["”]')


@dataclass(frozen=True)
class _Doubt:
    """`at` counts the summary's sentences. `places` are the passages nearest to this one, the best first."""

    at: int
    finding: Finding
    places: Sequence[Place]


def reconsidered(summary: str, brief: Brief, notes: Sequence[str], checker: Checker, ask: Ask) -> str:
    """The summary after its writer's rulings. Whatever passes the check or is kept stays letter for letter."""
    selector = Selector(brief.material.documents)
    sources = checker.sources(list(selector.documents.values()))
    findings = checker.findings(sources, stated_in(summary) if brief.keeps_lines else summary)
    sentences = [each.text for each in findings]
    doubts = [
        _Doubt(at, each, _places_for(each, sources, list(selector.documents)))
        for at, each in enumerate(findings)
        if each.verdict not in ("supported", None)
    ]
    if not doubts:
        return summary
    groups, tasks = zip(*_requests(doubts, sentences, summary, brief, notes), strict=True)
    revised = list(sentences)
    for group, reply in zip(groups, ask(tasks), strict=True):
        rulings = _rulings(reply, group)
        if not rulings:
            logger.warning("The model gave no ruling on a doubted sentence, so the check's verdict holds")
        for doubt in group:
            old = doubt.finding
            # A model that answers for some sentences tends to pass over those that it would keep.
            new = rulings.get(doubt.at, old.text) if rulings else None
            if new is None or (new not in ("", old.text) and _invents(checker.findings(sources, new), old)):
                new = _stand_in(doubt, selector, revised)
            revised[doubt.at] = new
    return with_replacements(summary, sentences, revised)


def _places_for(finding: Finding, sources: Sources, numbers: Sequence[int]) -> list[Place]:
    """What opposes and supports it, and then what resembles any of its claims, since it may have no support."""
    found: list[Place] = [*finding.replaced_by, *finding.supports]
    for trace in sources.trace(finding.text):
        matches = [match for match in (trace.match, *trace.claims) if match]
        ranked = [np.argsort(-match.fit, kind="stable")[:_PASSAGES_SOUGHT] for match in matches]
        found += [sources.sentences[at] for rank in zip(*ranked, strict=True) for at in rank]
    return list(dict.fromkeys(Place(numbers[each.document], each.start, each.end) for each in found))


def _requests(
    doubts: Sequence[_Doubt], sentences: Sequence[str], summary: str, brief: Brief, notes: Sequence[str]
) -> Iterator[tuple[Sequence[_Doubt], Task[str]]]:
    """With the whole text if there is room, since the nearest passages seldom prove a sentence that sums up."""
    material, cost = brief.material, brief.cost
    whole = material.text_of(material.pieces)
    room = brief.room - cost(whole) - cost(summary)
    costs = [cost(_shown(each, brief, _PASSAGES_QUOTED)) for each in doubts]
    if max(costs) <= room and len(groups := packed(doubts, costs, room)) <= _MOST_WHOLE_REQUESTS:
        yield from ((group, _task(whole, summary, group, brief, is_whole=True)) for group in groups)
        return
    overview = tagged("document-notes", notes)
    if cost(overview) > brief.room // 2:
        overview = ""
    for doubt in doubts:
        # Its neighbours tell whom its pronouns mean.
        near = " ".join(sentences[max(0, doubt.at - 2) : doubt.at + 2])
        room = min(brief.room - cost(paragraphs(overview, near, _shown(doubt, brief, 0))), _MOST_TOKENS_AROUND)
        text = material.text_of(material.around(doubt.places[:_PASSAGES_SOUGHT], room))
        yield [doubt], _task(paragraphs(overview, text), near, [doubt], brief, is_whole=False)


def _task(text: str, summary: str, doubts: Sequence[_Doubt], brief: Brief, is_whole: bool) -> Task[str]:
    shown = [_shown(each, brief, _PASSAGES_QUOTED if is_whole else 0) for each in doubts]
    prompt = paragraphs(
        brief.cast, text, brief.question, tagged("summary", [summary]), *shown, for_second_look(is_whole)
    )
    # All that the context is known to have left, since a model may give its reasons.
    tokens = max(brief.lengths.max_len, min(ANSWER_TOKENS, brief.room // 2))
    return Task(Input(text, brief.cost(text)), 0, tokens, tokens, prompt)


def _shown(doubt: _Doubt, brief: Brief, passages: int) -> str:
    lines = [f"{doubt.at + 1}. {doubt.finding.text}", f"The check says: {doubt.finding.reason}"]
    lines += [f"Passage: {brief.material.quoted(place)}" for place in doubt.places[:passages]]
    return tagged("summary-doubt", ["\n".join(lines)])


def _rulings(reply: str, doubts: Sequence[_Doubt]) -> dict[int, str]:
    """What is to stand for each sentence that the reply rules on. It is empty for one that is dropped."""
    by_number = {str(each.at + 1): each for each in doubts}
    found = list(_RULING.finditer(reply))
    numbered = [(by_number[each["number"]], each) for each in found if each["number"] in by_number]
    # Asked about one sentence, a model may number it anew or not at all.
    if not numbered and len(doubts) == len(found) == 1:
        numbered = [(doubts[0], found[0])]
    rulings = {}
    for doubt, ruling in numbered:
        old, new = doubt.finding.text, (ruling["correction"] or "").strip()
        if (quoted := _IN_QUOTES.fullmatch(new)) and not _IN_QUOTES.fullmatch(old):
            new = quoted[1]
        rulings[doubt.at] = old if ruling["keep"] else new
    return rulings


def _invents(correction: Sequence[Finding], old: Finding) -> bool:
    """Whether it brings a fault of its own that a rule can show. Entailment would only repeat its false alarms."""
    known = {mark.reason for mark in old.marks}
    for each in correction:
        has_new_mark = any(mark.reason not in known for mark in each.marks)
        is_unlike_the_text = bool(old.supports) and not each.supports and has_words(each.text)
        if each.verdict != "supported" and (has_new_mark or is_unlike_the_text):
            return True
    return False


def _stand_in(doubt: _Doubt, selector: Selector, sentences: Sequence[str]) -> str:
    """The source's own sentence, if it tells something new. A line of a script or a transcript would not fit in."""
    told = Told()
    for sentence in (*sentences[: doubt.at], *sentences[doubt.at + 1 :]):
        told.add(sentence)
    places = doubt.places[: len(doubt.finding.replaced_by or doubt.finding.supports)]
    in_prose = [each for each in places if selector.documents[each.document].kind in (Kind.PROSE, Kind.REPORT)]
    return next((each.text for each in stand_ins_at(in_prose, selector.sentences) if not told.has(each.text)), "")
