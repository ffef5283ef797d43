"""The statements of a stretch of script that a writer should see."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from bartgraphsumm.moments.skimming import skim
from bartgraphsumm.screenplay.script import Screenplay
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm_english.leaning import leans_back
from bartgraphsumm_english.words import count_words

# Words added to each statement's length, so that the very shortest do not always win.
_LENGTH_OFFSET = 14
# A line is understood only among its neighbours, so they share in its worth.
_NEIGHBOURHOOD = np.array([1, 2, 6, 2, 1]) / 12
_INTRODUCED = 6


class Highlights:
    """A story with the chance that each statement has a moment of the plot, and what each is `worth` for its length."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.chances = self.worth = np.zeros(0)
        if story.statements:
            turns = [line.turn for line in story.lines.lines]
            of_none = np.bincount(turns, weights=np.logaddexp(0, skim(story.lines)), minlength=len(story.statements))
            self.chances = 1 - np.exp(-of_none)
            lengths = np.array([count_words(each.text) for each in story.statements])
            density = np.pad(self.chances / (lengths + _LENGTH_OFFSET), len(_NEIGHBOURHOOD) // 2, mode="edge")
            self.worth = np.convolve(density, _NEIGHBOURHOOD, mode="valid")

    def within(
        self, stretch: Sequence[int], budget: int, cost: Callable[[str], int], required: Iterable[int] = ()
    ) -> list[int]:
        """The numbers of the best statements whose prose fits the budget, in order. `required` ones come first."""
        statements = self.story.statements
        best_first = sorted(stretch, key=lambda number: -self.worth[number])
        chosen: set[int] = set()
        scenes = set()
        for number in (*required, *self._introductions(stretch), *best_first):
            new = [each for each in self._with_antecedent(number, stretch) if each not in chosen]
            if count_words(statements[number].text) > budget or not new:
                continue
            group = [statements[each] for each in new]
            has_heading = statements[number].scene in scenes
            price = cost(" ".join(each.text for each in group) if has_heading else self.story.prose(group))
            if price <= budget:
                budget -= price
                chosen.update(new)
                scenes.add(statements[number].scene)
        return sorted(chosen)

    def prose(self, numbers: Iterable[int]) -> str:
        return self.story.prose([self.story.statements[number] for number in numbers])

    def _introductions(self, stretch: Sequence[int]) -> Iterable[int]:
        for character in self.story.cast[:_INTRODUCED]:
            for number in stretch:
                statement = self.story.statements[number]
                if statement.passages[0].element == character.introduction and character.name in statement.words:
                    yield number
                    break

    def _with_antecedent(self, number: int, stretch: Sequence[int]) -> list[int]:
        """A sentence of action that leans on the statement before it comes with that one."""
        statement = self.story.statements[number]
        needs_previous = not statement.speaker and number - 1 in stretch and leans_back(statement.words)
        return [number - 1, number] if needs_previous else [number]


@lru_cache(maxsize=1)
def highlights_of(screenplay: Screenplay) -> Highlights:
    """A screenplay's highlights. The latest are kept, since an extract is often asked for twice."""
    return Highlights(Story(screenplay))
