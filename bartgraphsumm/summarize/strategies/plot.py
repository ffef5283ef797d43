"""A plot, sequence by sequence: the writer retells the highlights of each run of scenes, in order."""

import math
from dataclasses import replace

from bartgraphsumm.inputs.encoding import END_TOKENS
from bartgraphsumm.screenplay.extraction import extract
from bartgraphsumm.screenplay.highlights import Highlights, highlights_of
from bartgraphsumm.screenplay.script import Screenplay
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.lengths import PLOT_WORDS, Lengths, lengths_for, words_asked
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.plots.sequences import USUAL_COUNT, USUAL_TOKENS, sequences_of
from bartgraphsumm.summarize.plots.telling import Telling
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan, task_of
from bartgraphsumm.summarize.writers.base import Profile
from bartgraphsumm_english.words import count_words

# About two sentences.
_SEQUENCE_WORDS = PLOT_WORDS // USUAL_COUNT
# A short script is told in more detail than a film: a sequence may be as little as this, in words of prose.
_FEWEST_WORDS_READ = 40


def plot(assignment: Assignment) -> Plan | None:
    """None where nothing of the story is left to tell."""
    cluster, writer, request, profile = assignment.cluster, assignment.writer, assignment.request, assignment.profile
    if not cluster.screenplay:
        return None
    highlights, words = highlights_of(cluster.screenplay), words_asked(request)
    story = highlights.story
    tokens = min(profile.input_limit - END_TOKENS, USUAL_TOKENS)
    kept = _kept(story, cluster.screenplay, profile)
    stretches = [[each for each in run if each in kept] for run in sequences_of(highlights, _count(highlights, words))]
    chosen = [numbers for stretch in stretches if (numbers := highlights.within(stretch, tokens, writer.cost))]
    if not chosen:
        return None

    lengths = _lengths(request, profile, max(1, (words or PLOT_WORDS) // len(chosen)))
    tasks = [task_of(writer.read([highlights.prose(numbers)]), lengths) for numbers in chosen]
    script = ScriptText(cluster.screenplay)
    passages = story.passages_behind([story.statements[each] for numbers in chosen for each in numbers])
    telling = Telling(story.cast, words or PLOT_WORDS)
    selector = Selector({0: script.document})
    return Plan("plot", cluster, selector, script.places_of(passages), tasks, telling.join)


def _count(highlights: Highlights, words: int | None) -> int:
    """How many sequences to cut the story into. Even the shortest plot has an opening and an ending."""
    wanted = max(2, round(words / _SEQUENCE_WORDS)) if words else USUAL_COUNT
    prose_words = sum(count_words(statement.text) for statement in highlights.story.statements)
    return max(1, min(wanted, math.ceil(prose_words / _FEWEST_WORDS_READ)))


def _kept(story: Story, screenplay: Screenplay, profile: Profile) -> set[int]:
    """The statements to choose among: all, unless the user has said what to keep."""
    passages = set(extract(screenplay, profile.extraction) if profile.loading.keep else story.passages)
    return {number for number, statement in enumerate(story.statements) if statement.passages[0] in passages}


def _lengths(request: Request, profile: Profile, words: int) -> Lengths:
    """The token limits for retelling one sequence. No length is forced, since a writer fills it with inventions."""
    words = min(words, 2 * _SEQUENCE_WORDS)
    room = lengths_for(replace(request, words=2 * max(words, _SEQUENCE_WORDS), min_len=None, max_len=None), profile)
    return Lengths(0, room.max_len, words)
