"""A cluster's sentences, how much each counts, and what each needs if it is to stand alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from bartgraphsumm.selection.emphasis import emphases_of
from bartgraphsumm.selection.frames import Frame
from bartgraphsumm.selection.grades import Grade, grade_of
from bartgraphsumm.selection.manners import Manner, manners_of
from bartgraphsumm.selection.stretches import Stretch, stretches_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.leaning import leans_back, object_leans_back, takes_back_previous
from bartgraphsumm_english.mail.notes import footer_of
from bartgraphsumm_english.points import is_courtesy, is_credential
from bartgraphsumm_english.quotations import narration_of
from bartgraphsumm_english.small_talk import is_patter, preamble_of, warm_up_of
from bartgraphsumm_english.terms import content_words
from bartgraphsumm_english.words import one_line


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
    manners = manners_of(documents)
    cluster = Counter(manners.values())
    for number, manner in manners.items():
        own = Manner.LONG if keeps_voice and manner is Manner.NEWS else manner
        yield from _sentences_in(documents[number], number, own, cluster)


def _sentences_in(document: Document, number: int, manner: Manner, cluster: Counter[Manner]) -> Iterator[Sentence]:
    stretches = stretches_of(document)
    pairs = list(zip_longest(stretches, stretches[1:]))
    answered = [manner is Manner.SPOKEN and _answers(following, stretch) for stretch, following in pairs]
    grades = _grades_of(stretches, answered, manner, document)
    story = [stretch for stretch, grade in zip(stretches, grades, strict=True) if grade is Grade.STORY]
    emphases = iter(emphases_of(story, document, manner, cluster))
    previous = None
    for (stretch, following), grade, is_answered in zip(pairs, grades, answered, strict=True):
        is_story = grade is Grade.STORY
        previous = Sentence(
            Place(number, stretch.start, stretch.end),
            stretch.framed,
            grade,
            needs_previous=is_story and _leans_on(previous, stretch.without_box, manner),
            quoted_share=0 if grade is Grade.FURNITURE else 1 - len(narration_of(stretch.text)) / len(stretch.text),
            frame=stretch.frame,
            role=stretch.block.role,
            manner=manner,
            emphasis=next(emphases) if is_story else 1,
            needs_next=is_answered or (is_story and _counters(following, stretch, manner)),
            is_unticked=stretch.is_ticked is False,
        )
        yield previous


def _grades_of(stretches: list[Stretch], answered: list[bool], manner: Manner, document: Document) -> list[Grade]:
    grades = [
        Grade.STORY if is_answered else grade_of(stretch, manner, document)
        for stretch, is_answered in zip(stretches, answered, strict=True)
    ]
    if manner in (Manner.SPOKEN, Manner.UNPUNCTUATED):
        for at in preamble_of([each.text for each in stretches]):
            if grades[at] is Grade.STORY:
                grades[at] = Grade.ASIDE if manner is Manner.SPOKEN else Grade.FURNITURE
    for at in _beside_the_point(stretches, manner, document):
        if grades[at] is Grade.STORY:
            grades[at] = Grade.ASIDE
    return grades


def _beside_the_point(stretches: list[Stretch], manner: Manner, document: Document) -> Sequence[int]:
    """The numbers of those before a talk's business, under a letter's signature, or on its writer's standing."""
    if manner is Manner.UNPUNCTUATED:
        return warm_up_of([each.text for each in stretches])
    if manner is not Manner.NOTE:
        return ()
    footer = {document.blocks[at].start for at in footer_of([one_line(block.text) for block in document.blocks])}
    return [at for at, each in enumerate(stretches) if each.block.start in footer or is_credential(each.text)]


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


def _leans_on(previous: Sentence | None, text: str, manner: Manner) -> bool:
    """In news, what is leant on may be a caption, or lost. In a letter, "It is refused" may be all there is."""
    if not (leans_back(text) or (manner is Manner.NOTE and object_leans_back(text))):
        return False
    if manner is Manner.NEWS:
        return True
    if manner is Manner.LONG:
        return previous is None or previous.role is not Role.HEADING
    return previous is not None and previous.grade is Grade.STORY and manner is not Manner.UNPUNCTUATED
