"""From plans to summaries: their tasks go to the writer in batches, and each plan joins what comes back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from statistics import fmean
from typing import TYPE_CHECKING

from bartgraphsumm.decoding.batching import BatchLimit, batches_by_length, in_batches
from bartgraphsumm.faithfulness.citations import citations, conflicts
from bartgraphsumm.faithfulness.revising import text_of
from bartgraphsumm.faithfulness.statements import stated_in
from bartgraphsumm.runtime.memory import room_for
from bartgraphsumm.summarize.briefing.brief import Ask
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm.summarize.summary import Candidate, Part, Span, Summary
from bartgraphsumm.summarize.word_limit import within_words
from bartgraphsumm.summarize.writers.base import USUAL_BATCH, AnyWriter, Task
from bartgraphsumm.text.alignment import Alignment
from bartgraphsumm.text.locations import Locator
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.document import Document

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker

# Tasks are sorted by length within a pool of this many batches.
_BATCHES_IN_A_POOL = 8


@dataclass(frozen=True)
class Written:
    """A plan with its candidates, best first. Finding what it read in the given documents waits for `summary`."""

    plan: Plan
    candidates: Sequence[Candidate]

    @property
    def text(self) -> str:
        return self.candidates[0].text

    @property
    def stated(self) -> str:
        """What there is to check in the text: of Markdown, the items without their headings and marks."""
        return stated_in(self.text) if self.plan.brief and self.plan.brief.keeps_lines else self.text

    def summary(self, checker: "Checker | None" = None, clean: bool = True) -> Summary:
        """With a checker, it has citations and conflicts. `clean` keeps boilerplate and duplicates out of those."""
        plan, best = self.plan, self.candidates[0]
        read, facts = (_spans_of(places, plan) for places in (plan.read, plan.facts))
        candidates = tuple(self.candidates)
        parts = tuple(Part(notes, _spans_of(own, plan)) for notes, own in zip(plan.notes, plan.parts, strict=False))
        summary = Summary(
            best.text, best.score, read, facts, candidates, plan.strategy, None, plan.addresses_query, parts=parts
        )
        if not checker:
            return summary
        cited, opposed = citations(checker, self.stated, plan.cluster, clean), conflicts(checker, plan.cluster, clean)
        return replace(summary, citations=tuple(cited), conflicts=tuple(opposed))


def write_plans(
    plans: Iterable[Plan],
    writer: AnyWriter,
    request: Request,
    checker: "Callable[[], Checker] | None" = None,
    wants_scores: bool = False,
) -> Iterator[Written]:
    """In the order of the plans, each as soon as its own tasks are written. `checker` loads the one for repairs."""
    limit = BatchLimit[Task](lambda task: task.input.tokens)
    own_checker = checker if request.repairs_for(writer.profile.is_repaired) else None
    asked = _with_whole_beam(request, writer) if own_checker else request
    ready = (_with_notes(plan, writer, request, limit) for plan in plans)
    for plan, results in _results(ready, writer, asked, limit, wants_scores):
        if own_checker and plan.tasks:
            ask = partial(_texts_for, writer, Request(batch_size=request.batch_size), limit)
            candidates = _repaired(plan, results, own_checker(), request.candidates, ask)
        else:
            candidates = _joined(results, plan.join) if plan.tasks else [Candidate(plan.text)]
        yield Written(plan, [_within_limit(each, plan, request) for each in candidates[: request.candidates]])


def _with_notes(plan: Plan, writer: AnyWriter, request: Request, limit: BatchLimit[Task]) -> Plan:
    """A plan in parts gets its notes, and the task of merging them."""
    if not (plan.brief and plan.parts):
        return plan
    ask = partial(_texts_for, writer, replace(request, nbest=None, beam=None if request.draws else request.beam), limit)
    with room_for(f"Cluster {plan.cluster.id} alone", *_ways_to_less_memory(plan)):
        notes = plan.brief.notes_on(plan.parts, ask)
        return replace(plan, notes=notes, tasks=[plan.brief.merging(notes, ask)])


def _texts_for(writer: AnyWriter, request: Request, limit: BatchLimit[Task], tasks: Sequence[Task]) -> list[str]:
    written = in_batches(tasks, _batches(tasks, writer, request), lambda batch: writer.write(batch, request), limit)
    return [candidates[0].text for candidates in written]


def _with_whole_beam(request: Request, writer: AnyWriter) -> Request:
    """The beam's other candidates cost nothing more, and one of them may need less repair."""
    own_search = writer.profile.own_search
    if request.draws or not own_search:
        return request
    return replace(request, nbest=max(request.candidates, request.beam or own_search.beam))


def _results(
    plans: Iterable[Plan], writer: AnyWriter, request: Request, limit: BatchLimit[Task], wants_scores: bool
) -> Iterator[tuple[Plan, list[list[Candidate]]]]:
    """Each plan, with the candidates for each of its tasks."""
    for pool in _pools(plans, _BATCHES_IN_A_POOL * (request.batch_size or USUAL_BATCH)):
        tasks = [replace(task, wants_score=wants_scores) for plan in pool for task in plan.tasks]
        written = in_batches(tasks, _batches(tasks, writer, request), lambda batch: writer.write(batch, request), limit)
        for plan in pool:
            with room_for(f"Cluster {plan.cluster.id} alone", *_ways_to_less_memory(plan)):
                results = list(islice(written, len(plan.tasks)))
            yield plan, results


def _repaired(
    plan: Plan, results: Sequence[Sequence[Candidate]], checker: "Checker", count: int, ask: Ask
) -> list[Candidate]:
    from bartgraphsumm.summarize.briefing.second_look import reconsidered
    from bartgraphsumm.summarize.repair import WORDS_IN_PLACE_OF_NOTHING, repaired, without_unsupported

    if plan.brief:
        candidates = []
        for each in _joined(results, plan.join):
            text = reconsidered(each.text, plan.brief, plan.notes, checker, ask)
            candidates.append(replace(each, text=text or text_of(plan.best_sentences(WORDS_IN_PLACE_OF_NOTHING))))
        return candidates
    if plan.strategy == "plot":
        return [without_unsupported(each, plan, checker) for each in _joined(results, plan.join)[:count]]
    return repaired(_joined(results, plan.join), plan, checker, count)


def _ways_to_less_memory(plan: Plan) -> list[str]:
    # Prepared data comes without its texts, and is already cut.
    shorter = "lower --max-source-tokens" if plan.documents else "prepare the data with a lower --max-source-tokens"
    return [shorter, "lower --beam or --max-len", "use a narrower --dtype"]


def _spans_of(places: Sequence[Place], plan: Plan) -> tuple[Span, ...]:
    """Places in the plan's documents, as stretches of those that were given."""
    spans = []
    cluster, names = plan.cluster, plan.cluster.document_names
    for number, group in groupby(sorted(places, key=lambda place: place.document), lambda place: place.document):
        # A stored screenplay may come without its text.
        document = cluster.documents[number] if number < len(cluster.documents) else Document("")
        stretches = [(place.start, place.end) for place in group]
        locator = Locator(document)
        for start, end in Alignment(plan.documents[number], document).runs_for(stretches):
            spans.append(Span(names[number], start, end, document.text[start:end], locator.at(start).where))
    return tuple(spans)


def _pools(plans: Iterable[Plan], size: int) -> Iterator[list[Plan]]:
    """Runs of plans with about `size` tasks."""
    pool, tasks = [], 0
    for plan in plans:
        pool.append(plan)
        tasks += max(len(plan.tasks), 1)
        if tasks >= size:
            yield pool
            pool, tasks = [], 0
    if pool:
        yield pool


def _batches(tasks: Sequence[Task], writer: AnyWriter, request: Request) -> list[list[int]]:
    """Each batch as the numbers of its tasks, which have the same `max_len`, and inputs of like length."""
    groups: dict[int, dict[int, int]] = {}
    for place, task in enumerate(tasks):
        groups.setdefault(task.max_len, {})[place] = task.input.tokens
    batches = []
    for lengths in groups.values():
        batches += batches_by_length(lengths, request.batch_size or writer.usual_batch_size(max(lengths.values())))
    return batches


def _joined(results: Sequence[Sequence[Candidate]], join: Callable[[Sequence[str]], str]) -> list[Candidate]:
    """The n-th candidate joins the n-th of each task. A task that has none gives no text."""
    candidates = []
    for rank in range(min(map(len, filter(None, results)), default=0)):
        scores = [own[rank].score for own in results if own]
        known = [score for score in scores if score is not None]
        text = join([own[rank].text if own else "" for own in results])
        candidates.append(Candidate(text, fmean(known) if known == scores else None))
    return candidates or [Candidate("")]


def _within_limit(candidate: Candidate, plan: Plan, request: Request) -> Candidate:
    # A plan without tasks has kept to the limit itself.
    if not (request.words and plan.tasks and candidate.text):
        return candidate
    return replace(candidate, text=within_words(candidate.text, request.words, plan))
