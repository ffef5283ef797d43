"""How much each of a document's sentences counts, by the signs that it is its writer's point."""

from collections import Counter
from collections.abc import Sequence

from bartgraphsumm.selection.manners import Manner, has_greeting, is_in_own_voice
from bartgraphsumm.selection.stretches import Stretch
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.lexicon import REPORTING_FORMS
from bartgraphsumm_english.mail.notes import is_greeting
from bartgraphsumm_english.points import is_amendment, is_scheduled, names_topic, signs_of_change, signs_of_point
from bartgraphsumm_english.small_talk import COURTESY, small_talk_in
from bartgraphsumm_english.terms import terms_in, terms_of
from bartgraphsumm_english.words import words_of

# How much more a sentence counts for each sign.
_EMPHASIS = 1.8
# People say "we will" and "you have to" more lightly than they write it.
_SHARE_IN_TALK = 0.5
_MOST_RECURRING = 3


def emphases_of(story: Sequence[Stretch], document: Document, manner: Manner, cluster: Counter[Manner]) -> list[float]:
    """A factor for each of the sentences that tell a document's story. `cluster` counts its cluster's manners."""
    if not story:
        return []
    by_place = [_opening_signs(story[0], document, manner, is_alone=cluster.total() == 1)] + [0] * (len(story) - 1)
    # Beside news, the weights that were learnt from it are the better guide.
    if set(cluster) == {Manner.NOTE} and _may_come_late(story, document):
        by_place = _signs_in_letter(story)
    elif set(cluster) == {Manner.UNPUNCTUATED}:
        by_place = _signs_in_speech(story)
    # A form says what is ticked, whatever the words of its other choices.
    return [
        _EMPHASIS ** (-1 if each.is_ticked is False else signs + _own_signs(each, manner))
        for each, signs in zip(story, by_place, strict=True)
    ]


def _may_come_late(story: Sequence[Stretch], document: Document) -> bool:
    """Whether it is a letter, or a notice that gives some background before it says what is to happen when."""
    if has_greeting(document) or is_greeting(document.blocks[0].text):
        return True
    is_notice = document.blocks[0].role is Role.HEADING and REPORTING_FORMS.isdisjoint(words_of(document.text))
    return is_notice and not signs_of_point(story[0].text) and any(is_scheduled(each.text) for each in story[1:])


def _signs_in_letter(story: Sequence[Stretch]) -> list[float]:
    """A letter makes its point at once, or else in a paragraph of its own, often the last, after some small talk."""
    chat = small_talk_in([each.text for each in story])
    chat[0] += 2 * bool(COURTESY.search(story[0].text))
    signs = [signs_of_change(each.text) - 0.5 * words for each, words in zip(story, chat, strict=True)]
    starts = [at for at in range(1, len(story)) if story[at].block is not story[at - 1].block] or [len(story) - 1]
    for at in (*starts, starts[-1]):
        signs[at] += 0.5
    signs[0] += chat[0] < 2
    return signs


def _signs_in_speech(story: Sequence[Stretch]) -> list[float]:
    """A talk may open with anything, so its point is also told by what it dwells on."""
    pieces = [each.text for each in story]
    uses = Counter(term for piece in pieces for term in terms_of(piece))
    signs = []
    for piece, chat in zip(pieces, small_talk_in(pieces), strict=True):
        recurring = sum(uses[term] > 1 for term in terms_in(piece))
        signs.append(0.5 * (min(recurring, _MOST_RECURRING) - max(chat - 1, 0)))
    signs[0] += 0.5
    return signs


def _opening_signs(first: Stretch, document: Document, manner: Manner, is_alone: bool) -> float:
    if manner is Manner.NOTE:
        return 1 if is_in_own_voice(document.text) else 2
    if manner is Manner.NEWS and is_alone:
        # No other article shows that words such as "Getty Images" are its story and not its furniture.
        return 2
    if manner is Manner.UNPUNCTUATED:
        return 0.5
    # Whoever opens a meeting with its topic only announces what the next turns say again, and more.
    return 1 if manner is Manner.SPOKEN and not names_topic(first.text) else 0


def _own_signs(stretch: Stretch, manner: Manner) -> float:
    signs = bool(stretch.is_ticked) + is_amendment(stretch.text)
    if manner is Manner.UNPUNCTUATED:
        signs += names_topic(stretch.text)
    if manner in (Manner.SPOKEN, Manner.UNPUNCTUATED):
        return signs + _SHARE_IN_TALK * signs_of_point(stretch.text)
    return signs + signs_of_point(stretch.text) if manner is Manner.NOTE else signs
