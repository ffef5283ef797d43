"""Whether labelled lines are a conversation, rather than a form, a glossary, a manual or a log."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bartgraphsumm_english.conversation.forms import SHARE_LABELLED_THROUGHOUT, Form, Line, labellings_of, told_apart
from bartgraphsumm_english.conversation.speech import is_narration, is_reaction, is_talk, surnames_of
from bartgraphsumm_english.labels import IN_BRACKETS, Label
from bartgraphsumm_english.labels.speaker_names import (
    is_field,
    is_full_name,
    is_no_english,
    is_rare_name,
    is_written_as_name,
    names_someone,
)
from bartgraphsumm_english.labels.stamps import is_only_time
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words

# A report has a few lines that start with "Note:" or "Source:".
LEAST_SHARE_OF_TURNS = 0.2
# If people clearly take turns from the start of a text, their speeches may be long.
_LEAST_SHARE_OF_LONG_TURNS = 0.04
# With fewer turns than this, a text is a conversation only if it is little else.
_FEWEST_TURNS = 6
_MOST_TURNS_OF_EXCHANGE = 3
_LEAST_SHARE_OF_TALK = 0.25
_LEAST_SHARE_OF_NARRATION = 0.2
# With more paragraphs than this before its first turn, a text is an article that quotes a conversation.
_MOST_PARAGRAPHS_OF_HEAD = 2
_FEWEST_WORDS_OF_CLAUSE = 5
_FEWEST_WORDS_OF_MESSAGE = 4
_HALF = 0.5
_YEAR_AT_END = re.compile(r"\b\d{4}\)?\.$")


class Conversation(NamedTuple):
    """The labels of a conversation.

    Attributes:
        labels: By the numbers of their lines. One without a speaker opens a line that is nobody's, such as "Note: ".
        is_whole: Whether it is all of its text, but for a title or the like.
        is_delimited: Whether its labels have a form that no words could have, so that all between them is said.
        is_narrated: Whether a narrator speaks between its turns, as in a news broadcast or in minutes.
    """

    labels: Mapping[int, Label]
    is_whole: bool
    is_delimited: bool
    is_narrated: bool


class _Turns(NamedTuple):
    """What may be turns: each one's speaker and first words, and their share of the text's paragraphs."""

    speakers: list[str]
    said: list[str]
    share: float

    @property
    def recurring(self) -> int:
        """How many are those of a speaker who has others."""
        return sum(count for count in Counter(self.speakers).values() if count > 1)

    @property
    def voices(self) -> int:
        return len(set(self.speakers))

    @property
    def share_of_talk(self) -> float:
        return sum(map(is_talk, self.said)) / len(self.said)

    @property
    def has_talk(self) -> bool:
        return self.share_of_talk >= _LEAST_SHARE_OF_TALK

    @property
    def share_of_sentences(self) -> float:
        return sum(ends_sentence(words) or is_talk(words) for words in self.said) / len(self.said)

    @property
    def reactions(self) -> int:
        return sum(is_reaction(*pair) for pair in pairwise(self.said))

    def are_by_people(self, *tests: Callable[[str], bool]) -> bool:
        """Whether half of the labels name people, or pass one of these looser tests."""
        uses = Counter(self.speakers).items()
        named = sum(count for name, count in uses if any(test(name) for test in (names_someone, is_full_name, *tests)))
        return 2 * named >= len(self.speakers)


def conversation_in(lines: Sequence[Line]) -> Conversation | None:
    """The conversation that these lines are. Only labels of its one form count: a message may quote "Tom: Yes"."""
    for form, labels in labellings_of(lines):
        if conversation := _judged(told_apart(dict(sorted(labels.items()))), lines, form):
            return conversation
    return None


def _judged(labels: Mapping[int, Label], lines: Sequence[Line], form: Form) -> Conversation | None:
    own = {number: label for number, label in labels.items() if label.speaker}
    is_chat = _is_chat(own)
    if len(labels if is_chat else own) <= 1:
        return None
    first = min(own)
    fields = sum(is_field(label.speaker) if label.speaker else number > first for number, label in labels.items())
    if fields >= len(own) and not is_chat:
        return None
    head = sum(map(_is_paragraph, lines[:first]))
    others = [
        line.text
        for number, line in enumerate(lines[first:], first)
        if not (number in own or line.is_wrapped or is_only_time(line.text))
    ]
    labels_with_words = sum(label.length < len(lines[number].text) for number, label in own.items())
    share = len(own) / max(head + len(others) + labels_with_words, 1)
    if share < _LEAST_SHARE_OF_LONG_TURNS:
        return None
    said = [_first_words(lines, number, label) for number, label in own.items()]
    turns = _Turns([label.speaker for label in own.values()], said, share)
    is_whole = head <= _MOST_PARAGRAPHS_OF_HEAD
    if form is Form.TIMED:
        is_found = (is_whole or share >= LEAST_SHARE_OF_TURNS) and _is_timed_talk(turns, is_chat)
    elif form is Form.STOP:
        is_found = (is_whole or share >= LEAST_SHARE_OF_TURNS or turns.recurring >= _FEWEST_TURNS) and _is_debate(turns)
    elif form is Form.LISTED:
        # Tasks and offices are listed by name too.
        is_found = share >= _HALF and turns.has_talk and _are_speeches(turns)
    elif form is Form.BARE and not _are_speeches(turns):
        is_found = False
    elif share >= (LEAST_SHARE_OF_TURNS if turns.recurring >= _FEWEST_TURNS else _HALF):
        is_found = _is_exchange(turns)
    else:
        opens_text = is_whole if turns.recurring else not head
        is_found = opens_text and _are_long_speeches(turns) and not _is_narrated(others, turns, is_whole)
    if not is_found:
        return None
    return Conversation(labels, is_whole, form is Form.TIMED and is_whole, _is_narrated(others, turns, is_whole))


def _is_narrated(others: Sequence[str], turns: _Turns, is_whole: bool) -> bool:
    if turns.voices == 1:
        # Nobody is named again and again unless another voice comes between.
        return True
    surnames = surnames_of(set(turns.speakers))
    told = sum(is_narration(text, surnames) for text in others if not IN_BRACKETS.fullmatch(text))
    return told > (1 if is_whole else 0) and told >= _LEAST_SHARE_OF_NARRATION * len(others)


def _is_chat(turns: Mapping[int, Label]) -> bool:
    """A program's log has dates too, but its labels are such as "INFO"."""
    return 2 * sum(bool(each.date_length) and not is_field(each.speaker) for each in turns.values()) > len(turns)


def _is_paragraph(line: Line) -> bool:
    return count_words(line.text) >= _FEWEST_WORDS_OF_CLAUSE and ends_sentence(line.text)


def _first_words(lines: Sequence[Line], number: int, label: Label) -> str:
    """A turn's first paragraph, as far as a few lines go."""
    texts = [lines[number].text[label.length :]]
    for line in lines[number + 1 : number + _FEWEST_TURNS]:
        if any(texts) and not line.is_wrapped:
            break
        texts.append("" if is_only_time(line.text) else line.text)
    return " ".join(filter(None, texts))


def _is_timed_talk(turns: _Turns, is_chat: bool) -> bool:
    """A timetable's "Lunch 12:30" names nobody, and comes once."""
    if turns.has_talk and (turns.recurring or is_chat):
        return True
    if is_chat:
        return turns.are_by_people(is_no_english)
    # As in "John 3:16".
    is_verse = turns.voices == 1 and " " not in turns.speakers[0]
    if is_verse or not (turns.recurring or turns.share_of_sentences >= _HALF):
        return False
    return turns.are_by_people(is_no_english) if turns.has_talk else turns.are_by_people()


def _is_debate(turns: _Turns) -> bool:
    """A contract's clauses, a glossary's terms and a bibliography's entries open with a few words and a stop too."""
    are_entries = 2 * sum(bool(_YEAR_AT_END.search(words)) for words in turns.said) > len(turns.said)
    if are_entries or turns.voices == 1 or not turns.has_talk or not any(map(_is_message, turns.said)):
        return False
    stand_out = all(" " in name or (name.isupper() and name.isalpha()) for name in turns.speakers)
    if 2 * turns.recurring < len(turns.speakers):
        return stand_out and turns.are_by_people()
    # A few paragraphs of a story may open with "Tom. ".
    if not stand_out and turns.recurring <= _MOST_TURNS_OF_EXCHANGE and turns.share < SHARE_LABELLED_THROUGHOUT:
        return False
    if turns.are_by_people(is_no_english):
        return True
    # Names that are ordinary words take two more signs. Each reaction is one.
    return stand_out + any(map(names_someone, turns.speakers)) + turns.reactions > 1


def _are_speeches(turns: _Turns) -> bool:
    """Headings and a letter's addresses stand apart too, so such a name takes more to be a label."""
    recurs = turns.recurring > 0 and 2 * (turns.voices - 1) <= len(turns.speakers)
    has_sentences = turns.share_of_sentences >= 1 - _LEAST_SHARE_OF_TALK
    signs = [recurs, has_sentences, turns.share_of_talk >= _HALF]
    # Ordinary words may be a name too, as in "Rose Hill".
    has_names = turns.are_by_people(lambda name: all(signs) and " " in name)
    return turns.voices > 1 and sum(signs) >= 2 and has_names


def _are_long_speeches(turns: _Turns) -> bool:
    if turns.voices == 1 or turns.share_of_talk < _HALF:
        return False
    return turns.are_by_people(is_rare_name) if turns.recurring else turns.are_by_people()


def _is_exchange(turns: _Turns) -> bool:
    """Whether lines that mostly have labels are people's turns. The less the labels show, the more the words must."""
    if turns.voices == 1:
        is_person = turns.are_by_people(is_rare_name) if turns.has_talk else turns.are_by_people()
        return is_person and turns.recurring >= _FEWEST_TURNS
    if 2 * turns.recurring < len(turns.speakers):
        return _is_round_of_remarks(turns)
    if turns.share_of_talk >= _HALF or (turns.has_talk and turns.are_by_people(is_no_english, is_written_as_name)):
        return True
    if turns.are_by_people():
        return 2 * sum(map(_is_message, turns.said)) >= len(turns.said)
    if turns.share_of_sentences < _HALF or not turns.are_by_people(is_written_as_name):
        return False
    if turns.are_by_people(is_rare_name):
        return turns.share >= _HALF
    return turns.share >= SHARE_LABELLED_THROUGHOUT and not _is_cycle(turns)


def _is_round_of_remarks(turns: _Turns) -> bool:
    """People may speak once each, but so come the labels of a form, a glossary or a list of people."""
    if turns.share_of_sentences < _HALF or (turns.voices >= _FEWEST_TURNS and not turns.share_of_talk):
        return False
    if turns.has_talk:
        return turns.are_by_people(is_no_english) or turns.reactions > 0
    pairs = zip(turns.speakers, turns.said, strict=True)
    if all(words.partition(" ")[0] in name.split() for name, words in pairs):
        # As in "Ann Lee: Ann runs the depot."
        return False
    may_define = any(words.startswith(("A ", "An ")) for words in turns.said) or all(map(str.isupper, turns.speakers))
    may_be_terms = may_define or len(turns.speakers) > _MOST_TURNS_OF_EXCHANGE
    return turns.are_by_people() if may_be_terms else turns.are_by_people(is_rare_name)


def _is_message(words: str) -> bool:
    return ends_sentence(words) or count_words(words) >= _FEWEST_WORDS_OF_MESSAGE


def _is_cycle(turns: _Turns) -> bool:
    """Whether the labels always come in the same order, as those of records do."""
    return all(name == later for name, later in zip(turns.speakers, turns.speakers[turns.voices :], strict=False))
