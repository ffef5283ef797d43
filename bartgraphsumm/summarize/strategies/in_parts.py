"""A long summary from a model that was taught short ones: it rewrites runs of the most salient sentences.

Forced to write 250 words at once, such a model runs out of things to say and makes some up.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.revising import Checked, Draft, Passage
from bartgraphsumm.selection.excerpts import Excerpt, places_of
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.lengths import SUMMARY_WORDS, Lengths
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan, places_within, task_of
from bartgraphsumm_english.lexicon import FUNCTION_WORDS
from bartgraphsumm_english.sentences import ends_sentence, split_sentences
from bartgraphsumm_english.words import count_words, leading_sentences, words_of

# About what bart-large-cnn writes when it is left alone.
PART_WORDS = 65
# A shorter summary is better written in one pass.
_FEWEST_WORDS = 100
# But one pass over a long document's extract would not get to its conclusions.
_FEWEST_WORDS_OF_A_REPORT = 50
# Tokens for each word of a part. These, and the shares below, were chosen on Multi-News's validation split.
_TOKENS_READ = 1.77
_FEWEST_TOKENS_WRITTEN = 1.2
_MOST_TOKENS_WRITTEN = 1.85
_FORCED_SHARE = 0.8
# Of a written sentence's content words, the share that the cluster has to have.
_GROUNDED_SHARE = 0.7


def in_parts(assignment: Assignment) -> Plan | None:
    """A pass over each run of the most salient sentences. None for a short summary, or a short cluster."""
    words, selector = assignment.request.words or SUMMARY_WORDS, assignment.selector
    if words < (_FEWEST_WORDS_OF_A_REPORT if selector.is_long else _FEWEST_WORDS):
        return None
    most_parts = max(2, math.ceil(words / PART_WORDS))
    part_words = words / most_parts
    runs = _salient_runs(selector, most_parts, round(part_words * _TOKENS_READ), assignment.writer.cost)
    return of_runs(assignment, selector, runs, part_words) if runs else None


def of_runs(assignment: Assignment, selector: Selector, runs: Sequence[Sequence[Excerpt]], part_words: float) -> Plan:
    """A pass over each of these runs of the selector's sentences, each for about so many words."""
    cluster, profile = assignment.cluster, assignment.profile
    most = min(round(part_words * _MOST_TOKENS_WRITTEN), profile.output_limit)
    lengths = Lengths(min(round(part_words * _FEWEST_TOKENS_WRITTEN), most), most, round(part_words), _FORCED_SHARE)
    tasks, read = [], []
    for run in runs:
        text = "\n".join(sentence.text for sentence in run)
        given = assignment.writer.read([text])
        tasks.append(task_of(given, lengths))
        read += places_within(given.reach[0], text, places_of(run), selector.documents)
    joined = partial(join, cluster=cluster, words=assignment.request.words)
    return Plan("parts", cluster, selector, read, tasks, joined, excerpts=[each for run in runs for each in run])


def _salient_runs(
    selector: Selector, most_runs: int, run_tokens: int, cost: Callable[[str], int]
) -> list[list[Excerpt]]:
    """The most salient sentences, in runs of about equal cost. There are none if they would not fill two."""
    count = min(most_runs, sum(count_words(each.text) for each in selector.documents.values()) // run_tokens)
    if count < 2:
        return []
    sentences = selector.most_salient(count * run_tokens, cost)
    # Text without sentence ends, or one that only repeats itself, leaves too little to choose.
    if sum(cost(sentence.text) for sentence in sentences) < count * run_tokens / 2:
        return []
    return even_runs(sentences, count, cost)


def even_runs(sentences: Sequence[Excerpt], count: int, cost: Callable[[str], int]) -> list[list[Excerpt]]:
    """The sentences, in order, cut into at most `count` runs of about equal cost."""
    costs = [cost(sentence.text) for sentence in sentences]
    total = sum(costs)
    runs: dict[int, list[Excerpt]] = {}
    end = 0
    for sentence, tokens in zip(sentences, costs, strict=True):
        end += tokens
        middle = end - tokens // 2
        runs.setdefault(middle * count // total, []).append(sentence)
    return list(runs.values())


def join(parts: Sequence[str], cluster: Cluster, words: int | None) -> str:
    """The parts' sound sentences. Past `words`, the longest part gives up its last, again and again."""
    kept = _sound_sentences(parts, cluster)
    while words and sum(map(_count_all_words, kept)) > words:
        # Of equally long parts, the later one gives way.
        longest = max(reversed(kept), key=_count_all_words)
        longest.pop()
    sentences = [sentence for part in kept for sentence in part]
    return " ".join(sentences or leading_sentences(split_sentences(parts[0]), words or SUMMARY_WORDS))


def _sound_sentences(parts: Sequence[str], cluster: Cluster) -> list[list[str]]:
    """Each part without the sentences that are unfinished, repeat another, or have little to do with the source."""
    known = {word for text in cluster.texts for word in words_of(text)}

    def checked(sentence: str) -> Checked[None]:
        content = set(words_of(sentence)) - FUNCTION_WORDS
        is_grounded = len(content & known) >= _GROUNDED_SHARE * len(content)
        return Checked(Passage(sentence, None), is_sound=is_grounded and ends_sentence(sentence))

    draft = Draft[None]()
    return [[each.text for each in draft.revise(map(checked, split_sentences(part)))] for part in parts]


def _count_all_words(sentences: list[str]) -> int:
    return sum(map(count_words, sentences))
