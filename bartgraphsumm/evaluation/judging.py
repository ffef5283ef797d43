"""A model on a server as the judge of summaries: what it is asked, and how its verdicts are read."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from bartgraphsumm.corpus.taken import documents_read
from bartgraphsumm.evaluation.examples import Examples, warn_of_examples
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.runtime.errors import InputError, NoAnswerError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.parallel import in_threads
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.summarize.briefing.instructions import IS_MATERIAL
from bartgraphsumm.text.tagging import tagged
from bartgraphsumm_english.shares import fair_shares

_RUBRIC = """Judge as a demanding editor who has to forward the summary to someone who will not see the documents. \
Faults are a statement that the documents contradict or do not make, a missing main point, a person or thing never \
introduced, a repeat, broken grammar, and a jump that the reader cannot follow. Length earns nothing.
5: It could be sent as it is.
4: It has only slight faults of wording.
3: It could be sent after mending or cutting one sentence.
2: It has several faults, or lacks the main point.
1: It misleads, or is no summary of the documents."""
_WITH_REASONS = "Give your reasons in at most 150 words. End with one of these lines, and write nothing after it:"
_WITHOUT_REASONS = "Answer with only one of these lines:"
_ANSWER_TOKENS = 600
# Also as "**Verdict:** 4/5" or "Verdict: Summary A."
_VERDICT = re.compile(r"verdict[\s*_\"']*:[\s*_\"'`]*(?:summary\s)?([a-z0-9]+)(?:\s?/\s?5)?[\s*_\"'`.}]*$")
_QUOTED_CHARACTERS = 80


@dataclass(frozen=True)
class _Question:
    """`values` has what each possible verdict is worth."""

    task: str
    values: Mapping[str, float]

    @property
    def middle(self) -> float:
        return fmean(self.values.values())

    def instruction(self, rubric: str, manner: str) -> str:
        lines = "\n".join(f"Verdict: {verdict}" for verdict in self.values)
        return f"{IS_MATERIAL} {self.task}\n\n{rubric}\n\n{manner}\n{lines}"

    def value_of(self, answer: str) -> float | None:
        """Only the answer's end counts, since its reasons may quote a summary that has a verdict in it."""
        found = _VERDICT.search(answer.lower())
        return {verdict.lower(): value for verdict, value in self.values.items()}.get(found[1]) if found else None


_RATING = _Question("Score the summary from 1 to 5 by this rubric.", {str(score): score for score in range(1, 6)})
_CHOICE = _Question("Say whether summary A or B is the better by this rubric.", {"A": 100, "B": 0, "tie": 50})


class Judge:
    """A model behind OpenAI's chat API, for `Evaluator`'s metrics `judge` and `judge_wins`.

    Args:
        endpoint: The server's address. The sources and the summaries are sent there.
        model: The server's name for the model, if it has several.
        rubric: What makes a summary good, on a scale of 1 to 5. None takes the built-in one.
        max_unjudged: So many of a system's examples may get the middle of the scale for want of a verdict.
        api_key_env: The variable with the server's key. `OPENAI_API_KEY` goes only to OpenAI or `OPENAI_BASE_URL`.
        timeout: Seconds to wait for each answer.
        max_source_tokens: The tokens of sources and summaries in one request. None goes by the server's context.

    Raises:
        InputError: If a setting is wrong, or the server cannot be reached.
    """

    def __init__(
        self,
        endpoint: str,
        model: str | None = None,
        *,
        rubric: str | None = None,
        max_unjudged: int = 0,
        api_key_env: str | None = None,
        timeout: float | None = None,
        max_source_tokens: int | None = None,
    ) -> None:
        from bartgraphsumm.summarize.options import Loading
        from bartgraphsumm.summarize.writers.endpoint import EndpointWriter

        require_integer("max_unjudged", max_unjudged, 0)
        self._max_unjudged = max_unjudged
        self._rubric = _RUBRIC if rubric is None else rubric.strip()
        if not self._rubric:
            raise InputError("The rubric is empty; say in it what earns each score from 1 to 5")
        self._server = EndpointWriter(
            Loading(
                endpoint=endpoint,
                model=model,
                api_key_env=api_key_env,
                timeout=timeout,
                max_source_tokens=max_source_tokens,
            )
        )

    def job(self, output: Path | None) -> AbstractContextManager[None]:
        """A `with` block that keeps answers beside `output` until it succeeds, and logs the tokens used."""
        return self._server.job(output)

    def score(self, examples: Examples, names: Sequence[str]) -> Scores:
        profile, values = self._server.profile, {}
        questions = [_RATING if name == "judge" else _CHOICE for name in sorted(names)]
        manners = (_WITH_REASONS, _WITHOUT_REASONS)
        prompts = fingerprint([each.instruction(self._rubric, manner) for each in questions for manner in manners])
        signature = f"judge:{profile.name}|prompt:{prompts}|reads:{profile.input_limit}"
        if "judge_wins" in names:
            if examples.baseline is None:
                raise InputError("judge_wins compares a summary with another system's; give that as `baseline`")
            signature += f"|against:{fingerprint(list(examples.baseline))}"
            pairs = list(zip(examples.hypotheses, examples.baseline, strict=True))
            values["judge_wins"] = self._values(examples, pairs, _CHOICE)
        if "judge" in names:
            values["judge"] = self._values(examples, [(each,) for each in examples.hypotheses], _RATING)
        return Scores(signature + (f"|unjudged:{self._max_unjudged}" if self._max_unjudged else ""), values)

    def _values(self, examples: Examples, summaries: Sequence[Sequence[str]], question: _Question) -> tuple[float, ...]:
        """`summaries` has for each example the one to rate, or ours and the baseline's."""
        are_cut = [False] * len(summaries)

        def judged(place: int) -> float | NoAnswerError:
            whole = [each.text for each in documents_read(examples.clusters[place], clean=True).values()]
            documents = self._fitting(whole, summaries[place], place + 1)
            are_cut[place] = documents != whole
            try:
                return self._value(tagged("document", documents), *summaries[place])
            except NoAnswerError as error:
                return error

        values, are_unjudged = [], []
        # Files are read here, and not by each thread.
        places = range(len(examples.clusters))
        for number, value in enumerate(track(in_threads(judged, places), "Judging", len(places)), 1):
            are_unjudged.append(isinstance(value, NoAnswerError))
            if sum(are_unjudged) > self._max_unjudged:
                raise InputError(
                    f"Example {number} has no verdict: {value}; change --model, "
                    "or raise --max-unjudged to give such examples the middle of the scale"
                )
            values.append(question.middle if isinstance(value, NoAnswerError) else float(value))
        warn_of_examples(are_cut, "more text than the judge reads", "It is cut; raise --max-source-tokens.")
        warn_of_examples(are_unjudged, "no verdict of the judge", f"It scores {question.middle:g}.")
        return tuple(values)

    def _fitting(self, documents: Sequence[str], summaries: Sequence[str], number: int) -> list[str]:
        """About as much of each document's opening as the summaries and the rubric leave room for."""
        cost = self._server.cost
        room = self._server.profile.input_limit - sum(map(cost, [*summaries, self._rubric]))
        if room <= 0:
            raise InputError(f"Example {number} leaves the judge no room for its sources; raise --max-source-tokens")
        costs = [max(cost(text), 1) for text in documents]
        shares = zip(documents, fair_shares(costs, room), costs, strict=True)
        return [text[: len(text) * share // whole] for text, share, whole in shares]

    def _value(self, documents: str, ours: str, theirs: str | None = None) -> float:
        if theirs is None:
            return self._verdict(_RATING, documents, tagged("summary", [ours])) if ours.strip() else 0
        if ours.split() == theirs.split():
            return _CHOICE.middle
        if not (ours.strip() and theirs.strip()):
            return _CHOICE.values["A" if ours.strip() else "B"]
        # Judges favour one place, so each summary stands first once.
        as_first, as_second = (
            self._verdict(_CHOICE, documents, tagged("summary_A", [first]), tagged("summary_B", [second]))
            for first, second in ((ours, theirs), (theirs, ours))
        )
        return fmean([as_first, 100 - as_second])

    def _verdict(self, question: _Question, *material: str) -> float:
        with suppress(NoAnswerError):
            return self._asked(question, material, _WITH_REASONS)
        return self._asked(question, material, _WITHOUT_REASONS)

    def _asked(self, question: _Question, material: Sequence[str], manner: str) -> float:
        answer = self._server.answer(
            "\n\n".join([*material, question.instruction(self._rubric, manner)]), _ANSWER_TOKENS
        )
        if (value := question.value_of(answer)) is None:
            raise NoAnswerError(f"the judge's answer ends with {answer[-_QUOTED_CHARACTERS:]!r}")
        return value
