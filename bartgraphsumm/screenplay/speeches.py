"""Where each speech ends, by a naive Bayes model that a script teaches about itself.

The first line under a cue is dialogue, and the lines under a heading are action. From those the model learns the
two kinds' indents, lengths and words. It then cuts each speech where the evidence is best, and learns again.
"""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

_WORD = re.compile(r"[a-z']+|[?!]")
_ROUNDS = 3
# Words are far from independent, so their evidence counts for less than the layout's.
_WORD_WEIGHT = 0.6
# What English knows before any script: people in action lines are "he", and people who speak say "you".
_SPOKEN = ("i", "you", "me", "my", "your", "i'm", "don't", "?")
_NARRATED = ("he", "she", "his", "her", "they", "looks", "turns")
_PRIOR_COUNT = 3
_IN_SPEECH = ("character", "dialogue", "parenthetical")
# The blank lines above a line, its step in or out, and how the line before it ends.
Boundary = tuple[int, int, str]


@dataclass(slots=True)
class Row:
    """`gap` counts the blank lines above, up to two. `kind` is None until it is known."""

    number: int
    text: str
    indent: int
    gap: int
    kind: str | None


@dataclass(slots=True)
class _Prose:
    row: Row
    layout: list[Hashable]
    words: list[str]
    boundary: Boundary


class _Evidence:
    """The log odds of dialogue against action, for each feature."""

    def __init__(self, spoken: Counter[Hashable], narrated: Counter[Hashable]) -> None:
        sizes = spoken.total() + 1, narrated.total() + 1
        prior = sizes[0] / sum(sizes)
        self._odds = {
            feature: math.log((spoken[feature] + prior) / sizes[0] * sizes[1] / (narrated[feature] + 1 - prior))
            for feature in spoken.keys() | narrated.keys()
        }

    def of(self, features: list[Hashable] | list[str]) -> float:
        return math.fsum(self._odds.get(feature, 0.0) for feature in features)


def end_speeches(rows: list[Row]) -> None:
    """Give every row without a kind `dialogue` or `action`."""
    runs = list(_runs(rows))
    speeches = [run for is_speech, run in runs if is_speech]
    actions = [prose for is_speech, run in runs if not is_speech for prose in run]
    cuts: list[int] = []
    for _ in range(_ROUNDS):
        # The first round trusts only each speech's opening sentence.
        ends = cuts or map(_end_of_opening, speeches)
        spoken = [prose for run, end in zip(speeches, ends, strict=True) for prose in run[:end]]
        narrated = actions + [prose for run, cut in zip(speeches, cuts, strict=False) for prose in run[cut:]]
        layout = _Evidence(*(Counter(each for prose in side for each in prose.layout) for side in (spoken, narrated)))
        words = _Evidence(_word_counts(spoken, _SPOKEN), _word_counts(narrated, _NARRATED))
        boundaries = _cut_odds(speeches, cuts)
        cuts = [_best_cut(run, layout, words, boundaries) for run in speeches]
    for run, cut in zip(speeches, cuts, strict=True):
        for prose in run[:cut]:
            prose.row.kind = "dialogue"
    for before, row in pairwise([None, *rows]):
        is_stray = row and row.kind == "parenthetical" and (before is None or before.kind not in _IN_SPEECH)
        if row and (row.kind is None or is_stray):
            row.kind = "action"


def _runs(rows: list[Row]) -> Iterator[tuple[bool, list[_Prose]]]:
    """The prose between two structural lines, and whether a speech opens it."""
    speakers = {word for row in rows if row.kind == "character" for word in row.text.lower().split()[:1]}
    run: list[_Prose] = []
    is_speech, cue_indent = False, 0
    for at, row in enumerate(rows):
        if row.kind not in (None, "parenthetical"):
            if run:
                yield is_speech, run
            run, is_speech = [], row.kind in ("character", "dialogue")
            cue_indent = row.indent if is_speech else cue_indent
        if row.kind in (None, "dialogue"):
            words = _WORD.findall(row.text.lower().replace("’", "'"))
            opens_with_name = (
                bool(words) and words[0] in speakers and not row.text.split()[0].endswith((",", ".", "!", "?"))
            )
            layout = [("indent", row.indent), ("step", (cue_indent - row.indent) // 3), ("length", len(row.text) // 4)]
            boundary = _boundary(rows[at - 1], row, run[0].row if run else row)
            run.append(_Prose(row, [*layout, ("name", opens_with_name)], words, boundary))
    if run:
        yield is_speech, run


def _boundary(before: Row, row: Row, first: Row) -> Boundary:
    step = row.indent - first.indent
    is_open = row.text[0].islower() or before.text[-1] not in ".!?-…\"”)':"
    ending = "aside" if before.kind == "parenthetical" else "open" if is_open else "closed"
    return row.gap, (step > 2) - (step < -2), ending


def _usual_cut_chance(boundary: Boundary) -> float:
    gap, step, ending = boundary
    chance = 0.9 if step < 0 else 0.8 if gap else 0.2
    return chance if ending == "closed" or (step < 0 and gap) else chance / 8


def _end_of_opening(run: list[_Prose]) -> int:
    return next((at for at, prose in enumerate(run) if at and _usual_cut_chance(prose.boundary) > 0.05), len(run))


def _word_counts(side: list[_Prose], known: tuple[str, ...]) -> Counter[Hashable]:
    return Counter([*known * _PRIOR_COUNT, *(word for prose in side for word in prose.words)])


def _cut_odds(speeches: list[list[_Prose]], cuts: list[int]) -> dict[Boundary, float]:
    """How often a speech ends at each sort of boundary."""
    ends = Counter(run[cut].boundary for run, cut in zip(speeches, cuts, strict=False) if cut < len(run))
    met = Counter(prose.boundary for run, cut in zip(speeches, cuts, strict=False) for prose in run[1 : cut + 1])
    every = {prose.boundary for run in speeches for prose in run[1:]}
    smoothed = {each: (ends[each] + 10 * _usual_cut_chance(each)) / (met[each] + 10) for each in every}
    return {each: min(max(chance, 0.002), 0.99) for each, chance in smoothed.items()}


def _best_cut(run: list[_Prose], layout: _Evidence, words: _Evidence, chances: dict[Boundary, float]) -> int:
    best, total = (-math.inf, 0), 0.0
    for at, prose in enumerate(run[1:], 1):
        chance = chances[prose.boundary]
        best = max(best, (total + math.log(chance), at))
        total += math.log(1 - chance) + layout.of(prose.layout) + _WORD_WEIGHT * words.of(prose.words)
    return max(best, (total, len(run)))[1]
