"""A writer's candidates are checked against what it read, and those that need least repair are mended."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.faithfulness.revising import Checked, Passage, in_passages, stand_ins_at, text_of
from bartgraphsumm.faithfulness.verdicts import Finding
from bartgraphsumm.selection.excerpts import texts_by_document
from bartgraphsumm.summarize.draft import SummaryDraft
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.quotations import has_stray_mark
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words

WORDS_IN_PLACE_OF_NOTHING = 60
# The origin of a passage that nothing supports, and that therefore never stays.
_NOWHERE = Place(0, 0, 0)
# A quotation closes with no full stop, and another sentence or quotation starts.
_LOST_STOP = re.compile(r'[a-z]["”] (?:["“][A-Z]|(?:The|A|It|He|She|They|When|In|But) )')


def repaired(candidates: Sequence[Candidate], plan: Plan, checker: Checker, count: int) -> list[Candidate]:
    """The `count` candidates that need least repair, mended, and completed if the plan says so."""
    # An extract is far quicker to parse than a long document, and is all that the writer knew.
    read = list(map(Document, texts_by_document(plan.excerpts).values())) or list(plan.documents.values())
    sources = checker.sources(read)
    drafts = [SummaryDraft(plan.selector) for _ in candidates]
    for candidate, draft in zip(candidates, drafts, strict=True):
        draft.revise(_checked(checker.findings(sources, candidate.text, wary=True), plan))
    results = []
    for candidate, draft in sorted(zip(candidates, drafts, strict=True), key=_kept_share, reverse=True)[:count]:
        if plan.complete_to:
            draft.complete(plan.excerpts, plan.complete_to, plan.additions)
        text = draft.text() or text_of(plan.best_sentences(WORDS_IN_PLACE_OF_NOTHING))
        results.append(replace(candidate, text=text))
    return results


def without_unsupported(plot: Candidate, plan: Plan, checker: Checker) -> Candidate:
    """A plot keeps its order, and no line of a script could stand in for one of its sentences."""
    findings = checker.findings(checker.sources(list(plan.documents.values())), plot.text)
    kept = [each for each in findings if each.verdict in ("supported", None)]
    return replace(plot, text=text_of(kept or plan.best_sentences(WORDS_IN_PLACE_OF_NOTHING)))


def _kept_share(revision: tuple[Candidate, SummaryDraft]) -> float:
    candidate, draft = revision
    return draft.kept_words / max(count_words(candidate.text), 1)


def _checked(findings: Sequence[Finding], plan: Plan) -> Iterator[Checked[Place]]:
    for run in in_passages(findings):
        origins = [_in_documents(support, plan) for finding in run for support in finding.supports]
        stand_ins = (Passage(own.text, own.place) for own in stand_ins_at(origins, plan.selector.sentences))
        yield Checked(Passage(text_of(run), origins[0] if origins else _NOWHERE), _is_sound(run), stand_ins)


def _in_documents(support: Place, plan: Plan) -> Place:
    """From a place in what was checked against to its place in the plan's documents."""
    if not plan.excerpts:
        return Place(list(plan.documents)[support.document], support.start, support.end)
    by_document = [list(group) for _, group in groupby(plan.excerpts, lambda excerpt: excerpt.place.document)]
    excerpts = by_document[support.document]
    line_ends = list(accumulate(len(excerpt.text) + 1 for excerpt in excerpts))
    return excerpts[bisect_right(line_ends, support.start)].place


def _is_sound(run: Sequence[Finding]) -> bool:
    text = text_of(run)
    is_whole = ends_sentence(text) and not has_stray_mark(text) and not _LOST_STOP.search(text)
    return is_whole and all(each.verdict in ("supported", None) and each.supports and not each.marks for each in run)
