"""A cluster's sentences, how much each counts, and what each needs if it is to stand alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from bartgraphsumm.selection.frames import Frame
from bartgraphsumm.selection.grades import Grade, grade_of
from bartgraphsumm.selection.manners import Manner, is_in_own_voice, manners_of
from bartgraphsumm.selection.stretches import Stretch, stretches_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.leaning import leans_back, takes_back_previous
from bartgraphsumm_english.points import is_amendment, is_courtesy, is_patter, names_topic, signs_of_point
from bartgraphsumm_english.quotations import narration_of, quotation_at
from bartgraphsumm_english.terms import content_words

# How much more a sentence counts for each sign that it is its writer's point.
_EMPHASIS = 1.8
# People say "we will" and "you have to" more lightly than they write it.
_SHARE_IN_TALK = 0.5


@dataclass(frozen=True)
class Sentence:
    """A sentence, or those that cannot be parted, as when they share one quotation.

    Attributes:
        text: Its frame's label and then what stands at `place`, with a closing mark if its quotation runs on.
        needs_previous: Its pronoun's antecedent or its speaker is in the sentence before.
        quoted_share: How much of it is within quotation marks.
        frame: What it is said under, such as its speaker's name or an empty box.
        role: That of its block.
        manner: That of its document.
        emphasis: How much it counts beside others with the same words.
        needs_next: The next sentence answers it or takes it back.
        is_unticked: It or its heading has an empty box.
    """

    place: Place
    text: str
    grade: Grade
    needs_previous: bool = False
    quoted_share: float = 0
    frame: Frame = field(default_factory=Frame)
    role: Role = Role.PARAGRAPH
    manner: Manner = Manner.NEWS
    emphasis: float = 1
    needs_next: bool = False
    is_unticked: bool = False

    @property
    def said(self) -> str:
        """The text without its frame."""
        return self.text.removeprefix(self.frame.label)


def sentences_of(documents: Mapping[int, Document], keeps_voice: bool = False) -> Iterator[Sentence]:
    """Each sentence that has words, without its dateline. `documents` go by their places in the cluster.

    With `keeps_voice`, no document is taken for news: "I" and "we" belong to the story, as they do in a report.
    """
    for number, manner in manners_of(documents).items():
        own = Manner.LONG if keeps_voice and manner is Manner.NEWS else manner
        yield from _sentences_in(documents[number], number, own, is_alone=len(documents) == 1)


def _sentences_in(document: Document, number: int, manner: Manner, is_alone: bool) -> Iterator[Sentence]:
    previous = None
    opening_signs = _opening_signs(document, manner, is_alone)
    stretches = stretches_of(document)
    for stretch, following in zip_longest(stretches, stretches[1:]):
        is_answered = manner is Manner.SPOKEN and _answers(following, stretch)
        is_mid_quotation = quotation_at(document.quotations, stretch.start) is not None
        grade = Grade.STORY if is_answered else grade_of(stretch, manner, is_mid_quotation)
        is_story = grade is Grade.STORY
        previous = Sentence(
            Place(number, stretch.start, stretch.end),
            stretch.framed,
            grade,
            needs_previous=is_story and _may_lean_on(previous, manner) and leans_back(stretch.without_box),
            quoted_share=0 if grade is Grade.FURNITURE else 1 - len(narration_of(stretch.text)) / len(stretch.text),
            frame=stretch.frame,
            role=stretch.block.role,
            manner=manner,
            emphasis=_EMPHASIS ** _signs_of(stretch, manner, opening_signs) if is_story else 1,
            needs_next=is_answered or (is_story and _counters(following, stretch, manner)),
            is_unticked=stretch.is_ticked is False,
        )
        yield previous
        if is_story:
            opening_signs = 0


def _answers(reply: Stretch | None, question: Stretch) -> bool:
    """Whether the one ends a turn by asking about something, and the other opens the next turn."""
    if not reply or not reply.block.speaker or question.block.speaker in ("", reply.block.speaker):
        return False
    is_asked = question.text.endswith("?") and bool(content_words(question.text)) and not is_courtesy(question.text)
    return is_asked and not reply.text.endswith("?")


def _counters(following: Stretch | None, claim: Stretch, manner: Manner) -> bool:
    """Whether the next paragraph or turn takes a claim back, or the next piece of speech is its "but"."""
    if not following:
        return False
    if following.block is not claim.block:
        return following.block.role in (Role.PARAGRAPH, Role.TURN) and takes_back_previous(following.text)
    return manner is Manner.UNPUNCTUATED and following.text.lower().startswith("but ") and not is_patter(following.text)


def _opening_signs(document: Document, manner: Manner, is_alone: bool) -> float:
    """How much its first sentence counts. A letter may come to its point late, but a notice opens with it."""
    if manner is Manner.NOTE:
        return 1 if is_in_own_voice(document.text) else 2
    if manner is Manner.NEWS and is_alone:
        # No other article shows that words such as "Getty Images" are its story and not its furniture.
        return 2
    return {Manner.SPOKEN: 1, Manner.UNPUNCTUATED: 0.5}.get(manner, 0)


def _may_lean_on(previous: Sentence | None, manner: Manner) -> bool:
    """In news, what is leant on may be a caption, or lost. In a letter, "It is refused" may be all there is."""
    if manner is Manner.NEWS:
        return True
    if manner is Manner.LONG:
        return previous is None or previous.role is not Role.HEADING
    return previous is not None and previous.grade is Grade.STORY and manner is not Manner.UNPUNCTUATED


def _signs_of(stretch: Stretch, manner: Manner, opening_signs: float) -> float:
    """How many signs there are that it is its writer's point."""
    if stretch.is_ticked is False:
        # A form says what is ticked, whatever the words of its other choices.
        return -1
    signs = opening_signs + bool(stretch.is_ticked) + is_amendment(stretch.text)
    if manner is Manner.UNPUNCTUATED:
        signs += names_topic(stretch.text)
    elif manner is Manner.SPOKEN and names_topic(stretch.text):
        # Whoever opens a meeting only announces what the next turns say again, and more.
        signs -= opening_signs
    if manner in (Manner.SPOKEN, Manner.UNPUNCTUATED):
        return signs + _SHARE_IN_TALK * signs_of_point(stretch.text)
    return signs + signs_of_point(stretch.text) if manner is Manner.NOTE else signs
