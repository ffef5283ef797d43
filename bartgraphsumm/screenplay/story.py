"""A screenplay as prose: camera talk out, capitals lowered, broken lines joined and speeches attributed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from bartgraphsumm.moments.lines import Genre, Line, Lines
from bartgraphsumm.screenplay.camera import has_camera_talk, without_camera
from bartgraphsumm.screenplay.cast import cast_of
from bartgraphsumm.screenplay.passages import Passage, passages_of
from bartgraphsumm.screenplay.script import Scene, Screenplay
from bartgraphsumm.screenplay.spelling import Spelling
from bartgraphsumm_english.furniture import is_page_matter
from bartgraphsumm_english.listeners import listeners_of, reported
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import finished_sentences

_PLACE_LABEL = "Scene:"
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_BREAK = re.compile(r" ?(?:-{2,}|\.{2,}|…|—| [-–] |(?:\. ){2,}\.?)[ ,]*")
# Marks of emphasis, bullets, and the hyphen of a word that was parted at a line's end.
_STRAY = re.compile(r"[_*•]|(?<=[a-z])- (?=[a-z])")
_TRAILING_OFF = re.compile(r"(?<=\w) ?(?:\.{2,}|…) ?(?=[A-Z])")
_NEEDLESS_COMMA = re.compile(r"(?<=[.!?,]) ?,|, (?=[.!?])")
_BROKEN_OFF = re.compile(r"(?:[\w,:]|-|—|\.\.\.|…)$")
# The marks with which a sentence breaks off, and is taken up again.
_DANGLING = "-—…. "
_TAKEN_UP = re.compile(r"(?:-{2,}|\.{3}|…|—)? ?[a-z]")
# A sentence that stops at such a word leads into the next paragraph, whatever that opens with.
_LEADS_ON = re.compile(
    r"\b(?:as|when|and|but|then|until|of|with|into|the|a|to (?:see|find|reveal)|sees|finds|revealing)[ ,:.…—-]*$"
)
_ALL_BUT_LAST_CLAUSE = re.compile(r"(.* .*\S)(?:,| (?:as|when|and|but|then|until|to)\b)")
_SCENE_NUMBER = re.compile(r"(?<=[A-Z]{3}) ?\d{1,3}[A-Z]?$")
_PLACE_MARKS = re.compile(
    r"(?i)^(?:(?:INT|EXT|I/E|E/I|INTERIOR|EXTERIOR)\b[\s./:-]*)+|\b(?:DAY|NIGHT|CONTINUOUS|SAME(?: TIME)?|"
    r"(?:MOMENTS )?LATER|(?:EARLY |LATE )?(?:MORNING|AFTERNOON|EVENING)|DAWN|DUSK)\W*$"
)
# Under a name, "picks up the knife" is what a shot shows, and no speech.
_ACTS = re.compile(r"(?!(?:this|his|was|has|does|yes|always|perhaps|thanks|sometimes|unless)\b)[a-z]{2,}[^\Ws]s\b(?!')")
_BEAT = re.compile(r"(?i)(?:an? )?(?:long )?(?:beat|pause)\W*")
_WORD = re.compile(r"[^\W_]{2,}")


@dataclass(frozen=True)
class Statement:
    """A sentence of action, or a speech, which alone has a `speaker`. It comes from these `passages`."""

    words: str
    passages: tuple[Passage, ...]
    speaker: str = ""
    listener: str = ""

    @property
    def scene(self) -> Scene:
        return self.passages[0].scene

    @property
    def text(self) -> str:
        return reported(self.speaker, self.listener, self.words) if self.speaker else self.words


class Story:
    """A screenplay's `cast`, its `passages`, and the `statements` that those make in prose."""

    def __init__(self, screenplay: Screenplay) -> None:
        self._screenplay = screenplay
        self._spelling = Spelling(screenplay)
        self.cast = cast_of(screenplay, self._spelling)
        self.passages = passages_of(screenplay)
        self.statements = list(self._statements())

    @cached_property
    def lines(self) -> Lines:
        """Its sentences. The `turn` of each is the number of its statement."""
        lines = [
            Line(text, statement.speaker, number, statement.scene.number)
            for number, statement in enumerate(self.statements)
            for text in (split_sentences(statement.words) if statement.speaker else [statement.words])
        ]
        return Lines(Genre.FILM, lines, [character.name for character in self.cast if character.is_named])

    def prose(self, statements: Sequence[Statement]) -> str:
        """The statements on one line. The place is named wherever it changes."""
        pieces, last_place = [], ""
        for statement in statements:
            place = self.place_of(statement.scene)
            if place and place != last_place:
                pieces.append(f"{_PLACE_LABEL} {place}.")
            last_place = place
            pieces.append(statement.text)
        return " ".join(pieces)

    def passages_behind(self, statements: Sequence[Statement]) -> list[Passage]:
        """What their prose is made of, in order: their own passages, and the headings of the places that it names."""
        named = {scene for scene in {statement.scene for statement in statements} if self.place_of(scene)}
        headings = [passage for passage in self.passages if passage.is_heading and passage.scene in named]
        own = [passage for statement in statements for passage in statement.passages]
        return sorted([*headings, *own], key=lambda passage: passage.element)

    def place_of(self, scene: Scene) -> str:
        place = _PLACE_MARKS.sub("", _SCENE_NUMBER.sub("", _ASIDE.sub("", scene.heading)))
        parts = [part.strip(" .,:-") for part in re.split(r"--| [-–—] ", place)]
        return self._spelling.lowered(
            ", ".join(each for each in parts if without_camera(each) and not has_camera_talk(each))
        )

    def _statements(self) -> Iterator[Statement]:
        speakers = self._speakers()
        listeners = self._listeners(speakers)
        for text, passages in self._whole_lines():
            element = passages[0].element
            speaker = speakers.get(element)
            if not speaker:
                statement = Statement(self._action(text), passages)
            elif _ACTS.match(text):
                statement = Statement(self._action(f"{speaker} {text}"), passages)
            else:
                words = _finished(self._spelling.lowered(_ASIDE.sub("", text)).replace('"', "'"))
                statement = Statement(words, passages, speaker, listeners[element])
            if statement.words:
                yield statement

    def _listeners(self, speakers: dict[int, str]) -> dict[int, str]:
        """Who hears each speech, by the number of its element."""
        listeners: dict[int, str] = {}
        for _, passages in groupby(self.passages, lambda passage: passage.scene):
            turns = [passage.element for passage in passages if passage.element in speakers]
            listeners.update(zip(turns, listeners_of([speakers[each] for each in turns]), strict=True))
        return listeners

    def _action(self, text: str) -> str:
        if is_page_matter(text) or _BEAT.fullmatch(text):
            return ""
        if _breaks_off(text):
            text = _without_last_clause(text)
        return _finished(self._spelling.lowered(_ASIDE.sub("", without_camera(text))))

    def _speakers(self) -> dict[int, str]:
        """Who says each speech, by the number of its element. It is "" under a cue that names nobody."""
        names_under: dict[str, list[str]] = defaultdict(list)
        for character in self.cast:
            for cue in character.cues:
                names_under[cue].append(character.name)
        cues = (element.speaker for element in self._screenplay)
        return {number: " and ".join(names_under[cue]) for number, cue in enumerate(cues) if cue}

    def _whole_lines(self) -> Iterator[tuple[str, tuple[Passage, ...]]]:
        """Each speech and each sentence of action, also where that runs on over paragraphs."""
        text = ""
        parts: tuple[Passage, ...] = ()
        for passage, words in self._own_words():
            is_action = self._screenplay[passage.element].kind == "action"
            if is_action and parts and (sequel := self._sequel(text, words)):
                text, parts = f"{text.rstrip(_DANGLING + ':')} {sequel}", (*parts, passage)
                continue
            if parts:
                yield text, parts
            text, parts = (words, (passage,)) if is_action else ("", ())
            if not is_action and not passage.is_heading:
                yield words, (passage,)
        if parts:
            yield text, parts

    def _sequel(self, text: str, next_text: str) -> str:
        """The next words of action as they go on with a sentence that broke off, or "" if they start anew."""
        if _BROKEN_OFF.search(text[-3:]) and _TAKEN_UP.match(next_text):
            return next_text.lstrip(_DANGLING)
        return self._in_mid_sentence(without_camera(next_text.lstrip(_DANGLING))) if _breaks_off(text) else ""

    def _in_mid_sentence(self, text: str) -> str:
        first, space, rest = text.partition(" ")
        return first.lower() + space + rest if first.istitle() and self._spelling.is_common(first) else text

    def _own_words(self) -> Iterator[tuple[Passage, str]]:
        """Each passage with its words as the script has them, in which capitals still mark the names."""
        for number, passages in groupby(self.passages, lambda passage: passage.element):
            element = self._screenplay[number]
            texts = split_sentences(element.text) if element.kind == "action" else [element.text]
            own = list(passages)
            yield from zip(own, texts if len(texts) == len(own) else [each.text for each in own], strict=True)


def _breaks_off(text: str) -> bool:
    return bool(_BROKEN_OFF.search(text[-3:]) and _LEADS_ON.search(text[-30:]))


def _without_last_clause(text: str) -> str:
    match = _ALL_BUT_LAST_CLAUSE.match(text.rstrip(" ,:.…—-"))
    return match[1] if match else ""


def _finished(text: str) -> str:
    """With commas for dashes and dots, a capital and a full stop. It is empty if the text has no word."""
    text = _BREAK.sub(", ", _TRAILING_OFF.sub(". ", _STRAY.sub("", text)))
    text = _NEEDLESS_COMMA.sub("", text).strip(" ,;:-")
    if not _WORD.search(text):
        return ""
    return text[0].upper() + text[1:] + ("" if text.rstrip("\"'”’").endswith((".", "!", "?")) else ".")


def retold_sentences(text: str) -> list[str]:
    """The whole sentences that a writer made of a story's prose, less any label of a place that it copied."""
    return [sentence for sentence in finished_sentences(text) if _PLACE_LABEL not in sentence]
