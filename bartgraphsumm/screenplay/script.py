"""A screenplay as the story's parts in order: headings, paragraphs of action, and speeches."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bartgraphsumm.screenplay import patterns
from bartgraphsumm.screenplay.lines import Line, label_lines

_COLUMN_GAP = re.compile(r"\s{4,}")


@dataclass(frozen=True)
class Element:
    """`kind` is scene, action or speech. Only a speech has a `speaker`."""

    kind: str
    text: str
    speaker: str = ""


Screenplay = tuple[Element, ...]


def screenplay_of(lines: Sequence[Line]) -> Screenplay:
    """Without transitions, parentheticals and page matter."""
    pieces = (piece for piece in _pieces(lines) if piece[1].text)
    return tuple(
        Element(group[0].kind, " ".join(" ".join(each.text for each in group).split()), group[0].speaker)
        for group in ([element for _, element in grouped] for _, grouped in groupby(pieces, lambda piece: piece[0]))
    )


def _pieces(lines: Sequence[Line]) -> Iterator[tuple[int, Element]]:
    """Each line's share of an element, with a number that the lines of one element have in common."""
    number, speakers, second_column, previous = 0, [""], 0, ""
    beside: list[tuple[int, Element]] = []
    for line in (line for line in lines if line.kind != "other"):
        if line.kind not in ("dialogue", "parenthetical"):
            yield from beside
            beside = []
            number += 2 * (not (line.runs_on and line.kind == previous == "action"))
        previous = line.kind
        if line.kind == "character":
            cues = [cue for cue in _COLUMN_GAP.split(line.text) if not cue.startswith("(")] or [line.text]
            speakers, second_column = list(map(patterns.speaker_name, cues)), line.column + line.text.rfind(cues[-1])
            second_column -= (second_column - line.column) // 2
        elif line.kind in ("scene", "action"):
            speakers = [""]
            yield number, Element(line.kind, patterns.scene_title(line.text) if line.kind == "scene" else line.text)
        elif line.kind == "dialogue" and len(speakers) == 2:
            columns = _COLUMN_GAP.split(line.text, maxsplit=1)
            left, right = (
                columns if len(columns) == 2 else ("", line.text) if line.column >= second_column else (line.text, "")
            )
            yield number, Element("speech", left, speakers[0])
            beside.append((number + 1, Element("speech", right, speakers[1])))
        elif line.kind == "dialogue":
            speech = None if speakers[0] and second_column >= 0 else patterns.inline_speech(line.text)
            if speech:
                number, speakers, second_column = number + 2, [speech[0]], -1
            yield number, Element("speech", speech[1] if speech else line.text, speakers[0])
    yield from beside


def is_screenplay(lines: Sequence[Line], is_expected: bool = False) -> bool:
    """An interview has speakers too, so without a hint there have to be scenes, or very many speeches."""
    elements = screenplay_of(lines)
    kinds = Counter(element.kind for element in elements)
    speakers = Counter(element.speaker for element in elements if element.kind == "speech")
    headings = sum(line.kind == "scene" and patterns.has_place(line.text) for line in lines)
    repeated = sum(count for count in speakers.values() if count > 1)
    is_talk = 10 * repeated >= len(elements) and 2 * repeated >= kinds["speech"]
    if is_expected:
        return bool(headings) or (is_talk and repeated >= 4)
    return (headings >= 2 and 30 * headings >= len(elements)) or (is_talk and (headings >= 1 or repeated >= 300))


def parse_screenplay(text: str, is_wanted: bool | None = None) -> Screenplay | None:
    """None if the text is no screenplay. `is_wanted` overrides that judgement."""
    if is_wanted is False:
        return None
    lines = label_lines(text)
    return screenplay_of(lines) if is_wanted or is_screenplay(lines) else None


def scenes_of(screenplay: Screenplay) -> list[int]:
    """The number of each element's scene, from 0."""
    number = -1
    return [(number := number + (element.kind == "scene" or number < 0)) for element in screenplay]
