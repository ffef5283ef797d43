"""A writer that follows instructions reads everything: at once if it fits, or else in parts that it then merges."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import accumulate
from textwrap import shorten

from bartgraphsumm.corpus.taken import documents_read
from bartgraphsumm.faithfulness.citations import conflicts
from bartgraphsumm.screenplay.cast import cast_of
from bartgraphsumm.screenplay.extraction import extract
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.selection.manners import is_long
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.briefing import instructions
from bartgraphsumm.summarize.briefing.brief import Brief
from bartgraphsumm.summarize.briefing.instructions import Subject
from bartgraphsumm.summarize.briefing.material import Material
from bartgraphsumm.summarize.lengths import PLOT_WORDS, ROOMY_TOKENS_PER_WORD, Lengths, lengths_for, usual_words
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan
from bartgraphsumm.summarize.writers.prompted import ANSWER_TOKENS, as_paragraph
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm.text.tagging import tagged
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.words import count_words, one_line

# With less, notes would be too short to say anything.
_LEAST_ROOM_FOR_PARTS = 256
_FEWEST_WORDS = 30
_MINUTES_WORDS = 400
_CAST_LISTED = 12
_LONGEST_DESCRIPTION = 160
# The cast and the conflicts may each take this share of a request.
_ASIDE_SHARE = 1 / 8


def briefed(assignment: Assignment, cut_short: Callable[[], Plan]) -> Plan:
    """`cut_short` plans an opening or an extract, for when the user asks for one or parts would have no room."""
    request, brief = assignment.request, _brief_for(assignment)
    plan = _of_everything(assignment, brief) if request.strategy != "extract" else None
    if plan is None:
        plan = cut_short()
        texts = [task.input.content for task in plan.tasks]
        if not assignment.profile.loading.prompt:
            texts = [tagged("document", [text]) for text in texts]
        plan = replace(plan, tasks=list(map(brief.task_on, texts)), complete_to=0)
    join = "".join if brief.keeps_lines else lambda texts: as_paragraph("".join(texts))
    return replace(plan, brief=brief, join=join)


def _of_everything(assignment: Assignment, brief: Brief) -> Plan | None:
    cluster, request, material = assignment.cluster, assignment.request, brief.material
    if not material.pieces:
        return None
    is_plot = cluster.screenplay and not request.query and request.strategy != "one-pass"
    plan = Plan("plot" if is_plot else "one-pass", cluster, Selector(material.documents), material.pieces)
    if brief.cost(text := _whole_text(assignment, material)) <= brief.room:
        plan = replace(plan, tasks=[brief.task_on(text)])
    elif request.strategy != "one-pass" and brief.room >= _LEAST_ROOM_FOR_PARTS:
        plan = replace(plan, strategy="parts", parts=material.in_parts(brief.room))
    else:
        return None
    if not request.query:
        return plan
    answer = assignment.answer
    return replace(plan, excerpts=answer.excerpts(brief.lengths.words), addresses_query=answer.is_addressed)


def _whole_text(assignment: Assignment, material: Material) -> str:
    first, *others = material.documents.values()
    # A user's own prompt may well frame a lone text itself.
    if assignment.profile.loading.prompt and not (others or first.date or assignment.cluster.screenplay):
        return first.text
    return material.text_of(material.pieces)


def _brief_for(assignment: Assignment) -> Brief:
    cluster, request, profile, cost = assignment.cluster, assignment.request, assignment.profile, assignment.writer.cost
    documents, kept = documents_read(cluster, profile.clean), None
    if cluster.screenplay and profile.loading.keep and not request.query:
        kept = ScriptText(cluster.screenplay).places_of(extract(cluster.screenplay, profile.extraction))
    material = Material(documents, cluster.document_names or [cluster.id], cost, kept)
    subject, own = _subject_of(assignment, documents), profile.loading.prompt
    lengths = _lengths(assignment, subject, documents)
    ours = "{documents}\n\n" + instructions.for_summary(subject, request.style, lengths.words)
    aside = int(profile.input_limit * _ASIDE_SHARE)
    cast = _listed("document-cast", "The main characters:", _cast(assignment), aside, cost)
    opposed = _listed("document-conflicts", instructions.CONFLICTS, _conflicts(assignment), aside, cost)
    question = tagged("summary-question", [one_line(request.query)]) if request.query else ""
    if own and question:
        question += "\n\n" + instructions.KEEP_TO_THE_QUESTION
    longer_answer = min(max(0, lengths.max_len - ANSWER_TOKENS), profile.input_limit // 4)
    room = profile.input_limit - cost(cast + opposed + question) - longer_answer
    keeps_lines = bool(own) or request.style != "paragraph"
    return Brief(
        material, Prompt.from_instruction(own or ours), lengths, room, cost, cast, opposed, question, keeps_lines
    )


def _subject_of(assignment: Assignment, documents: Mapping[int, Document]) -> Subject:
    if assignment.request.query:
        return Subject.ANSWER
    if assignment.cluster.screenplay:
        return Subject.PLOT
    spoken = sum(len(each.text) for each in documents.values() if each.kind is Kind.CONVERSATION)
    if 2 * spoken > sum(len(each.text) for each in documents.values()):
        return Subject.MEETING
    return Subject.REPORT if is_long(documents) else Subject.NEWS


def _lengths(assignment: Assignment, subject: Subject, documents: Mapping[int, Document]) -> Lengths:
    request, profile = assignment.request, assignment.profile
    lengths = lengths_for(request, profile, is_plot=subject is Subject.PLOT)
    words, max_len = lengths.words, lengths.max_len
    if not (request.words or request.has_token_lengths or profile.loading.prompt):
        texts = [each.text for each in documents.values()]
        most = _MINUTES_WORDS if request.style == "minutes" else PLOT_WORDS if subject is Subject.PLOT else 0
        words = max(usual_words(texts), min(most, sum(map(count_words, texts)) // 2), _FEWEST_WORDS)
    # Names and Markdown take many tokens, and what the limit would cut off is the ending or the action items.
    if not request.max_len and (subject is Subject.PLOT or request.style != "paragraph"):
        max_len = min(max(max_len, words * ROOMY_TOKENS_PER_WORD), profile.output_limit)
    return Lengths(request.min_len or 0, max_len, words)


def _cast(assignment: Assignment) -> list[str]:
    main = cast_of(assignment.cluster.screenplay)[:_CAST_LISTED] if assignment.cluster.screenplay else []
    return [
        each.full_name
        + (f". First seen: {shorten(each.description, _LONGEST_DESCRIPTION)}" if each.description else "")
        for each in main
    ]


def _conflicts(assignment: Assignment) -> list[str]:
    if not assignment.checker or assignment.cluster.screenplay:
        return []
    return [
        f"“{one_line(each.source.text)}” ({each.source.name}) {'is replaced' if each.is_settled else 'is disputed'} by "
        f"“{one_line(each.against[0].text)}” ({each.against[0].name})"
        for each in conflicts(assignment.checker(), assignment.cluster, assignment.profile.clean)
    ]


def _listed(tag: str, head: str, items: Iterable[str], room: int, cost: Callable[[str], int]) -> str:
    """The leading items that fit, or nothing."""
    lines = [f"\n- {item}" for item in items]
    fitting = sum(total <= room for total in accumulate(map(cost, lines)))
    return tagged(tag, [head + "".join(lines[:fitting])]) if fitting else ""
