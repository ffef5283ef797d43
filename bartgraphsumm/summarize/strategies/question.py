"""A summary that answers a question: the writer gets only the sentences that bear on it."""

from dataclasses import replace

from bartgraphsumm.faithfulness.revising import text_of
from bartgraphsumm.selection.baselines import DEFAULT_WORDS
from bartgraphsumm.summarize.lengths import TOKENS_PER_WORD
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.extract import is_beyond_writer, is_framed, is_guarded, of_sentences
from bartgraphsumm.summarize.strategies.in_parts import PART_WORDS, even_runs, of_runs
from bartgraphsumm.summarize.strategies.no_writer import answer_as_it_is
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan
from bartgraphsumm.summarize.writers.base import Skill
from bartgraphsumm_english.words import count_words

# A model would only pad an answer this short.
_MOST_WORDS_AS_THEY_ARE = 50
# The rest of its limit is for what stands around each document.
_FILL = 0.9


def answer_at_once(assignment: Assignment) -> Plan:
    """One pass over the relevant sentences. If they are few, they are the answer as they stand."""
    request, answer = assignment.request, assignment.answer
    words = _words_wanted(request)
    if assignment.profile.skill is Skill.INSTRUCTIONS:
        room = int(assignment.profile.input_limit * _FILL) - assignment.writer.cost(str(request.query))
        sentences = answer.excerpts(room, assignment.writer.cost, only_relevant=False)
        needs_writer = True
    else:
        sentences = answer.excerpts(words)
        needs_writer = request.wants_the_model or count_words(text_of(sentences)) > min(words, _MOST_WORDS_AS_THEY_ARE)
        if is_guarded(assignment) and (
            any(map(is_framed, sentences)) or is_beyond_writer(assignment.selector, sentences)
        ):
            needs_writer = False
    if not (sentences and needs_writer):
        return answer_as_it_is(assignment.cluster, answer, sentences, request.words)
    return _with_query(of_sentences(assignment, request, answer.selector, sentences, words), assignment)


def answer_in_parts(assignment: Assignment) -> Plan | None:
    """A pass over each run of the relevant sentences. None if they make only one, or if one pass is called for."""
    request, answer = assignment.request, assignment.answer
    if request.has_token_lengths:
        return None
    words = _words_wanted(request)
    sentences = answer.excerpts(words)
    length = count_words(text_of(sentences))
    count = round(min(length, words) / PART_WORDS)
    if count < 2:
        return None
    runs = even_runs(sentences, count, assignment.writer.cost)
    return _with_query(of_runs(assignment, answer.selector, runs, length / len(runs)), assignment)


def _words_wanted(request: Request) -> int:
    if request.words:
        return request.words
    return round(request.max_len / TOKENS_PER_WORD) if request.max_len else DEFAULT_WORDS


def _with_query(plan: Plan, assignment: Assignment) -> Plan:
    return replace(plan, addresses_query=assignment.answer.is_addressed)
