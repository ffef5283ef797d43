"""What the writers that take plain text have in common."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.options import FEWEST_SOURCE_TOKENS, Loading
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Input, Profile, Skill, Task, Writer
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm_english.sentences import sentence_spans, split_sentences
from bartgraphsumm_english.shares import fair_shares
from bartgraphsumm_english.words import finished_sentences, one_line

# No tokenizer has longer tokens on average, so a long document need not be counted to its end.
_MOST_CHARACTERS_PER_TOKEN = 16
_LONGEST_WORD = 40
# Stands for the words that will be asked for, while a prompt is measured.
_ANY_LENGTH = 750
# What a chat model's input leaves free for its answer, unless its context is tiny.
ANSWER_TOKENS = 1024


class PromptedWriter(Writer[str]):
    """A subclass sets `profile`, counts tokens and writes."""

    # For a task that brings none. A writer that follows instructions is always brought one.
    prompt = Prompt("{documents}")
    # The most that our own instructions take of a request.
    instruction_tokens = 560
    # For the tokens around a prompt, such as those of a chat's roles and of its default system message.
    wrapping_tokens = 64

    def read(self, documents: Sequence[str], graph: str | None = None) -> Input[str]:
        limit = self.profile.input_limit
        heads = [document[: limit * _MOST_CHARACTERS_PER_TOKEN] for document in documents]
        costs = [self.cost(head) for head in heads]
        room = limit - self.cost(self.join([""] * len(documents)))
        openings = [
            head if share == cost else self._opening(head, share)
            for head, cost, share in zip(heads, costs, fair_shares(costs, room), strict=True)
        ]
        text = self.join(openings)
        return Input(text, self.cost(text), [len(opening) for opening in openings])

    def join(self, documents: Sequence[str]) -> str:
        if len(documents) == 1:
            return documents[0]
        return "\n\n".join(f"Document {number}:\n{text}" for number, text in enumerate(documents, 1))

    def prompt_for(self, task: Task[str]) -> str:
        return task.prompt or self.prompt.fill(task.input.content, task.words)

    def room_in(self, tokens: int) -> int:
        """What the instruction leaves of so many tokens for the documents."""
        instruction = self.cost(self.prompt.fill("", _ANY_LENGTH))
        room = tokens - instruction - self.wrapping_tokens - min(self.instruction_tokens, tokens // 3)
        if room < FEWEST_SOURCE_TOKENS:
            raise InputError(f"The prompt takes {instruction} of the model's {tokens} tokens; shorten it")
        return room

    def _opening(self, text: str, tokens: int) -> str:
        """The longest start that fits, ending with a whole word."""
        length = bisect_right(range(1, len(text) + 1), tokens, key=lambda length: self.cost(text[:length]))
        word_end = max(text.rfind(space, 0, length + 1) for space in " \n")
        has_word_end = word_end > max(0, length - _LONGEST_WORD)
        return text[: word_end if has_word_end else length]


def profile_for(
    loading: Loading, name: str, skill: Skill, usual_input: int, most_input: int | None, output_limit: int
) -> Profile:
    """The user's `max_source_tokens` takes the place of `usual_input`, up to `most_input` where that is known."""
    chosen = loading.max_source_tokens
    if chosen and most_input and chosen > most_input:
        raise InputError(f"A source of {chosen} tokens is past the limit of {most_input} that {name} has for it")
    return Profile(
        name=name,
        input_limit=chosen or usual_input,
        output_limit=output_limit,
        skill=skill,
        loading=loading,
        clean=loading.cleans,
        extraction=Extraction(**given(keep=loading.keep)),
    )


def tidy_answer(answer: str, is_cut_off: bool) -> str:
    """A chat model's answer without its reasoning, a line that it repeats, or what the limit cut off."""
    text = answer.rpartition("</think>")[2].strip()
    if text.startswith("<think>"):
        return ""
    if is_cut_off and (finished := finished_sentences(text)):
        text = text[: sentence_spans(text)[len(finished) - 1][1]]
    return "\n".join(line for line, _ in groupby(line.rstrip() for line in text.splitlines()))


def as_paragraph(text: str) -> str:
    """On one line, and without repeats."""
    return one_line(" ".join(dict.fromkeys(split_sentences(text))))


def by_score(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Candidates without scores keep their order."""
    if any(each.score is None for each in candidates):
        return list(candidates)
    return sorted(candidates, key=lambda each: -(each.score or 0))
