"""An outline in the source's own words. A writer of BART's size cannot retell dialogue: a third comes out false."""

from collections.abc import Mapping

import numpy as np

from bartgraphsumm.moments.lines import Genre, Lines
from bartgraphsumm.screenplay.extraction import extract
from bartgraphsumm.screenplay.script import Screenplay
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.selection.baselines import DEFAULT_WORDS
from bartgraphsumm.selection.manners import has_signs_of_news, is_long, is_unpunctuated
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.summarize.lengths import words_asked
from bartgraphsumm.summarize.outlines.choosing import Outline
from bartgraphsumm.summarize.outlines.documents import lines_of
from bartgraphsumm.summarize.outlines.films import film_outline, usual_film_words
from bartgraphsumm.summarize.outlines.records import record_outline
from bartgraphsumm.summarize.outlines.worth import worth_for, worth_of
from bartgraphsumm.summarize.strategies.plan import Assignment, Plan
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.words import count_words

# A shorter conversation is given nearly whole.
_FEWEST_WORDS_OF_MEETING = 200
# Times and speakers take words, and a meeting has many decisions and tasks, none of which can stand for another.
_MEETING_WORDS, _SHARE_OF_MEETING = 600, 0.4
# With no line as likely as this to have a role, a text in sections is no report: a novel, say.
_LEAST_CHANCE_OF_ROLE = 0.3


def outlined(assignment: Assignment) -> Plan | None:
    """None for any input but a film, a conversation or a report, and where no moment of the last two fits."""
    cluster, request = assignment.cluster, assignment.request
    if cluster.screenplay:
        return _of_film(assignment, cluster.screenplay) if request.strategy in ("auto", "plot", "parts") else None
    genre = None if request.wants_the_model else genre_of(assignment.documents)
    return _of_record(assignment, genre) if genre else None


def genre_of(documents: Mapping[int, Document]) -> Genre | None:
    """Whether the documents are a meeting, a report, or neither."""
    own = list(documents.values())
    if own and all(each.kind is Kind.CONVERSATION and not is_unpunctuated(each) for each in own):
        speakers = {block.speaker for each in own for block in each.blocks if block.speaker}
        is_meeting = len(speakers) > 1 and sum(count_words(each.text) for each in own) >= _FEWEST_WORDS_OF_MEETING
        return Genre.MEETING if is_meeting else None
    # Of several reports, an outline would not say which one finds what.
    is_report = len(own) == 1 and own[0].kind is Kind.REPORT and is_long(documents)
    return Genre.REPORT if is_report and not has_signs_of_news(own[0]) else None


def _of_film(assignment: Assignment, screenplay: Screenplay) -> Plan:
    story, script = Story(screenplay), ScriptText(screenplay)
    request, profile = assignment.request, assignment.profile
    worth, is_addressed = _worth(assignment, story.lines, _chances(assignment, story.lines))
    if profile.loading.keep and not request.query:
        kept = set(extract(screenplay, profile.extraction))
        worth *= [story.statements[line.turn].passages[0] in kept for line in story.lines.lines]
    words = words_asked(request) or (DEFAULT_WORDS if request.query else usual_film_words(story))
    outline = film_outline(story, script, worth, words, is_whole=not request.query)
    return _plan(assignment, {0: script.document}, outline, is_addressed)


def _of_record(assignment: Assignment, genre: Genre) -> Plan | None:
    documents = assignment.documents
    text, sentences = lines_of(genre, documents)
    chances = _chances(assignment, text)
    if genre is Genre.MEETING:
        in_all = sum(count_words(each.text) for each in documents.values())
        usual = DEFAULT_WORDS if assignment.request.query else min(_MEETING_WORDS, round(_SHARE_OF_MEETING * in_all))
    elif chances.sum(axis=1).max(initial=0) >= _LEAST_CHANCE_OF_ROLE:
        usual = DEFAULT_WORDS
    else:
        return None
    worth, is_addressed = _worth(assignment, text, chances)
    outline = record_outline(text, sentences, documents, worth, assignment.request.words or usual)
    return _plan(assignment, documents, outline, is_addressed) if outline.places else None


def _chances(assignment: Assignment, text: Lines) -> np.ndarray:
    from bartgraphsumm.summarize.outlines.reading import shared_role_reader

    return shared_role_reader(assignment.profile.loading.device).chances(text)


def _worth(assignment: Assignment, text: Lines, chances: np.ndarray) -> tuple[np.ndarray, bool | None]:
    query, device = assignment.request.query, assignment.profile.loading.device
    return worth_for(query, text, chances, device) if query and text.lines else (worth_of(text, chances), None)


def _plan(
    assignment: Assignment, documents: Mapping[int, Document], outline: Outline, is_addressed: bool | None
) -> Plan:
    cluster, selector = assignment.cluster, Selector(documents)
    return Plan("outline", cluster, selector, outline.places, text=outline.text, addresses_query=is_addressed)
