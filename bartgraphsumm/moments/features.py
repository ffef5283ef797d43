"""What is known of each line without a language model: its words, its people, its place and its neighbours."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from bartgraphsumm.moments.lines import Line, Lines
from bartgraphsumm_english.lexicon import FUNCTION_WORDS
from bartgraphsumm_english.stemmer import stem

_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|[?!%$:]")
_PERSON, _OTHER_NAME, _NUMBER = "@", "^", "0"
_MAIN_PEOPLE = 10
_OPENING_LINES = 10
# The shares of a text that count as its opening and as its ending.
_EDGES = (0.01, 0.05)
_NEIGHBOURS = (5, 15, 61)


class Wording:
    """The words of some lines.

    Attributes:
        cues: For each line, its stems and pairs of words, without anyone's name.
        terms: For each line, the stems that say what it is about.
        named: For each line, the ranks of the people whom it names.
    """

    def __init__(self, text: Lines) -> None:
        ranks: dict[str, int] = {}
        for rank, person in enumerate(text.people):
            for word in _TOKEN.findall(person):
                if word.lower() not in FUNCTION_WORDS:
                    ranks.setdefault(word, rank)
        tokens = [_TOKEN.findall(line.text.replace("’", "'")) for line in text.lines]
        self.named = [{ranks[name] for word in own if (name := word.removesuffix("'s")) in ranks} for own in tokens]
        self.cues = [_cues_of(line, list(_masked(own, ranks))) for line, own in zip(text.lines, tokens, strict=True)]
        self.terms = [{stem(word.lower()) for word in own if _is_term(word) and word not in ranks} for own in tokens]
        self.lengths = np.array(list(map(len, tokens)))


def _is_term(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word.lower() not in FUNCTION_WORDS


def _masked(tokens: Sequence[str], people: Mapping[str, int]) -> Iterator[str]:
    for at, token in enumerate(tokens):
        if token.removesuffix("'s") in people:
            yield _PERSON + "'s" * token.endswith("'s")
        elif token.isdigit():
            yield _NUMBER
        else:
            yield _OTHER_NAME if at and token.istitle() and len(token) > 1 else token.lower()


def _cues_of(line: Line, words: list[str]) -> set[str]:
    stems = set(map(stem, words))
    # "Dies" is an event in a script's action, and may be a mere word in a speech.
    narrated = set() if line.speaker else {f"~{each}" for each in stems}
    heading = {f"#{stem(word)}" for word in _TOKEN.findall(line.heading.lower()) if word.isalpha()}
    return stems | narrated | heading | {f"{one} {other}" for one, other in pairwise(["<", *words])}


def features_of(text: Lines, wording: Wording, by_words: np.ndarray, shares: Mapping[str, float]) -> np.ndarray:
    """[lines, features].

    Args:
        by_words: The logit that each line has a role, going by its cues alone.
        shares: For common terms, the share of such texts that have them.
    """
    chances = 1 / (1 + np.exp(-by_words))
    is_speech = np.array([bool(line.speaker) for line in text.lines], dtype=float)
    topics, people = _of_topics(wording, chances, shares), _of_people(text, wording)
    turns, parts = (np.array([getattr(line, name) for line in text.lines]) for name in ("turn", "part"))
    columns = [by_words, chances, is_speech, np.log1p(wording.lengths), *topics, *people, *_of_place(len(chances))]
    columns += [_shifted(by_words, by) for by in (-2, -1, 1, 2)]
    columns += [_shifted(is_speech, by) for by in (-1, 1)]
    columns += [_mean_around(each, size) for each in (chances, is_speech, topics[0], people[0]) for size in _NEIGHBOURS]
    columns += [*_within(turns, by_words), *_within(parts, by_words)]
    return np.column_stack(columns)


def _of_topics(wording: Wording, chances: np.ndarray, shares: Mapping[str, float]) -> list[np.ndarray]:
    """How much each line has of what this text dwells on, and others do not."""
    counts = Counter(term for terms in wording.terms for term in terms)
    # A term matters if the other lines that have it seem to.
    totals: dict[str, float] = defaultdict(float)
    spans: dict[str, list[int]] = {}
    for number, own in enumerate(wording.terms):
        for term in own:
            totals[term] += chances[number]
            spans.setdefault(term, [number, number])[1] = number
    least_share, usual, count = min(shares.values()) / 2, chances.mean(), len(chances)
    rarities = {term: math.log(1.2 / shares.get(term, least_share)) for term in counts}
    opening = set().union(*wording.terms[:_OPENING_LINES])
    rows = []
    for number, own in enumerate(wording.terms):
        terms = sorted(own)
        weights = [math.log(counts[term]) * rarities[term] for term in terms]
        elsewhere = [(totals[term] - chances[number] + 2 * usual) / (counts[term] + 1) / usual for term in terms]
        reaches = [(spans[term][1] - spans[term][0]) / count for term in terms]
        rows.append(
            [
                sum(weights),
                max(weights, default=0),
                sum(weights) / (len(terms) + 2),
                np.dot(weights, elsewhere),
                max(elsewhere, default=0),
                np.dot(weights, reaches),
                sum(weight for term, weight in zip(terms, weights, strict=True) if spans[term][0] == number),
                sum(weight for term, weight in zip(terms, weights, strict=True) if spans[term][1] == number),
                sum(rarities[term] for term in terms if term in opening),
                sum(counts[term] == 1 for term in terms),
                len(terms),
            ]
        )
    return list(np.log1p(rows).T)


def _of_people(text: Lines, wording: Wording) -> list[np.ndarray]:
    ranks = {person: rank for rank, person in enumerate(text.people[:_MAIN_PEOPLE])}
    named = [{rank for rank in own if rank < _MAIN_PEOPLE} for own in wording.named]
    present = [
        own | {ranks[line.speaker]} if line.speaker in ranks else own
        for line, own in zip(text.lines, named, strict=True)
    ]
    last_seen = {rank: number for number, own in enumerate(present) for rank in own}
    seen: set[int] = set()
    rows = []
    for number, (line, own) in enumerate(zip(text.lines, present, strict=True)):
        rows.append(
            [
                sum(1 / (1 + rank) ** 0.5 for rank in own),
                min(len(named[number]), 3),
                0 in named[number],
                1 / (1 + ranks[line.speaker]) if line.speaker in ranks else 0,
                max((1 / (1 + rank) ** 0.5 for rank in own - seen), default=0),
                # Who is not seen again may have died, or left.
                any(last_seen[rank] - number < 8 for rank in named[number]),
            ]
        )
        seen |= own
    return list(np.array(rows, dtype=float).T)


def _of_place(count: int) -> list[np.ndarray]:
    place = np.linspace(0, 1, count)
    edges = [np.exp(-distance / edge) for edge in _EDGES for distance in (place, 1 - place)]
    return [place, abs(place - 0.5), np.full(count, math.log(count)), *edges]


def _within(groups: np.ndarray, logits: np.ndarray) -> list[np.ndarray]:
    """Each line's place in its turn or part, whose numbers rise, and how it compares with the best there."""
    starts, ends = (np.searchsorted(groups, groups, side) for side in ("left", "right"))
    firsts, own = np.unique(starts, return_inverse=True)
    numbers = np.arange(len(groups))
    best = np.maximum.reduceat(logits, firsts)[own]
    return [np.log1p(numbers - starts), np.log(ends - numbers), np.log(ends - starts), best - logits]


def _shifted(values: np.ndarray, by: int) -> np.ndarray:
    return values[np.clip(np.arange(len(values)) + by, 0, len(values) - 1)]


def _mean_around(values: np.ndarray, size: int) -> np.ndarray:
    return np.convolve(np.pad(values, size // 2, mode="symmetric"), np.ones(size) / size, mode="valid")
