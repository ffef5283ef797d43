"""Which strategy an input gets: by its kind, and by what the writer can do or what the user asked for.

The table lists strategies in the order in which they are tried. One that has too little to work with gives way to the
next, and in the end to a single pass: a short cluster, say, makes no parts. `no_writer.py` plans the baselines.
A writer that follows instructions reads everything, by `briefed.py`, and comes to the table only for less than that.
The default comes to it only with what `outlined.py` has no outline for.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.briefed import briefed
from bartgraphsumm.summarize.strategies.extract import extract, half_written, in_own_words
from bartgraphsumm.summarize.strategies.in_parts import in_parts
from bartgraphsumm.summarize.strategies.no_writer import as_it_is
from bartgraphsumm.summarize.strategies.one_pass import one_pass, whole_if_it_fits
from bartgraphsumm.summarize.strategies.outlined import outlined
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan
from bartgraphsumm.summarize.strategies.plot import plot
from bartgraphsumm.summarize.strategies.question import answer_at_once, answer_in_parts
from bartgraphsumm.summarize.writers.base import AnyWriter, Skill
from bartgraphsumm_english.words import count_words

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker

Strategy = Callable[[Assignment], Plan | None]

_FEW_WORDS = 20


class InputKind(Enum):
    # Any input with a `query`.
    QUESTION = auto()
    SCREENPLAY = auto()
    # So few that any model would make up the rest.
    FEW_WORDS = auto()
    # A report, a transcript or other long text, which has to be covered to its end.
    LONG = auto()
    # News, and any other text whose start tells its story.
    SHORT = auto()


# By the writer's skill, or by the name that `--strategy` gives. What is not listed gets a single pass.
STRATEGIES: dict[InputKind, dict[Skill | str, Sequence[Strategy]]] = {
    InputKind.SHORT: {
        Skill.EXTRACTS: [in_own_words, extract],
        Skill.PARAGRAPHS: [in_parts],
        "extract": [extract],
        "parts": [in_parts],
    },
    InputKind.LONG: {
        Skill.EXTRACTS: [in_own_words, half_written, in_parts, extract],
        Skill.PARAGRAPHS: [in_parts, whole_if_it_fits, extract],
        Skill.OTHER: [whole_if_it_fits, in_parts, extract],
        "extract": [extract],
        "parts": [in_parts],
    },
    InputKind.SCREENPLAY: {
        Skill.PARAGRAPHS: [plot],
        Skill.OTHER: [plot],
        "parts": [plot],
        "plot": [plot],
    },
    InputKind.QUESTION: {
        Skill.PARAGRAPHS: [answer_in_parts],
        "parts": [answer_in_parts],
        "plot": [answer_in_parts],
    },
    InputKind.FEW_WORDS: {skill: [as_it_is] for skill in Skill},
}


def plan_for(
    cluster: Cluster, writer: AnyWriter, request: Request, checker: "Callable[[], Checker] | None" = None
) -> Plan:
    """The plan of the first strategy in the table that can make one."""
    _require_possible(cluster, request)
    assignment = Assignment(cluster, writer, request, checker)
    follows_instructions = assignment.profile.skill is Skill.INSTRUCTIONS
    if request.style != "paragraph" and (not follows_instructions or assignment.profile.loading.prompt):
        raise InputError("--style needs --endpoint or an instruction-tuned --model, and no --prompt of your own")
    if follows_instructions and _kind_of(replace(assignment, checker=None)) is not InputKind.FEW_WORDS:
        plan = briefed(assignment, lambda: _first_plan(assignment))
    else:
        plan = (assignment.profile.gives_outlines and outlined(assignment)) or _first_plan(assignment)
    return replace(plan, writer=writer)


def _first_plan(assignment: Assignment) -> Plan:
    last_resort = answer_at_once if assignment.request.query else one_pass
    plans = (strategy(assignment) for strategy in _strategies_for(assignment))
    return next(filter(None, plans), None) or last_resort(assignment)


def _strategies_for(assignment: Assignment) -> Sequence[Strategy]:
    request, profile, row = assignment.request, assignment.profile, STRATEGIES[_kind_of(assignment)]
    if profile.skill is Skill.INSTRUCTIONS and request.strategy in ("parts", "plot"):
        return []
    if request.strategy != "auto":
        return row.get(request.strategy, [])
    strategies = row.get(profile.skill, [])
    # A limit in tokens, on what is written or on what is read, is that of a single pass.
    if request.has_token_lengths or profile.loading.max_source_tokens:
        return [each for each in strategies if each not in (in_parts, answer_in_parts)]
    return strategies


def _kind_of(assignment: Assignment) -> InputKind:
    request = assignment.request
    if request.query:
        return InputKind.QUESTION
    if assignment.cluster.screenplay:
        return InputKind.SCREENPLAY
    words = sum(count_words(each.text) for each in assignment.selector.documents.values())
    if 0 < words <= min(_FEW_WORDS, request.words or _FEW_WORDS) and not request.wants_the_model:
        return InputKind.FEW_WORDS
    return InputKind.LONG if assignment.selector.is_long else InputKind.SHORT


def _require_possible(cluster: Cluster, request: Request) -> None:
    if cluster.screenplay:
        return
    if request.strategy == "plot" and not cluster.is_empty:
        raise InputError(f"Cluster {cluster.id} is not a screenplay, so it has no plot; if it is one, add --screenplay")
    if request.strategy == "parts" and request.has_token_lengths:
        raise InputError("--min-len and --max-len are for one pass; give a summary in parts its length with --words")
