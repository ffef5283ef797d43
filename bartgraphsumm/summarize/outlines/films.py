"""A film's outline: its main characters, and then its moments, scene by scene."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from bartgraphsumm.moments.lines import Line
from bartgraphsumm.screenplay.camera import has_camera_talk
from bartgraphsumm.screenplay.cast import Character
from bartgraphsumm.screenplay.script import Scene
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.summarize.outlines.choosing import Choice, Outline, joined_with_gaps
from bartgraphsumm.summarize.plots.introductions import role_of
from bartgraphsumm_english.lexicon import GENDERED_PRONOUNS, any_of
from bartgraphsumm_english.listeners import reported
from bartgraphsumm_english.words import count_words

_USUAL_WORDS = 900
_SHARE_OF_SHORT_SCRIPT = 0.6
_BRIEF_WORDS = 100
# From and to which share of the script, and the least share of the words, so that the story starts and ends.
_QUOTAS = ((0.0, 0.12, 0.12), (0.95, 1.0, 0.06))
# One sure line tells more than two doubtful ones of half its length.
_SHARPNESS = 1.6
_IF_OF_PICTURE = 0.4
_WORDS_FOR_EACH_OF_CAST = 200
_MOST_WORDS_OF_PLACE = 4
_HE_OR_SHE = re.compile(any_of(GENDERED_PRONOUNS), re.IGNORECASE)
_YOU = re.compile(r"(?i)\byour?\b")
# So many lines back, a name may still be what a pronoun means.
_REACH_OF_NAME = 3


def usual_film_words(story: Story) -> int:
    in_all = sum(count_words(each.words) for each in story.statements)
    return min(_USUAL_WORDS, max(_BRIEF_WORDS, round(_SHARE_OF_SHORT_SCRIPT * in_all)))


def film_outline(story: Story, script: ScriptText, worth: np.ndarray, words: int, is_whole: bool) -> Outline:
    """`worth` is that of each of the story's lines. A whole plot has a cast, an opening and an ending."""
    main = [each for each in story.cast if each.is_named][: is_whole * words // _WORDS_FOR_EACH_OF_CAST]
    cast = [f"[Cast] {'; '.join(map(_introduced, main))}."] if main else []
    text, wording = story.lines, _Wording(story)
    if is_whole:
        worth = worth**_SHARPNESS * [_IF_OF_PICTURE if _is_of_picture(line) else 1 for line in text.lines]
    choice = Choice(text, worth, wording.with_antecedent, lambda numbers: "\n".join([*cast, *wording.of(numbers)]))
    count = len(worth)
    for start, end, share in _QUOTAS if is_whole else ():
        choice.fill(count_words(choice.text) + int(share * words), range(int(start * count), int(end * count)))
    choice.fill(words, range(count))
    statements = [story.statements[turn] for turn in dict.fromkeys(text.lines[each].turn for each in choice.numbers)]
    return Outline(choice.text, script.places_of([passage for each in statements for passage in each.passages]))


def _is_of_picture(line: Line) -> bool:
    return not line.speaker and has_camera_talk(line.text)


def _introduced(character: Character) -> str:
    return ", ".join(filter(None, (character.full_name, role_of(character))))


class _Wording:
    def __init__(self, story: Story) -> None:
        self._story, self._lines = story, story.lines.lines
        self._name = re.compile("|".join(rf"\b{re.escape(each.name)}\b" for each in story.cast) or "(?!)")

    def of(self, numbers: Sequence[int]) -> list[str]:
        """A line for each scene."""
        statements, lines = self._story.statements, self._lines
        rows = []
        for scene, in_scene in groupby(numbers, lambda number: statements[lines[number].turn].scene):
            told = " ".join(self._told(list(run)) for _, run in groupby(in_scene, lambda number: lines[number].speaker))
            rows.append(f"[{self._label(scene)}] {told}")
        return rows

    def with_antecedent(self, number: int) -> list[int]:
        """A "he" or a "she" with no name before it brings the last line that has one, if that is near."""
        line = self._lines[number]
        pronoun = _HE_OR_SHE.search(line.text)
        if pronoun and not self._name.search(line.text, 0, pronoun.start()):
            for earlier in reversed(range(max(number - _REACH_OF_NAME, 0), number)):
                other = self._lines[earlier]
                is_alike = other.part == line.part and bool(other.speaker) == bool(line.speaker)
                if is_alike and self._name.search(other.text):
                    return [earlier, number]
        return [number]

    def _label(self, scene: Scene) -> str:
        if scene.label:
            return f"Scene {scene.label}"
        place = self._story.place_of(scene).partition(",")[0]
        return f"Scene: {place}" if 0 < count_words(place) <= _MOST_WORDS_OF_PLACE else "Scene"

    def _told(self, numbers: list[int]) -> str:
        """Lines of one speaker, or of action."""
        speaker = self._lines[numbers[0]].speaker
        if not speaker:
            return " ".join(self._lines[number].text for number in numbers)
        words = joined_with_gaps(self._story.lines, numbers)
        listeners = {self._listener(self._lines[number].turn) for number in numbers}
        # A listener is a guess, and is only worth the risk where a "you" needs one.
        return reported(speaker, listeners.pop() if len(listeners) == 1 and _YOU.search(words) else "", words)

    def _listener(self, turn: int) -> str:
        """One who is heard from shortly before or after."""
        statements = self._story.statements
        is_near = any(each.speaker == statements[turn].listener for each in statements[max(turn - 2, 0) : turn + 3])
        return statements[turn].listener if is_near else ""
