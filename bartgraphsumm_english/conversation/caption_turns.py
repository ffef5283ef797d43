"""Who says what in captions, and when."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.conversation.captions import Caption, Captions, Shown
from bartgraphsumm_english.conversation.forms import SHARE_LABELLED_THROUGHOUT, told_apart
from bartgraphsumm_english.conversation.sounds import name_in_brackets, without_sounds
from bartgraphsumm_english.labels import Label, name_line, possible_label_of, whole_label_of
from bartgraphsumm_english.labels.speaker_names import (
    is_field,
    is_person,
    is_sentence,
    is_written_as_name,
    may_be_name,
    names_someone,
)
from bartgraphsumm_english.labels.stamps import is_programs_line
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words

# A dash right before a figure is its sign.
_DASH = r"[-–—](?![$£€]?\.?\d|-)"
_NEW_VOICE = re.compile(rf"(?:>>+|{_DASH}) ?")
_BEFORE_ARROWS = re.compile(r" (?=>>+ ?[^\d\s>])")
_BEFORE_DASH = re.compile(rf"(?<=[.!?…\]]) (?={_DASH})")
_WHOLE_TURN = re.compile(r"-[^\W\d]")
_MOST_WORDS_OF_ODD_NAME = 6
_MOST_SHARE_OF_CHANGES = 0.6
# A long speech is parted about this often, as a writer would part it into paragraphs.
_SECONDS_OF_BLOCK = 30
_LINES_OF_SENTENCE = 10


class _Line(NamedTuple):
    """A line, or one voice's part of it. `mark` is the dash or ">>" that stood before it."""

    seconds: int
    is_first: bool
    voice: str
    mark: str
    text: str


def caption_blocks(file: Captions) -> list[Block]:
    """A turn for each speech, which knows the time of each of its captions. Sounds are notices."""
    turns: list[list[Block]] = []
    notices: dict[int, list[Block]] = {}
    for line, is_new_voice in _said(_with_named_voices(file.captions)):
        if line.role is Role.NOTICE:
            notices.setdefault(len(turns), []).append(line)
        elif turns and not is_new_voice and _goes_on(turns[-1], line):
            turns[-1].append(line.part(line.label_length, len(line.text)))
        else:
            turns.append([line])
    blocks = [_above_captions(line) for line in file.head] + notices.get(0, [])
    for number, turn in enumerate(turns, 1):
        blocks += [Block.joined(turn), *notices.get(number, ())]
    return blocks + file.notices


def _above_captions(line: str) -> Block:
    if is_programs_line(line):
        return Block(Role.NOTICE, line, reason="system message")
    return Block(Role.PARAGRAPH if ends_sentence(line) else Role.HEADING, line)


def _with_named_voices(captions: Sequence[Caption]) -> Sequence[Caption]:
    """In Word, Teams gives the speaker as each caption's first line."""
    names = _names_on_top(captions)
    named = []
    for seconds, (first, *rest) in captions:
        name = names.get(first.text)
        named.append(Caption(seconds, [Shown(name, line.text) for line in rest] if name else [first, *rest]))
    return named


def _names_on_top(captions: Sequence[Caption]) -> dict[str, str]:
    """The first lines that name a speaker, each with the name in full. None do unless most do."""
    tops = [lines for _, lines in captions if len(lines) > 1 and not lines[0].voice]
    uses = Counter(lines[0].text for lines in tops)
    labels = {top: label for top in uses if _may_be_on_top(top) and (label := whole_label_of(top))}
    plain = {top: label.speaker for top, label in labels.items() if may_be_name(label.speaker)}
    are_all_named = 1 < len(captions) == sum(uses[top] for top, name in plain.items() if is_written_as_name(name))
    has_people = are_all_named or any(uses[top] > 1 or is_person(name) for top, name in plain.items())
    # Television sets all its words in capitals.
    if not has_people or all(top.isupper() and not names_someone(top) for top in labels):
        return {}
    sure = {top for top, label in labels.items() if uses[top] > 1 or is_written_as_name(label.speaker)}
    if len(labels) == len(uses):
        # A user's name in lower case stands above the start of a sentence, as a few words of a speech seldom do.
        sure.update(top.text for top, below, *_ in tops if below.text[0].isupper())
    are_most = 2 * sum(uses[top] for top in sure) > len(captions)
    return {top: label.in_full for top, label in labels.items()} if are_most else {}


def _may_be_on_top(line: str) -> bool:
    return bool(name_line(line)) or (may_be_name(line) and not is_sentence(line))


def _said(captions: Sequence[Caption]) -> Iterator[tuple[Block, bool]]:
    """Each line as a turn or a notice, and whether a mark says that another voice speaks it."""
    lines = [line for caption in captions for line in _lines_of(caption)]
    labels = _labels(lines)
    marks = {line.mark[0] for line in lines if line.mark}
    # Some files name a speaker only when another starts. A film's name one only if the viewer cannot tell.
    keeps_speaker = ">" in marks if marks else _names_only_changes(labels, lines)
    label, previous, is_new_voice = None, "", False
    for number, (seconds, is_first, _, mark, text) in enumerate(lines):
        runs_on = not is_first or (not ends_sentence(previous) and not text[:1].isupper())
        if number in labels:
            label, text = labels[number], text[labels[number].length :]
        elif mark or not (keeps_speaker or runs_on or not previous):
            label = None
        if number not in labels and is_programs_line(text) and not is_first:
            yield Block(Role.NOTICE, text, seconds=seconds, reason="system message"), False
            continue
        is_new_voice = is_new_voice or bool(mark)
        previous = "" if number in labels else previous
        words, sounds = without_sounds(text, "" if mark else previous)
        if words:
            turn = Block.turn(label.in_full if label else "", words, seconds=seconds)
            yield replace(turn, speaker=label.speaker if label else ""), is_new_voice
            previous, is_new_voice = words, False
        for sound in sounds:
            yield Block(Role.NOTICE, sound, seconds=seconds, reason="sound"), False


def _lines_of(caption: Caption) -> Iterator[_Line]:
    is_first = True
    previous = ""
    for voice, shown in caption.lines:
        # Under "-How many came?", "-20 people." has the second voice's dash and no sign.
        if _WHOLE_TURN.match(previous) and ends_sentence(previous) and shown.startswith("-"):
            shown = f"- {shown[1:].lstrip()}"
        previous = shown
        for part in _BEFORE_DASH.split(shown) if _NEW_VOICE.match(shown) else [shown]:
            for text in _BEFORE_ARROWS.split(part):
                mark = found[0] if (found := _NEW_VOICE.match(text)) else ""
                yield _Line(caption.seconds, is_first, voice, mark, text[len(mark) :])
                is_first = False


def _labels(lines: Sequence[_Line]) -> dict[int, Label]:
    """The lines' speakers, by a tag or in their text."""
    voices = {voice: _voice(voice) for voice in {line.voice for line in lines} if voice}
    labels = {number: voices[line.voice] for number, line in enumerate(lines) if line.voice}
    possible = {at: label for at, line in enumerate(lines) if not line.voice and (label := _label_in(line.text))}
    uses = Counter(label.speaker for label in possible.values())
    firsts = sum(lines[number].is_first for number in possible)
    is_named_throughout = firsts > 1 and firsts >= SHARE_LABELLED_THROUGHOUT * sum(line.is_first for line in lines)
    has_regular = any(count > 1 and is_written_as_name(name) and not is_field(name) for name, count in uses.items())
    for number, label in possible.items():
        name, line = label.speaker, lines[number]
        opens = bool(line.mark) or number == 0 or ends_sentence(lines[number - 1].text)
        words = line.text[label.length :]
        if line.text.startswith(("[", "(")) and ":" not in line.text[: label.length]:
            # "[Stone] said so" only puts in the name for a "he".
            is_label = uses[name] > 1 or not words[:1].islower() or name.isupper()
        elif is_named_throughout and line.is_first:
            is_label = uses[name] > 1 or (count_words(name) <= _MOST_WORDS_OF_ODD_NAME and not is_field(name))
        elif is_field(name) or not may_be_name(name):
            is_label = False
        elif has_regular and line.is_first and " " not in name and words[:1].isupper():
            # Such as "Stone: " or "émile: ", whose words would go to the speaker before.
            is_label = name[0].isupper() or opens or is_person(name)
        elif not is_written_as_name(name):
            is_label = opens and uses[name] > 1
        elif uses[name] > 1 or name.isupper() or line.mark:
            is_label = True
        else:
            is_label = (opens or line.is_first) and (" " in name or is_person(name))
        if is_label:
            labels[number] = label
    return told_apart(labels)


def _voice(name: str) -> Label:
    return replace(whole_label_of(name) or Label(name, 0, in_full=name), length=0)


def _label_in(text: str) -> Label | None:
    """The label of a line. "Meet Ann 10:30" only looks like a name and its time, and "[Music]" like a name."""
    label = possible_label_of(text)
    if label and label.speaker and not label.is_timed and not text.startswith(("<", "A.", "Q.")):
        return label
    return name_in_brackets(text)


def _names_only_changes(labels: Mapping[int, Label], lines: Sequence[_Line]) -> bool:
    if any(line.voice for line in lines):
        return False
    speakers = [labels[number].speaker for number in sorted(labels)]
    are_few = len(speakers) <= _MOST_SHARE_OF_CHANGES * sum(line.is_first for line in lines)
    return 0 in labels and are_few and len(set(speakers)) > 1 and all(one != other for one, other in pairwise(speakers))


def _goes_on(turn: Sequence[Block], line: Block) -> bool:
    if line.speaker != turn[0].speaker:
        return False
    length = (line.seconds or 0) - (turn[0].seconds or 0)
    if ends_sentence(turn[-1].text):
        return length < _SECONDS_OF_BLOCK
    # Automatic captions have no full stops to wait for.
    return length < 2 * _SECONDS_OF_BLOCK or any(ends_sentence(each.text) for each in turn[-_LINES_OF_SENTENCE:])
