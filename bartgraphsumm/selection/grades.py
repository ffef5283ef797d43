"""How fit a sentence is for a summary, by the manner of its document."""

import re
from enum import Enum

from bartgraphsumm.selection.manners import Manner, is_in_own_voice
from bartgraphsumm.selection.stretches import Stretch
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.furniture import is_furniture
from bartgraphsumm_english.lexicon import CLAUSE_WORDS
from bartgraphsumm_english.points import is_courtesy, is_retort, signs_of_point
from bartgraphsumm_english.quotations import has_stray_mark, narration_of, quotation_at
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.small_talk import is_patter
from bartgraphsumm_english.stemmer import stem
from bartgraphsumm_english.terms import WORD, content_words
from bartgraphsumm_english.words import count_words

_FEWEST_WORDS = 5
# A sentence this short with nothing like a verb is a caption or an address.
_LONGEST_LABEL = 10
# "My order arrived broken." tells something, and "Sounds good." only answers.
_FEWEST_TERMS_OF_SHORT_TURN = 3
_DAMAGE = re.compile(
    r"""[a-z]["”]\ ["“][A-Z] | [a-z]{2}[.!?]["”]?[A-Z][a-z]  # Two sentences run together.
    | (?:\.\.\.|…)(?:\ [A-Z]|\W{0,3}$)                       # A teaser is cut off.
    | _\w | \w_ | [<>{}]                                     # Markup is left.""",
    re.VERBOSE,
)


class Grade(Enum):
    """How fit a sentence is for a summary.

    Attributes:
        STORY: It tells what its document is for.
        ASIDE: A courtesy, small talk, or in news a question or the writer's own voice. It serves where all else fits.
        ROUGH: A heading, a table's row or a broken sentence. It serves only if little else does.
        FURNITURE: A caption, a notice, a byline or a quoted mail. It serves only if there is nothing else.
    """

    STORY = "story"
    ASIDE = "aside"
    ROUGH = "rough"
    FURNITURE = "furniture"


def grade_of(stretch: Stretch, manner: Manner, document: Document) -> Grade:
    # Allowing captions, repeats and sentences that cannot stand alone would add 0.3 to ROUGE-1 and 0.5 to ROUGE-2 on
    # Multi-News, but reads badly.
    text, block = stretch.text, stretch.block
    if block.role in (*NOT_IN_BODY, Role.CAPTION):
        return Grade.FURNITURE
    if stretch.is_lead_in:
        return Grade.ROUGH
    if manner is Manner.UNPUNCTUATED and block.role is not Role.TABLE:
        return Grade.FURNITURE if is_patter(text) else Grade.STORY
    # What someone says is no part of a page.
    if not block.speaker and is_furniture(text, is_in_news=manner is Manner.NEWS):
        return Grade.FURNITURE
    if block.role is Role.TABLE or quotation_at(document.quotations, stretch.start) is not None or has_stray_mark(text):
        return Grade.ROUGH
    if block.speaker and is_retort(text):
        return Grade.ASIDE
    if block.role is not Role.HEADING and BOX.search(text, 1):
        return Grade.STORY
    if manner in (Manner.NOTE, Manner.PLAIN, Manner.SPOKEN):
        return _grade_in_plain_text(stretch.without_box, block, is_note=manner is Manner.NOTE)
    return _grade_in_article(stretch.without_box, block, is_news=manner is Manner.NEWS)


def _grade_in_article(text: str, block: Block, is_news: bool) -> Grade:
    # A chat's message needs neither a capital nor a full stop.
    is_message = bool(block.speaker) and text == block.words
    if block.role is Role.HEADING or _is_damaged(text) or text.isupper() or not (is_message or ends_sentence(text)):
        return Grade.ROUGH
    narration, words = narration_of(text), count_words(text)
    if words < _FEWEST_WORDS or narration.endswith("?") or (is_news and is_in_own_voice(text)):
        return Grade.ASIDE
    is_label = words <= _LONGEST_LABEL and not _has_verb(text)
    has_lost_its_start = not (is_news or is_message) and narration.split()[0].islower()
    return Grade.ROUGH if is_label or has_lost_its_start else Grade.STORY


def _grade_in_plain_text(text: str, block: Block, is_note: bool) -> Grade:
    """In a letter, a form or a chat, a sentence may be short, or lack its capital or its full stop."""
    if block.role is Role.HEADING and not (is_in_own_voice(text) and _is_sentence_without_stop(text)):
        return Grade.ROUGH
    if not (ends_sentence(text) or block.role in (Role.ITEM, Role.TURN) or _is_sentence_without_stop(text)):
        return Grade.ROUGH
    is_question = narration_of(text).endswith("?")
    # A letter's "Are you coming?" wants an answer, and a blog's does not.
    is_rhetorical = is_question and not (_is_pointed(text) if is_note else signs_of_point(text) >= 1)
    if is_courtesy(text) or is_rhetorical:
        return Grade.ASIDE
    if block.role is Role.TURN and (is_question or count_words(text) < _FEWEST_WORDS):
        # After a gap, "Agreed." would answer something else, and so would the next turn a question.
        return Grade.STORY if _stands_alone(text, is_question) else Grade.ASIDE
    return Grade.STORY


def _is_pointed(text: str) -> bool:
    return is_in_own_voice(text) or signs_of_point(text) > 0


def _is_sentence_without_stop(text: str) -> bool:
    """A title, an address and a signature have no stop either."""
    is_line = count_words(text) < _FEWEST_WORDS or text.endswith((",", ":"))
    return not is_line and _has_verb(text) and _is_pointed(text)


def _stands_alone(turn: str, is_question: bool) -> bool:
    terms = len(content_words(turn))
    if signs_of_point(turn) >= 1:
        return terms > 1 or (terms == 1 and not is_question and is_in_own_voice(turn))
    return not is_question and terms >= _FEWEST_TERMS_OF_SHORT_TURN


def _is_damaged(text: str) -> bool:
    return text.count("(") != text.count(")") or bool(_DAMAGE.search(text))


def _has_verb(text: str) -> bool:
    """Whether it has an auxiliary, or an inflected word: the stemmer knows irregular forms too."""
    return any(
        word in CLAUSE_WORDS or (word.islower() and stem(word) != word and not word.endswith("ing"))
        for word in WORD.findall(text)
    )
