"""One pass over an extract: the most salient sentences, from anywhere in the documents."""

from collections.abc import Sequence
from dataclasses import replace

from bartgraphsumm.inputs.encoding import excerpts_within
from bartgraphsumm.selection import baselines
from bartgraphsumm.selection.excerpts import Excerpt, joined, places_of, texts_by_document
from bartgraphsumm.selection.manners import Manner, is_in_own_voice
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.selection.sentences import Sentence
from bartgraphsumm.summarize.lengths import lengths_for, usual_words
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan, places_within, task_of
from bartgraphsumm.summarize.writers.base import Profile, Skill
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.leaning import takes_back_previous
from bartgraphsumm_english.points import is_amendment
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import count_words, finished_sentences, leading_sentences, words_of

_TOKENS_READ_PER_WORD = 2.6
_SMALLEST_EXTRACT = 100
# Of a long document's summary, the writer gets this share of the words.
_WRITTEN_SHARE = 0.55
# With this share of its words in turns, boxes, lists or a letter's own voice, an extract is nothing like news.
_MOST_UNLIKE_NEWS = 0.25
# A letter or a form that is no longer than this is given whole.
_BRIEF_WORDS = 100
# Given all of an input this short, a writer copies it from the start, and leaves no room for the point.
_COPIED_WORDS = 200


def in_own_words(assignment: Assignment) -> Plan | None:
    """The source's own sentences, for a conversation, a form or a letter. None for what a writer of news can tell.

    Such a writer drops names and boxes, and the check cannot tell whose "I" is meant.
    """
    if not is_guarded(assignment):
        return None
    selector, words = assignment.selector, _words_wanted(assignment)
    if not assignment.request.words and _words_in(selector) <= _BRIEF_WORDS:
        words = _BRIEF_WORDS
    sentences = selector.most_salient(words)
    if not is_beyond_writer(selector, sentences or selector.most_salient(baselines.DEFAULT_WORDS)):
        return None
    text = joined(sentences, words) or baselines.extract(list(selector.documents.values()), "lead", words)
    return Plan("extract", assignment.cluster, selector, places_of(sentences), text=text)


def is_guarded(assignment: Assignment) -> bool:
    """Whether the writer is one of news, and the user has not asked for its own words."""
    return _is_completed(assignment) and not assignment.request.wants_the_model


def is_beyond_writer(selector: Selector, sentences: Sequence[Excerpt]) -> bool:
    """Whether so many of these sentences are unlike news that they are better given as they stand."""
    if all(each.manner is Manner.NOTE for each in selector.sentences) and any(map(_is_personal, selector.sentences)):
        return True
    # The writer learnt from clusters that had blogs and statements among their articles.
    is_alone = len({each.place.document for each in sentences}) == 1
    if is_alone and any(is_amendment(each.text) for each in sentences):
        # A writer drops the "Update:", and tells what was overruled as if it still held.
        return True
    unlike = [each for each in sentences if is_framed(each) or (is_alone and _is_personal(each))]
    return count_words(joined(unlike)) > _MOST_UNLIKE_NEWS * count_words(joined(sentences))


def is_framed(sentence: Excerpt) -> bool:
    """Whether it has a name, a box, a lead-in, a row's brackets or a "That is not true.", which a writer might drop."""
    text = sentence.text
    is_row = text.startswith("[") and text.endswith("]")
    is_taken_back = any(map(takes_back_previous, split_sentences(text)[1:]))
    return bool(sentence.frame or is_row or BOX.search(text) or is_taken_back)


def extract(assignment: Assignment) -> Plan | None:
    """The writer rewrites as much as it can read. None where no sentence fits."""
    return _of_salient(assignment, assignment.request)


def half_written(assignment: Assignment) -> Plan | None:
    """The writer makes about half of the summary, and the repair adds the conclusions and parts that it passed over.

    A writer of news tells only how a long document starts. None if there is no repair to add the rest.
    """
    if not _is_completed(assignment):
        return None
    words = _words_wanted(assignment)
    share = max(1, round(words * _WRITTEN_SHARE))
    plan = _of_salient(assignment, replace(assignment.request, words=share))

    def join(written: Sequence[str]) -> str:
        return " ".join(leading_sentences(finished_sentences("".join(written)), share))

    return replace(plan, join=join) if plan else None


def of_sentences(
    assignment: Assignment, request: Request, selector: Selector, sentences: Sequence[Excerpt], words: int
) -> Plan:
    """One pass over these sentences of the selector's documents. A repair may complete the summary to `words`."""
    texts = texts_by_document(sentences)
    given = assignment.writer.read(list(texts.values()))
    read = []
    for (number, text), reach in zip(texts.items(), given.reach, strict=True):
        places = places_of(sentence for sentence in sentences if sentence.place.document == number)
        read += places_within(reach, text, places, selector.documents)
    task = task_of(given, lengths_for(request, assignment.profile))
    plan = Plan("extract", assignment.cluster, selector, read, [task], excerpts=sentences)
    if not _is_completed(assignment):
        return plan
    # The writer stops where it would. What it leaves short, the source's own sentences make up.
    return replace(plan, tasks=[replace(task, min_len=0)], complete_to=words)


def _of_salient(assignment: Assignment, request: Request) -> Plan | None:
    """`request` is what the writer is asked for, which may be fewer words than the whole summary is to have."""
    selector, words = assignment.selector, _words_wanted(assignment)
    sentences = given = excerpts_within(selector, _budget(assignment.profile, request), assignment.writer.cost)
    if is_guarded(assignment):
        # The repair may add these in the source's words.
        sentences = given = [each for each in sentences if not is_framed(each)] or sentences
        if _words_in(selector) <= _COPIED_WORDS:
            given = [each for each in selector.most_salient(words) if not is_framed(each)] or sentences
    return replace(of_sentences(assignment, request, selector, given, words), excerpts=sentences) if sentences else None


def _is_personal(sentence: Excerpt | Sentence) -> bool:
    if sentence.manner in (Manner.NOTE, Manner.PLAIN):
        return is_in_own_voice(sentence.text) or "please" in words_of(sentence.text)
    return sentence.manner is Manner.UNPUNCTUATED


def _words_in(selector: Selector) -> int:
    return sum(count_words(each.text) for each in selector.sentences)


def _words_wanted(assignment: Assignment) -> int:
    return assignment.request.words or usual_words(each.text for each in assignment.selector.documents.values())


def _is_completed(assignment: Assignment) -> bool:
    profile, request = assignment.profile, assignment.request
    is_repaired = request.repairs_for(profile.is_repaired)
    return profile.skill is Skill.EXTRACTS and is_repaired and not request.has_token_lengths


def _budget(profile: Profile, request: Request) -> int:
    """A writer that was taught on extracts tells what it is given, so a short summary needs a short extract."""
    if profile.skill is Skill.EXTRACTS and request.words:
        return min(profile.input_limit, max(_SMALLEST_EXTRACT, round(request.words * _TOKENS_READ_PER_WORD)))
    return profile.input_limit
