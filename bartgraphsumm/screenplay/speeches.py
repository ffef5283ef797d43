"""Where each speech ends, by a naive Bayes model that a script teaches about itself.

The first line under a cue is dialogue, and the lines under a heading are action. From those the model learns the
two kinds' indents, lengths and words. It then cuts each speech where the evidence is best, and learns again.
"""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

_WORD = re.compile(r"[a-z']+|[?!]")
_ROUNDS = 3
# Words are far from independent, so their evidence counts for less than the layout's.
_WORD_WEIGHT = 0.6
# What English knows before any script: people in action lines are "he", and people who speak say "you".
_SPOKEN = ("i", "you", "me", "my", "your", "i'm", "don't", "?")
_NARRATED = ("he", "she", "his", "her", "they", "looks", "turns")
_PRIOR_COUNT = 3
# The usual chance of a cut counts as much as so many of the script's own boundaries.
_PRIOR_BOUNDARIES = 10
# No boundary is so sure that words and layout could not outweigh it.
_LEAST_CUT_CHANCE = 0.002
_MOST_CUT_CHANCE = 0.99
# A speech's opening runs on over boundaries that are no likelier than this to end it.
_UNLIKELY_CUT = 0.05
_IN_SPEECH = ("character", "dialogue", "parenthetical")
# The blank lines above a line, its step in or out, and how the line before it ends.
Boundary = tuple[int, int, str]


@dataclass(slots=True)
class Row:
    """A line while it is being labelled. `gap` counts the blank lines above, up to two. `kind` is None until known."""

    number: int
    text: str
    indent: int
    gap: int
    kind: str | None


@dataclass(slots=True)
class _Prose:
    """A line of dialogue or action, with its features and the boundary above it."""

    row: Row
    layout: list[Hashable]
    words: list[str]
    boundary: Boundary


class _Evidence:
    """The log odds of dialogue against action, for each feature."""

    def __init__(self, spoken: Counter[Hashable], narrated: Counter[Hashable]) -> None:
        spoken_size, narrated_size = spoken.total() + 1, narrated.total() + 1
        prior = spoken_size / (spoken_size + narrated_size)
        self._odds = {
            feature: math.log((spoken[feature] + prior) / spoken_size * narrated_size / (narrated[feature] + 1 - prior))
            for feature in spoken.keys() | narrated.keys()
        }

    def of(self, features: list[Hashable] | list[str]) -> float:
        return math.fsum(self._odds.get(feature, 0.0) for feature in features)


def end_speeches(rows: list[Row]) -> None:
    """Give every row without a kind `dialogue` or `action`."""
    speeches: list[list[_Prose]] = []
    actions: list[_Prose] = []
    for is_speech, run in _runs(rows):
        if is_speech:
            speeches.append(run)
        else:
            actions += run
    for run, cut in zip(speeches, _learn_cuts(speeches, actions), strict=True):
        for prose in run[:cut]:
            prose.row.kind = "dialogue"
    is_in_speech = False
    for row in rows:
        if row.kind is None or (row.kind == "parenthetical" and not is_in_speech):
            row.kind = "action"
        is_in_speech = row.kind in _IN_SPEECH


def _learn_cuts(speeches: list[list[_Prose]], actions: list[_Prose]) -> list[int]:
    """For each run under a cue, how many of its lines are spoken."""
    # The first round trusts only each speech's opening sentence.
    spoken = [prose for run in speeches for prose in run[: _end_of_opening(run)]]
    cuts = _best_cuts(speeches, spoken, actions, _cut_chances(speeches, []))
    for _ in range(_ROUNDS - 1):
        spoken = [prose for run, cut in zip(speeches, cuts, strict=True) for prose in run[:cut]]
        after_cuts = [prose for run, cut in zip(speeches, cuts, strict=True) for prose in run[cut:]]
        cuts = _best_cuts(speeches, spoken, actions + after_cuts, _cut_chances(speeches, cuts))
    return cuts


def _best_cuts(
    speeches: list[list[_Prose]], spoken: list[_Prose], narrated: list[_Prose], chances: dict[Boundary, float]
) -> list[int]:
    layout = _Evidence(_layout_counts(spoken), _layout_counts(narrated))
    words = _Evidence(_word_counts(spoken, _SPOKEN), _word_counts(narrated, _NARRATED))
    return [_best_cut(run, layout, words, chances) for run in speeches]


def _runs(rows: list[Row]) -> Iterator[tuple[bool, list[_Prose]]]:
    """The prose between two structural lines, and whether a speech opens it."""
    first_names = {row.text.lower().split()[0] for row in rows if row.kind == "character"}
    run: list[_Prose] = []
    is_speech = False
    cue_indent = 0
    for index, row in enumerate(rows):
        if row.kind not in (None, "parenthetical"):
            if run:
                yield is_speech, run
            run = []
            is_speech = row.kind in ("character", "dialogue")
            if is_speech:
                cue_indent = row.indent
        if row.kind in (None, "dialogue"):
            words = _WORD.findall(row.text.lower().replace("’", "'"))
            boundary = _boundary(rows[index - 1], row, run[0].row if run else row)
            run.append(_Prose(row, _layout_features(row, words, cue_indent, first_names), words, boundary))
    if run:
        yield is_speech, run


def _layout_features(row: Row, words: list[str], cue_indent: int, first_names: set[str]) -> list[Hashable]:
    # "Ann turns" is action, but "Ann, wait" is speech.
    opens_with_name = bool(words) and words[0] in first_names and not row.text.split()[0].endswith((",", ".", "!", "?"))
    return [
        ("indent", row.indent),
        ("step", (cue_indent - row.indent) // 3),
        ("length", len(row.text) // 4),
        ("name", opens_with_name),
    ]


def step_direction(columns: int, tolerance: int) -> int:
    """1 for a step to the right, -1 for one to the left, and 0 for one within the tolerance."""
    if columns > tolerance:
        return 1
    if columns < -tolerance:
        return -1
    return 0


def _boundary(before: Row, row: Row, first: Row) -> Boundary:
    if before.kind == "parenthetical":
        ending = "aside"
    elif row.text[0].islower() or before.text[-1] not in ".!?-…\"”)':":
        ending = "open"
    else:
        ending = "closed"
    return row.gap, step_direction(row.indent - first.indent, tolerance=2), ending


def _usual_cut_chance(boundary: Boundary) -> float:
    """The chance that a speech ends at such a boundary, before anything is known of the script."""
    gap, step, ending = boundary
    steps_out = step < 0
    if steps_out:
        chance = 0.9
    elif gap:
        chance = 0.8
    else:
        chance = 0.2
    if ending == "closed" or (steps_out and gap):
        return chance
    return chance / 8


def _end_of_opening(run: list[_Prose]) -> int:
    for index in range(1, len(run)):
        if _usual_cut_chance(run[index].boundary) > _UNLIKELY_CUT:
            return index
    return len(run)


def _layout_counts(side: list[_Prose]) -> Counter[Hashable]:
    return Counter(feature for prose in side for feature in prose.layout)


def _word_counts(side: list[_Prose], known: tuple[str, ...]) -> Counter[Hashable]:
    return Counter([*known * _PRIOR_COUNT, *(word for prose in side for word in prose.words)])


def _cut_chances(speeches: list[list[_Prose]], cuts: list[int]) -> dict[Boundary, float]:
    """How often a speech ends at each sort of boundary. With no `cuts` yet, these are the usual chances."""
    ended = Counter(run[cut].boundary for run, cut in zip(speeches, cuts, strict=False) if cut < len(run))
    met = Counter(prose.boundary for run, cut in zip(speeches, cuts, strict=False) for prose in run[1 : cut + 1])
    chances = {}
    for boundary in {prose.boundary for run in speeches for prose in run[1:]}:
        prior_ends = _PRIOR_BOUNDARIES * _usual_cut_chance(boundary)
        chance = (ended[boundary] + prior_ends) / (met[boundary] + _PRIOR_BOUNDARIES)
        chances[boundary] = min(max(chance, _LEAST_CUT_CHANCE), _MOST_CUT_CHANCE)
    return chances


def _best_cut(run: list[_Prose], layout: _Evidence, words: _Evidence, chances: dict[Boundary, float]) -> int:
    """The likeliest number of spoken lines. Of equal ones, the longer speech wins."""
    scored_cuts = []
    score_so_far = 0.0
    for cut, prose in enumerate(run[1:], 1):
        chance = chances[prose.boundary]
        scored_cuts.append((score_so_far + math.log(chance), cut))
        score_so_far += math.log(1 - chance) + layout.of(prose.layout) + _WORD_WEIGHT * words.of(prose.words)
    scored_cuts.append((score_so_far, len(run)))
    _, best = max(scored_cuts)
    return best
