"""A conversation's paragraphs as turns, each with its speaker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.conversation.forms import Line
from bartgraphsumm_english.conversation.recognition import Conversation, conversation_in
from bartgraphsumm_english.conversation.speech import is_narration, is_talk, surnames_of
from bartgraphsumm_english.furniture import is_notice_of_rights
from bartgraphsumm_english.labels import IN_BRACKETS, Label, label_of, possible_label_of, stop_label_of
from bartgraphsumm_english.labels.speaker_names import is_field, is_full_name
from bartgraphsumm_english.labels.stamps import (
    DATE_AND_TIME,
    MARK_AFTER_WORDS,
    TIME,
    is_between_messages,
    is_only_time,
    is_programs_line,
    seconds_in,
    why_set_aside,
)
from bartgraphsumm_english.quotations import narration_of
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BEFORE_LABEL = re.compile(r"(?<!\S)(?P<word>\S{0,40}[.!?…\"”’)\]]) +(?=(?P<start>.{1,62}))")
_TIME_BEFORE_WORDS = re.compile(rf"(?=[\[(]){TIME}\s+", re.VERBOSE)
# Captioners mark a new voice so, even if they cannot name it.
_NEW_VOICE = ">>"
_HEADING_OR_RULE = re.compile(r"#{1,6} |[-=_*~]{3,}$")
_STAGE_DIRECTION = re.compile(r"_?(?:Enter [A-Z]|Re-enter [A-Z]|Exit\.|Exit [A-Z]|Exeunt)")
_CONTINUING = re.compile(r"(?:It|That|Those|There|And|But|Or|So|Also|Then|Otherwise|Because)\b|[-*•\d]")
_CLOSING = re.compile(r"Th(?:e|is) (?:meeting|session|hearing|interview|conversation|transcript|recording)\b")
_MOST_WORDS_OF_REPLY = 6
_MOST_WORDS_OF_HEADING = 6


def with_turns(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with turns for their paragraphs if those are a conversation.

    A turn's later paragraphs keep their role, since they may be items or the like, and get only its speaker.
    """
    spans = _lines_of(blocks)
    conversation = conversation_in([Line(line[0], at > 0) for lines in spans for at, line in enumerate(lines)])
    if conversation is None:
        return list(blocks)
    parts: list[tuple[Block, Label | None]] = []
    number = 0
    for block, lines in zip(blocks, spans, strict=True):
        labels = [conversation.labels.get(number + at) for at in range(len(lines))]
        parts += _parted(block, lines, labels) if lines else [(block, None)]
        number += len(lines)
    return [each for block in _with_speakers(parts, conversation) for each in _with_notices(block, conversation)]


def _lines_of(blocks: Sequence[Block]) -> list[list[re.Match[str]]]:
    """The lines of each paragraph. Turns that have lost the line breaks between them get a line each."""
    lines = [list(_LINE.finditer(block.text)) if block.role is Role.PARAGRAPH else [] for block in blocks]
    names = {line: _names_within(line) for own in lines for line in own}
    uses = Counter(name for own in names.values() for name in own.values())

    def parts_of(line: re.Match[str]) -> Iterator[re.Match[str]]:
        cuts = [at for at, name in names[line].items() if at > line.start() and (uses[name] > 1 or is_full_name(name))]
        for start, end in pairwise([line.start(), *cuts, line.end()]):
            yield from _LINE.finditer(line.string, start, end) if cuts else [line]

    return [[part for line in own for part in parts_of(line)] for own in lines]


def _names_within(line: re.Match[str]) -> dict[int, str]:
    """By their offsets, the name that opens a line and those that open its later sentences as labels."""
    read = _label_in_capitals if _label_in_capitals(line[0]) else label_of
    opening = read(line[0])
    if opening is None or opening.is_timed or is_field(opening.speaker):
        return {}
    names = {line.start(): opening.speaker}
    for found in _BEFORE_LABEL.finditer(line.string, line.start() + opening.length, line.end()):
        label = read(found["start"]) if ends_sentence(found["word"]) else None
        if label is None or label.is_timed or label.length == len(found["start"]) or is_field(label.speaker):
            continue
        if not any(map(ends_sentence, label.speaker.split())):
            names[found.end()] = label.speaker
    return names


def _label_in_capitals(text: str) -> Label | None:
    """That of "CHAIR POWELL. ". After a sentence, "Mr. Smith. " only calls on him."""
    label = stop_label_of(text)
    return label if label and label.speaker.split()[-1].isupper() and "." in text[: label.length] else None


def _parted(
    block: Block, lines: Sequence[re.Match[str]], labels: Sequence[Label | None]
) -> Iterator[tuple[Block, Label | None]]:
    """A paragraph, cut where lines that seemed to be wrapped are not."""
    stand_alone = [len(lines) > 1 and _stands_alone(line[0], label) for line, label in zip(lines, labels, strict=True)]
    firsts = [at for at, label in enumerate(labels) if not at or label or stand_alone[at] or stand_alone[at - 1]]
    for first, following in pairwise([*firsts, len(lines)]):
        part = block.part(lines[first].start(), lines[following - 1].end())
        label = labels[first]
        if label and label.speaker:
            # The words may start on the next line.
            label = replace(label, length=len(part.text) - len(part.text[label.length :].lstrip()))
        yield part, label


def _stands_alone(line: str, label: Label | None) -> bool:
    words = line[label.length :] if label else line
    return is_only_time(line) or is_programs_line(line) or is_between_messages(line) or why_set_aside(words) is not None


def _with_speakers(parts: Sequence[tuple[Block, Label | None]], conversation: Conversation) -> Iterator[Block]:
    """Each part with its speaker: that of its label, or else of the turn that it goes on with."""
    last = max(number for number, (_, label) in enumerate(parts) if label)
    is_recording = all(each.seconds is not None for each in conversation.labels.values() if each.is_timed)
    speaker, seconds = "", None
    awaits_words = is_name_above = has_long_turns = False
    for number, (block, label) in enumerate(parts):
        previous = parts[number - 1][0]
        # A chat's window has names above messages, and its own lines under them. Elsewhere, "Today" was said.
        is_under_message = conversation.is_delimited and is_name_above and not awaits_words
        is_windows_own = is_under_message and is_between_messages(block.text, previous.text)
        if label and label.speaker:
            speaker, awaits_words = label.speaker, label.length == len(block.text)
            is_name_above = awaits_words or "\n" in block.text[: label.length]
            seconds = seconds if label.seconds is None else label.seconds
            yield _said(replace(block, role=Role.TURN, label_length=label.length), speaker, seconds)
        elif block.role in NOT_IN_BODY:
            yield block
        elif is_only_time(block.text):
            seconds = seconds_in(block.text) if is_recording else None
            yield replace(block, role=Role.NOTICE, reason=DATE_AND_TIME)
        elif (label and label.date_length) or is_programs_line(block.text) or is_windows_own:
            yield replace(block, role=Role.NOTICE, reason="system message")
        elif IN_BRACKETS.fullmatch(block.text) and not conversation.is_delimited:
            # As after "[The statement of Ms. Lee follows:]".
            speaker = "" if block.text[:-1].endswith(":") else speaker
            yield block
        else:
            closes_text = number > last and not (has_long_turns and conversation.is_whole)
            if label or not (awaits_words or _goes_on(block, previous, speaker, closes_text, conversation)):
                speaker = ""
            if speaker and (time := _TIME_BEFORE_WORDS.match(block.text)):
                block, seconds = replace(block, label_length=time.end()), seconds_in(time[0])
            has_long_turns = has_long_turns or (bool(speaker) and not awaits_words)
            awaits_words = False
            yield _said(block, speaker, seconds) if speaker else block


def _said(block: Block, speaker: str, seconds: float | None) -> Block:
    return replace(block, speaker=speaker, seconds=block.seconds if seconds is None else seconds)


def _goes_on(block: Block, previous: Block, speaker: str, closes_text: bool, conversation: Conversation) -> bool:
    """Whether a paragraph without a label is still the speaker's. In doubt, it is nobody's."""
    text = block.text
    if not speaker or block.role is Role.HEADING or text.startswith(_NEW_VOICE):
        return False
    # A lone word after a finished sentence may be a user's name.
    is_lone_word = " " not in text and text[-1].isalnum() and ends_sentence(previous.text)
    if conversation.is_delimited or (text[:1].islower() and not is_lone_word):
        return True
    if conversation.is_narrated or _HEADING_OR_RULE.match(text) or _STAGE_DIRECTION.match(text):
        return False
    is_heading_in_capitals = text.isupper() and " " in text and text[-1].isalnum() and not previous.text.isupper()
    if is_heading_in_capitals or is_notice_of_rights(text):
        return False
    if is_talk(narration_of(text)):
        return True
    if is_narration(text, surnames_of([speaker])) or (is_lone_word and block.role is Role.PARAGRAPH):
        return False
    if closes_text:
        # A short reply is rarely the start of a speech.
        is_speech = count_words(previous.words) > _MOST_WORDS_OF_REPLY or not ends_sentence(previous.text)
        return conversation.is_whole and (is_speech or bool(_CONTINUING.match(text))) and not _CLOSING.match(text)
    return not (block.role is Role.PARAGRAPH and _is_fragment(text) and ends_sentence(previous.text))


def _is_fragment(text: str) -> bool:
    """Whether it is a few words that are no sentence: a heading, or a reporter's "Several Members rose—"."""
    return count_words(text) <= _MOST_WORDS_OF_HEADING and text[:1].isupper() and text.removesuffix("—")[-1].isalnum()


def _with_notices(block: Block, conversation: Conversation) -> Iterator[Block]:
    """A message, with what the program wrote into it as blocks of their own."""
    if not block.speaker or not conversation.is_delimited:
        yield block
        return
    if aside := why_set_aside(block.words):
        role, reason = aside
        yield replace(block, role=role, reason=reason)
        return
    label = possible_label_of(block.text) if block.label_length else None
    start = label.date_length if label else 0
    mark = MARK_AFTER_WORDS.search(block.text, block.label_length)
    if start:
        yield _notice(block.part(0, start), DATE_AND_TIME)
    yield block.part(start, mark.start() if mark else len(block.text))
    if mark:
        yield _notice(block.part(*mark.span()), "edit mark" if mark["edit"] else "attachment")


def _notice(block: Block, reason: str) -> Block:
    return replace(block, role=Role.NOTICE, reason=reason, speaker="", label_length=0)
