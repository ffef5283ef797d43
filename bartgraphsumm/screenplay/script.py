"""A screenplay as the story's parts in order: headings, paragraphs of action, and speeches."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from bartgraphsumm.screenplay import patterns
from bartgraphsumm.screenplay.lines import Line, label_lines

_COLUMN_GAP = re.compile(r"\s{4,}")
_MOST_ELEMENTS_PER_HEADING = 30
_MOST_MEAN_WORDS = 60
_LEAST_SPEECHES_IF_EXPECTED = 4
_LEAST_SPEECHES_WITHOUT_HEADINGS = 300


@dataclass(frozen=True)
class Element:
    """One part of the story, whose `kind` is scene, action or speech. Only a speech has a `speaker`."""

    kind: str
    text: str
    speaker: str = ""


Screenplay = tuple[Element, ...]


def screenplay_of(lines: Sequence[Line]) -> Screenplay:
    """Join labelled lines into elements, without transitions, parentheticals and page matter."""
    builder = _Builder()
    for line in lines:
        if line.kind != "other":
            builder.add(line)
    return builder.finish()


class _Builder:
    """Gathers each line's share of an element. The shares of one element have the same number."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, Element]] = []
        # The right one of two speeches side by side, which waits until the left one has ended.
        self._right_speech: list[tuple[int, Element]] = []
        self._number = 0
        self._previous_kind = ""
        self._speakers = [""]
        self._has_cue = False
        self._second_column = 0

    def add(self, line: Line) -> None:
        continues_action = line.runs_on and line.kind == self._previous_kind == "action"
        if line.kind not in ("dialogue", "parenthetical") and not continues_action:
            self._end_element()
        self._previous_kind = line.kind
        if line.kind == "character":
            self._add_cue(line)
        elif line.kind in ("scene", "action"):
            self._add_narration(line)
        elif line.kind == "dialogue" and len(self._speakers) == 2:
            self._add_side_by_side(line)
        elif line.kind == "dialogue":
            self._add_dialogue(line)

    def finish(self) -> Screenplay:
        self._end_element()
        with_text = [(number, piece) for number, piece in self._pieces if piece.text]
        elements = []
        for _, numbered in groupby(with_text, itemgetter(0)):
            pieces = [piece for _, piece in numbered]
            words = " ".join(piece.text for piece in pieces).split()
            elements.append(Element(pieces[0].kind, " ".join(words), pieces[0].speaker))
        return tuple(elements)

    def _end_element(self) -> None:
        self._pieces += self._right_speech
        self._right_speech = []
        # The number in between is the right speech's.
        self._number += 2

    def _add_cue(self, line: Line) -> None:
        cues = [cue for cue in _COLUMN_GAP.split(line.text) if not cue.startswith("(")] or [line.text]
        self._speakers = [patterns.speaker_name(cue) for cue in cues]
        self._has_cue = bool(self._speakers[0])
        # A speech starts left of its cue, so the columns part half-way between the two cues.
        self._second_column = line.column + math.ceil(line.text.rfind(cues[-1]) / 2)

    def _add_narration(self, line: Line) -> None:
        self._speakers = [""]
        self._has_cue = False
        text = patterns.scene_title(line.text) if line.kind == "scene" else line.text
        self._pieces.append((self._number, Element(line.kind, text)))

    def _add_side_by_side(self, line: Line) -> None:
        columns = _COLUMN_GAP.split(line.text, maxsplit=1)
        if len(columns) == 2:
            left, right = columns
        elif line.column >= self._second_column:
            left, right = "", line.text
        else:
            left, right = line.text, ""
        self._pieces.append((self._number, Element("speech", left, self._speakers[0])))
        self._right_speech.append((self._number + 1, Element("speech", right, self._speakers[1])))

    def _add_dialogue(self, line: Line) -> None:
        """Without a cue above it, a line may start a new speech as "NAME: words"."""
        text = line.text
        if not self._has_cue and (speech := patterns.inline_speech(text)):
            self._end_element()
            speaker, text = speech
            self._speakers = [speaker]
        self._pieces.append((self._number, Element("speech", text, self._speakers[0])))


def is_screenplay(lines: Sequence[Line], is_expected: bool = False) -> bool:
    """Whether these lines are a screenplay's.

    An interview has speakers too, so unless one `is_expected` there have to be scenes, or very many speeches.
    """
    elements = screenplay_of(lines)
    kinds = Counter(element.kind for element in elements)
    speakers = Counter(element.speaker for element in elements if element.kind == "speech")
    headings = sum(line.kind == "scene" and patterns.has_place(line.text) for line in lines)
    repeated = sum(count for count in speakers.values() if count > 1)
    # Those who speak more than once have a tenth of all elements, and half of the speeches.
    is_talk = 10 * repeated >= len(elements) and 2 * repeated >= kinds["speech"]
    if is_expected:
        return headings >= 1 or (is_talk and repeated >= _LEAST_SPEECHES_IF_EXPECTED)
    # An essay that quotes a scene or two has few elements, but long ones.
    is_in_short_parts = sum(len(element.text.split()) for element in elements) <= _MOST_MEAN_WORDS * len(elements)
    has_scenes = headings >= 2 and len(elements) <= _MOST_ELEMENTS_PER_HEADING * headings and is_in_short_parts
    return has_scenes or (is_talk and (headings >= 1 or repeated >= _LEAST_SPEECHES_WITHOUT_HEADINGS))


def parse_screenplay(text: str, is_wanted: bool | None = None) -> Screenplay | None:
    """The text's screenplay, or None if it is none. `is_wanted` overrides that judgement."""
    if is_wanted is False:
        return None
    lines = label_lines(text)
    return screenplay_of(lines) if is_wanted or is_screenplay(lines) else None
