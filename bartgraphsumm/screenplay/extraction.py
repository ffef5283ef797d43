"""What a model reads of a screenplay: the paper's heuristic, and a token budget that covers the whole story."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from bartgraphsumm.runtime.settings import require_choice, require_integer
from bartgraphsumm.screenplay.script import Screenplay, scenes_of
from graph_construction.budget import fair_shares
from graph_construction.greedy import best_first
from graph_construction.ordering import content_words
from graph_construction.sentences import split_sentences

_SHOUTED_WORD = re.compile(r"\b[A-Z][A-Z'’]+\b")
# The story is cut into so many stretches of equal length, and each gets a share of the budget.
_STRETCHES = 16
_MAIN_CHARACTERS = 20
_NAME_WEIGHT = 0.5
_MOST_NAMES_COUNTED = 2
# Tokens added to each passage's cost, so that the very shortest do not always win.
_LENGTH_OFFSET = 6


@dataclass(frozen=True)
class Extraction:
    """
    keep: `heuristic` keeps scene titles, actions and each character's first `speeches`; `dialogue` keeps the
        speeches that it omits; `all` keeps both.
    fit: past the token budget, `story` keeps the most telling sentences of every part, and `cut` keeps the start.
    """

    keep: str = "heuristic"
    speeches: int = 3
    fit: str = "story"

    def __post_init__(self) -> None:
        require_choice("keep", self.keep, ("heuristic", "all", "dialogue"))
        require_integer("speeches", self.speeches, 0)
        require_choice("fit", self.fit, ("story", "cut"))


@dataclass(frozen=True)
class Passage:
    """A sentence or a heading, with the numbers of its element and scene."""

    text: str
    element: int
    scene: int
    is_heading: bool


def extract(screenplay: Screenplay, settings: Extraction) -> list[Passage]:
    names = {word for name in _main_characters(screenplay, None) for word in name.split()}
    spoken: Counter[str] = Counter()
    passages = []
    for number, (element, scene) in enumerate(zip(screenplay, scenes_of(screenplay), strict=True)):
        spoken[element.speaker] += element.kind == "speech"
        is_heuristic = element.kind != "speech" or spoken[element.speaker] <= settings.speeches
        if settings.keep != "all" and is_heuristic != (settings.keep == "heuristic"):
            continue
        if element.kind == "scene":
            passages.append(Passage(element.text, number, scene, True))
            continue
        # A model knows "Ann" better than "ANN", and needs fewer tokens for it.
        text = _SHOUTED_WORD.sub(lambda word: word[0].capitalize() if word[0] in names else word[0], element.text)
        sentences = [f"{element.speaker.title()}: {text}"] if element.speaker else split_sentences(text)
        passages += [Passage(sentence, number, scene, False) for sentence in sentences]
    return passages


def fit(
    passages: Sequence[Passage], screenplay: Screenplay, how: str, budget: int, cost: Callable[[str], int]
) -> list[Passage]:
    """As many as fit the budget, in order."""
    costs = [cost(passage.text) for passage in passages]
    ends = list(accumulate(costs))
    if not ends or ends[-1] <= budget or how == "cut":
        return [passage for passage, end in zip(passages, ends, strict=True) if end <= budget] or list(passages[:1])
    stretches = [
        list(each) for _, each in groupby(range(len(ends)), lambda at: (ends[at] - 1) * _STRETCHES // ends[-1])
    ]
    shares = fair_shares([sum(costs[at] for at in stretch) for stretch in stretches], budget)
    chooser = _Chooser(passages, screenplay, costs)
    chosen, left = [], 0
    for stretch, share in zip(stretches, shares, strict=True):
        taken = chooser.choose(stretch, left + share)
        left += share - sum(costs[at] for at in taken)
        chosen += taken
    return [passages[at] for at in chosen] or list(passages[:1])


def text_of(passages: Sequence[Passage]) -> str:
    """A line for each heading, paragraph and speech."""
    return "\n".join(" ".join(each.text for each in group) for _, group in groupby(passages, lambda each: each.element))


class _Chooser:
    """Prefers sentences that name the main characters and bring in words that the script dwells on."""

    def __init__(self, passages: Sequence[Passage], screenplay: Screenplay, costs: Sequence[int]) -> None:
        counts = Counter(word for element in screenplay for word in content_words(element.text))
        self._weights = {word: math.log1p(count) for word, count in counts.items()}
        self._names = {word for name in _main_characters(screenplay, _MAIN_CHARACTERS) for word in name.lower().split()}
        self._words = [set(content_words(passage.text)) for passage in passages]
        self._costs = costs
        self._uses: Counter[str] = Counter()

    def choose(self, stretch: Sequence[int], budget: int) -> list[int]:
        """The indices of the stretch's best passages that fit the budget, in order. Later calls avoid their words."""
        taken = []
        for index in best_first(stretch, self._gain):
            if self._costs[index] <= budget:
                taken.append(index)
                budget -= self._costs[index]
                self._uses.update(self._words[index])
        return sorted(taken)

    def _gain(self, index: int) -> float:
        words = self._words[index]
        novelty = math.fsum(self._weights.get(word, 0) / (1 + self._uses[word]) ** 2 for word in words)
        name_bonus = 1 + _NAME_WEIGHT * min(len(words & self._names), _MOST_NAMES_COUNTED)
        return novelty * name_bonus / (self._costs[index] + _LENGTH_OFFSET)


def _main_characters(screenplay: Screenplay, count: int | None) -> list[str]:
    return [name for name, _ in Counter(each.speaker for each in screenplay if each.speaker).most_common(count)]
