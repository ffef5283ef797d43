"""ROUGE over a corpus: check the input, score each example, and record the settings."""

import logging
from collections.abc import Sequence

from bartgraphsumm.evaluation.metrics import METRICS, MULTI_REFERENCE_MODES
from bartgraphsumm.evaluation.scores import Score, Scores
from bartgraphsumm.evaluation.tokens import is_mostly_erased, tokenize
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice

logger = logging.getLogger(__name__)

ROUGE_METRICS = tuple(METRICS)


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

    `references[i]` is the reference, or the references, of `hypotheses[i]`. `word_limit` cuts both sides.
    `multi_reference` is "average" to pool the references of an example, or "best" to take the highest recall.
    `backend` is "pyrouge" to run the Perl script itself.
    """
    names = _metric_names(metrics)
    _check_settings(word_limit, multi_reference)
    groups = reference_groups(hypotheses, references)
    _warn_of_unscorable_text(hypotheses, groups)
    signature = _signature(groups, word_limit, multi_reference)
    require_choice("backend", backend, ("builtin", "pyrouge"))
    if backend == "pyrouge":
        from bartgraphsumm.evaluation.perl import perl_rouge

        return Scores(f"{signature}|by:perl", perl_rouge(hypotheses, groups, names, word_limit, multi_reference))

    combine = MULTI_REFERENCE_MODES[multi_reference]
    examples: dict[str, list[Score]] = {name: [] for name in names}
    for text, group in zip(hypotheses, groups, strict=True):
        hypothesis = tokenize(text, word_limit)
        targets = [tokenize(reference, word_limit) for reference in group]
        for name, scores in examples.items():
            scores.append(combine(METRICS[name], hypothesis, targets).score())
    return Scores(signature, {name: tuple(scores) for name, scores in examples.items()})


def _metric_names(metrics: Sequence[str]) -> list[str]:
    known = {name.lower(): name for name in METRICS}
    advice = f"Choose from {', '.join(METRICS)}."
    requested = [metrics] if isinstance(metrics, str) else metrics
    if not requested:
        raise InputError(f"No metric was given. {advice}")
    for metric in requested:
        if metric.lower() not in known:
            raise InputError(f"Unknown metric {metric!r}. {advice}")
    return [known[metric.lower()] for metric in requested]


def _check_settings(word_limit: int | None, multi_reference: str) -> None:
    if word_limit is not None and word_limit < 1:
        raise InputError(f"The word limit must be at least 1, not {word_limit}. Leave it out to score whole texts.")
    if multi_reference not in MULTI_REFERENCE_MODES:
        choices = " or ".join(MULTI_REFERENCE_MODES)
        raise InputError(f"Unknown multi-reference mode {multi_reference!r}. Choose {choices}.")


def reference_groups(hypotheses: Sequence[str], references: Sequence[str | Sequence[str]]) -> list[Sequence[str]]:
    # A string is a sequence of strings too, and would be scored letter by letter.
    if isinstance(hypotheses, str) or isinstance(references, str):
        raise InputError("Summaries and references must be lists. For one pair, call rouge([summary], [reference]).")
    if len(hypotheses) != len(references):
        raise InputError(
            f"The number of summaries ({len(hypotheses)}) differs from the number of references "
            f"({len(references)}). Give one of each per example, in the same order."
        )
    groups: list[Sequence[str]] = [[entry] if isinstance(entry, str) else entry for entry in references]
    if not groups:
        raise InputError("There are no summaries to score.")
    for number, group in enumerate(groups, start=1):
        if len(group) == 0:
            raise InputError(f"Example {number} has no reference. Give each example at least one.")
    return groups


def warn_of_empty_summaries(hypotheses: Sequence[str]) -> None:
    _warn_of_examples(
        [not text.strip() for text in hypotheses], "an empty summary", "It scores zero and stays in the mean."
    )


def _warn_of_unscorable_text(hypotheses: Sequence[str], groups: Sequence[Sequence[str]]) -> None:
    warn_of_empty_summaries(hypotheses)
    _warn_of_examples(
        [any(not text.strip() for text in group) for group in groups], "an empty reference", "Nothing can match it."
    )
    _warn_of_examples(
        [any(map(is_mostly_erased, (text, *group))) for text, group in zip(hypotheses, groups, strict=True)],
        "text that ROUGE mostly or wholly erases",
        "ROUGE reads only the letters a-z and digits, so such scores mean little.",
    )


def _warn_of_examples(affected: list[bool], problem: str, consequence: str) -> None:
    if any(affected):
        count, first = sum(affected), affected.index(True) + 1
        logger.warning(
            "Found %s in %d of %d examples (first in example %d). %s", problem, count, len(affected), first, consequence
        )


def _signature(groups: Sequence[Sequence[str]], word_limit: int | None, multi_reference: str) -> str:
    sizes = {len(group) for group in groups}
    settings = {
        "rouge": "1.5.5",
        "stem": "porter+wordnet",
        "refs": sizes.pop() if len(sizes) == 1 else "varied",
        "multi": multi_reference,
        "limit": word_limit or "none",
    }
    return "|".join(f"{key}:{value}" for key, value in settings.items())
