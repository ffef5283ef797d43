"""ROUGE over a corpus: check the input, score each example, and record the settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from bartgraphsumm.evaluation.examples import Examples, warn_of_examples
from bartgraphsumm.evaluation.metrics.rouge.tokens import is_mostly_erased, tokenize
from bartgraphsumm.evaluation.metrics.rouge.variants import MULTI_REFERENCE_MODES, VARIANTS
from bartgraphsumm.evaluation.scores import Score, Scores
from bartgraphsumm.evaluation.signatures import join_signatures
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice

ROUGE_METRICS = tuple(VARIANTS)


def rouge(
    hypotheses: Sequence[str],
    references: Sequence[str | Sequence[str]],
    *,
    metrics: Sequence[str] = ROUGE_METRICS,
    word_limit: int | None = None,
    multi_reference: str = "average",
    backend: str = "builtin",
) -> Scores:
    """Score summaries as ROUGE-1.5.5 does with stemming.

    An empty summary scores zero, with a warning, and so does text that has none of the letters a-z or digits.

    Args:
        hypotheses: A summary for each example.
        references: For each example, its reference or a list of them.
        metrics: Which of `ROUGE_METRICS` to compute: rouge1, rouge2, rougeL, rougeLsum and rougeSU4.
        word_limit: Read only so many words of each summary and each reference.
        multi_reference: "average" pools an example's references, and "best" takes the one with the highest recall.
        backend: "builtin", or "pyrouge" to run the Perl script itself.

    Returns:
        For each metric, a `Score` for each example.

    Raises:
        InputError: If a metric or a setting is wrong, the lists are empty or differ in length, an example has no
            reference, or the Perl script is asked for and cannot run.
    """
    names = _variant_names(metrics)
    scorer = RougeScorer(word_limit, multi_reference, backend)
    examples = Examples.of(hypotheses, references)
    examples.warn_of_empty_summaries()
    scores = scorer.score(examples, names)
    return Scores(join_signatures([scores.signature]), scores.examples)


@dataclass(frozen=True)
class RougeScorer:
    """The settings that `rouge` describes, checked."""

    word_limit: int | None
    multi_reference: str
    backend: str

    def __post_init__(self) -> None:
        if self.word_limit is not None and self.word_limit < 1:
            raise InputError(
                f"The word limit must be at least 1, not {self.word_limit}. Leave it out to score whole texts."
            )
        if self.multi_reference not in MULTI_REFERENCE_MODES:
            choices = " or ".join(MULTI_REFERENCE_MODES)
            raise InputError(f"Unknown multi-reference mode {self.multi_reference!r}. Choose {choices}.")
        require_choice("backend", self.backend, ("builtin", "pyrouge"))

    def score(self, examples: Examples, names: Sequence[str]) -> Scores:
        _warn_of_unscorable_text(examples)
        if self.backend == "pyrouge":
            from bartgraphsumm.evaluation.metrics.rouge.perl import perl_rouge

            by_name = perl_rouge(examples.hypotheses, examples.references, names, self.word_limit, self.multi_reference)
        else:
            by_name = self._builtin_rouge(examples, names)
        return Scores(self._signature(examples), by_name)

    def _builtin_rouge(self, examples: Examples, names: Sequence[str]) -> dict[str, tuple[Score, ...]]:
        combine = MULTI_REFERENCE_MODES[self.multi_reference]
        by_name: dict[str, list[Score]] = {name: [] for name in names}
        for text, group in zip(examples.hypotheses, examples.references, strict=True):
            hypothesis = tokenize(text, self.word_limit)
            references = [tokenize(reference, self.word_limit) for reference in group]
            for name, scores in by_name.items():
                scores.append(combine(VARIANTS[name], hypothesis, references).score())
        return {name: tuple(scores) for name, scores in by_name.items()}

    def _signature(self, examples: Examples) -> str:
        reference_counts = {len(group) for group in examples.references}
        settings = {
            "rouge": "1.5.5",
            "stem": "porter+wordnet",
            "refs": reference_counts.pop() if len(reference_counts) == 1 else "varied",
            "multi": self.multi_reference,
            "limit": self.word_limit or "none",
        }
        if self.backend == "pyrouge":
            settings["by"] = "perl"
        return "|".join(f"{key}:{value}" for key, value in settings.items())


def _variant_names(metrics: Sequence[str]) -> list[str]:
    known = {name.lower(): name for name in VARIANTS}
    advice = f"Choose from {', '.join(VARIANTS)}."
    requested = [metrics] if isinstance(metrics, str) else metrics
    if not requested:
        raise InputError(f"No metric was given. {advice}")
    for metric in requested:
        if metric.lower() not in known:
            raise InputError(f"Unknown metric {metric!r}. {advice}")
    return [known[metric.lower()] for metric in requested]


def _warn_of_unscorable_text(examples: Examples) -> None:
    has_empty_reference = []
    has_erased_text = []
    for hypothesis, references in zip(examples.hypotheses, examples.references, strict=True):
        has_empty_reference.append(any(not text.strip() for text in references))
        has_erased_text.append(any(is_mostly_erased(text) for text in (hypothesis, *references)))
    warn_of_examples(has_empty_reference, "an empty reference", "Nothing can match it.")
    warn_of_examples(
        has_erased_text,
        "text that ROUGE mostly or wholly erases",
        "ROUGE reads only the letters a-z and digits, so such scores mean little.",
    )
