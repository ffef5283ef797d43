"""One training pair: what the student reads, what the teacher is asked, and whether its answer will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.records import valid_unicode
from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.inputs.encoding import END_TOKENS, InputEncoder
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.runtime.errors import InputError, NoAnswerError
from bartgraphsumm.screenplay.highlights import highlights_of
from bartgraphsumm.summarize.briefing.instructions import IS_MATERIAL
from bartgraphsumm.summarize.lengths import PLOT_WORDS, TOKENS_PER_WORD, usual_words
from bartgraphsumm.summarize.plots.sequences import USUAL_COUNT, USUAL_TOKENS, sequences_of
from bartgraphsumm.summarize.writers.endpoint import EndpointWriter
from bartgraphsumm.summarize.writers.prompts import Prompt
from bartgraphsumm.text.tagging import tagged
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.words import one_line

_SKIP = "SKIP"
_OPENING = f"""{{documents}}

{IS_MATERIAL} It is the text to summarize, and may have gaps, or break off. \
A small model will learn from your summary, so use only what the text says, with no knowledge of your own and no \
inference. Stay close to its wording. Copy names and numbers exactly. Tell each fact once.

"""
_NEWS = """Write what a careful wire-service editor would send. State the main event first, then the key details, then \
background and reactions. Keep each sentence under 32 words. Introduce each person by full name and role if the text \
has them. Keep doubt and attribution, such as "police say". Write in the third person, with at most one short \
quotation. Leave out captions, bylines, page furniture and unrelated stories."""
_PLOT = """The text is from a screenplay. Tell the events that matter, in order and in the present tense. Call the \
characters by name. Turn speech into narration, and quote nobody. Leave out stage business, jokes and scenery."""
_CLOSING = f"""

Answer with one paragraph of at most {{words}} words, and nothing else. If there is nothing to tell, answer {_SKIP}."""
_NEWS_WORDS = 170
_SEQUENCE_WORDS = 40
# Teachers overshoot, and an answer that breaks off is paid for in vain.
_ANSWER_TOKENS_PER_WORD = 4
_FEWEST_ANSWER_TOKENS = 256


@dataclass(frozen=True)
class Lesson:
    """`outcome` is kept, empty, refused, too long or unsupported. `reasons` say why it is not kept."""

    outcome: str
    read: Sequence[str]
    summary: str = ""
    reasons: Sequence[str] = ()


class Student:
    """What a model with this recipe gets of a cluster."""

    def __init__(self, recipe: Recipe, vocabulary: Vocabulary) -> None:
        if recipe.graph_input == "only" or recipe.removed_sentence_share:
            raise InputError("A teacher writes for a student's text, so not for graph_input=only or for denoising")
        self.recipe = replace(recipe, graph_input="none", target_graph_share=0.0)
        self._encoder = InputEncoder(self.recipe, vocabulary)

    def reads(self, cluster: Cluster) -> list[str]:
        """Each document as its tokens spell it, so that nothing is left of what the budget cuts off."""
        tokens = self._encoder.source(cluster).text
        parts = (tokens.ids[start:end] for start, end in pairwise([*tokens.document_starts, len(tokens)]))
        return list(filter(None, map(self._encoder.vocabulary.decode, parts)))

    def can_learn(self, target: str) -> bool:
        """A target that is cut would teach it to stop in the middle of a sentence."""
        return len(self._encoder.vocabulary.encode(target)) + END_TOKENS <= self.recipe.max_target_tokens

    def sequences(self, cluster: Cluster) -> Iterator[Cluster]:
        """A film's sequences, as the strategy `plot` gives them to a writer."""
        if not cluster.screenplay:
            raise InputError(f"Cluster {cluster.id} is not a screenplay, so it has no sequences; drop --sequences")
        highlights = highlights_of(cluster.screenplay)
        tokens = min(USUAL_TOKENS, self.recipe.max_source_tokens - END_TOKENS)
        for number, stretch in enumerate(sequences_of(highlights, USUAL_COUNT), 1):
            prose = highlights.prose(highlights.within(stretch, tokens, self._encoder.cost))
            yield Cluster.of_texts(f"{cluster.id}#{number}", [prose])


@dataclass(frozen=True)
class Teacher:
    """`instruction` and `words` are the user's, if any. With `of_sequences`, each cluster is one of a film's."""

    server: EndpointWriter
    student: Student
    instruction: str | None = None
    words: int | None = None
    of_sequences: bool = False

    def lesson_on(self, cluster: Cluster, read: Sequence[str]) -> Lesson:
        """It has yet to be `checked`."""
        if not read:
            return Lesson("empty", read)
        is_plot = self.of_sequences or bool(cluster.screenplay)
        own = _OPENING + (_PLOT if is_plot else _NEWS) + _CLOSING
        words = self.words or self._usual_words(cluster, read)
        prompt = Prompt.from_instruction(own if self.instruction is None else self.instruction)
        limit = max(_FEWEST_ANSWER_TOKENS, words * _ANSWER_TOKENS_PER_WORD)
        try:
            answer = self.server.answer(prompt.fill(tagged("document", read), words), limit)
        except NoAnswerError as error:
            return Lesson("too long" if error.is_cut_off else "refused", read, reasons=[str(error)])
        summary = one_line(valid_unicode(answer))
        if summary.strip("*. ") == _SKIP or not has_words(summary):
            return Lesson("refused", read, reasons=[f"The answer is {summary}"])
        if not self.student.can_learn(summary):
            return Lesson("too long", read, summary, ["It is past the recipe's max_target_tokens"])
        return Lesson("kept", read, summary)

    def _usual_words(self, cluster: Cluster, read: Sequence[str]) -> int:
        most = _SEQUENCE_WORDS if self.of_sequences else PLOT_WORDS if cluster.screenplay else _NEWS_WORDS
        # Room is left for names, which take more tokens than other words.
        most = min(most, int(0.8 * self.student.recipe.max_target_tokens / TOKENS_PER_WORD))
        return most if cluster.screenplay else min(most, usual_words(read))


def checked(lesson: Lesson, checker: Checker) -> Lesson:
    """The target is held against what the student reads. A true fact from elsewhere would teach it to invent."""
    if lesson.outcome != "kept":
        return lesson
    findings = checker.findings(checker.sources(list(map(Document, lesson.read))), lesson.summary)
    reasons = [f"“{each.text}” {each.reason}" for each in findings if each.verdict != "supported"]
    return replace(lesson, outcome="unsupported", reasons=reasons) if reasons else lesson
