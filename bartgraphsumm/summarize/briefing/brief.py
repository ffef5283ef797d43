"""The requests for one summary: on the text itself if it fits, or else on notes that the model takes of its parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.summarize.briefing import instructions
from bartgraphsumm.summarize.briefing.material import Material, packed
from bartgraphsumm.summarize.lengths import ROOMY_TOKENS_PER_WORD, Lengths
from bartgraphsumm.summarize.writers.base import Input, Task
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm.text.places import Place
from bartgraphsumm.text.tagging import tagged

# Has the writer do these tasks, and gives a text for each.
Ask = Callable[[Sequence[Task[str]]], list[str]]

# Shorter notes lose too much, so many parts are merged in rounds instead.
_FEWEST_NOTE_WORDS = 200
_MOST_NOTE_WORDS = 500
_FEWEST_NOTES_MERGED = 4


@dataclass(frozen=True)
class Brief:
    """What a writer is told of one cluster.

    Attributes:
        prompt: The summary's instruction: ours, or the user's.
        room: The tokens that a request has for the material or for notes on it.
        cast: Goes before the text in every request, if there is one.
        conflicts: Goes after the text in the last request, if there are any.
        question: Goes last before the instruction, if there is one.
        keeps_lines: Whether the summary may be Markdown, and not one paragraph.
    """

    material: Material
    prompt: Prompt
    lengths: Lengths
    room: int
    cost: Callable[[str], int]
    cast: str = ""
    conflicts: str = ""
    question: str = ""
    keeps_lines: bool = False

    def task_on(self, text: str) -> Task[str]:
        """The request for the summary itself."""
        prompt = self.prompt.fill(paragraphs(self.cast, text, self.conflicts, self.question), self.lengths.words)
        return Task(
            Input(text, self.cost(text)), self.lengths.min_len, self.lengths.max_len, self.lengths.words, prompt
        )

    def notes_on(self, parts: Sequence[Sequence[Place]], ask: Ask) -> list[str]:
        return ask(self._tasks_for_notes([self.material.text_of(part) for part in parts]))

    def merging(self, notes: Sequence[str], ask: Ask) -> Task[str]:
        """The request for the summary of these notes. While they do not fit, notes are taken of runs of them."""
        while True:
            shown = [tagged("document-notes", [each]) for each in notes]
            runs = packed(shown, list(map(self.cost, shown)), self.room - self.cost(instructions.OF_NOTES))
            texts = [paragraphs(instructions.OF_NOTES, *run) for run in runs]
            if len(texts) == 1:
                return self.task_on(texts[0])
            if len(texts) == len(notes):
                raise InputError("The model's notes on the parts are too long to merge; raise --max-source-tokens")
            notes = ask(self._tasks_for_notes(texts))

    def _tasks_for_notes(self, texts: Sequence[str]) -> list[Task[str]]:
        all_in_one = self.room // ROOMY_TOKENS_PER_WORD // len(texts)
        several_in_one = self.room // ROOMY_TOKENS_PER_WORD // _FEWEST_NOTES_MERGED
        words = min(max(all_in_one, _FEWEST_NOTE_WORDS), several_in_one, max(_MOST_NOTE_WORDS, self.lengths.words))
        purpose = tagged("summary-task", [self.prompt.fill("", self.lengths.words).strip()])
        tasks = []
        for number, text in enumerate(texts, 1):
            instruction = instructions.for_notes(number, len(texts), words)
            prompt = paragraphs(self.cast, text, self.question, purpose, instruction)
            tasks.append(Task(Input(text, self.cost(text)), 0, words * ROOMY_TOKENS_PER_WORD, words, prompt))
        return tasks


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
