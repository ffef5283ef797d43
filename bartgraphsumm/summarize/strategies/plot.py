"""A plot from a writer that reads only a page or two: it summarizes runs of scenes in order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.inputs.encoding import passages_within
from bartgraphsumm.screenplay.extraction import Passage, text_of
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.summarize.lengths import PLOT_WORDS, TOKENS_PER_WORD, lengths_for
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.strategies.in_parts import PART_WORDS
from bartgraphsumm.summarize.strategies.plan import Plan, read_excerpt, task_of
from bartgraphsumm.summarize.writers.base import AnyWriter
from bartgraphsumm.text.prose import count_words, finished_sentences, leading_sentences

# A run may overshoot its even share by a passage.
_FILL = 0.9
_MOST_PART_WORDS = 4 * PART_WORDS
# Longer runs would leave a writer with a long context one or two parts, and so a short plot.
_LONGEST_RUN = 1024


def plan(cluster: Cluster, writer: AnyWriter, request: Request) -> Plan | None:
    if not cluster.screenplay:
        return None
    profile, words = writer.profile, _words_asked(request)
    room = int(min(profile.input_limit, _LONGEST_RUN) * _FILL)
    most_runs = max(1, round((words or PLOT_WORDS) / PART_WORDS))
    passages = passages_within(cluster.screenplay, profile.extraction, most_runs * room, writer.cost)
    if not passages:
        return None
    runs = even_runs(passages, room, writer.cost)

    part_words = max(1, min(words // len(runs), _MOST_PART_WORDS)) if words else PART_WORDS
    lengths = lengths_for(replace(request, words=part_words, min_len=None, max_len=None), profile)
    script = ScriptText(cluster.screenplay)
    texts = {0: script.text}
    tasks, read = [], []
    for run in runs:
        # A news model copies headings into its summary as they are.
        prose = [passage for passage in run if not passage.is_heading] or run
        given, places = read_excerpt(writer, text_of(prose), script.places_of(prose), texts)
        tasks.append(task_of(given, lengths, is_plot=True))
        read += places
    return Plan("plot", cluster, tasks, partial(join, part_words=part_words), texts, read)


def even_runs(passages: Sequence[Passage], room: int, cost: Callable[[str], int]) -> list[list[Passage]]:
    """The fewest runs of equal length that have about `room` tokens at most."""
    costs = [cost(passage.text) for passage in passages]
    total = sum(costs)
    count = math.ceil(total / room)
    runs: dict[int, list[Passage]] = {}
    end = 0
    for passage, tokens in zip(passages, costs, strict=True):
        end += tokens
        runs.setdefault((end - 1) * count // total, []).append(passage)
    return list(runs.values())


def join(parts: Sequence[str], part_words: int) -> str:
    """The whole sentences of each part that fit its words, each only once."""
    sentences = []
    for part in parts:
        short_enough = [each for each in finished_sentences(part) if count_words(each) <= part_words]
        sentences += leading_sentences(short_enough, part_words)
    return " ".join(dict.fromkeys(sentences))


def _words_asked(request: Request) -> int | None:
    """A length in tokens is that of the whole plot."""
    if request.words:
        return request.words
    if request.max_len:
        return max(1, int(request.max_len / TOKENS_PER_WORD))
    if request.min_len:
        return max(PLOT_WORDS, int(request.min_len / TOKENS_PER_WORD))
    return None
