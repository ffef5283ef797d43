"""Any mix of metrics, with each model loaded once for all the systems that it scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.given import Documents
from bartgraphsumm.evaluation.examples import Examples
from bartgraphsumm.evaluation.metrics import METRICS
from bartgraphsumm.evaluation.metrics.metric import Metric, Scorer, Settings
from bartgraphsumm.evaluation.metrics.rouge.scorer import ROUGE_METRICS
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.evaluation.signatures import join_signatures
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice, require_integer

_LOADING = Lock()


@dataclass(frozen=True, kw_only=True)
class Evaluator(Settings):
    """Scores summaries by any mix of metrics. Use one for several systems, and each model is loaded once.

    Args:
        metrics: Names, in a list or with commas between them: any of `ROUGE_METRICS`, `bertscore`, `summac`,
            `density`, `coverage`, `lcs`, `overlap4`, `novel1`, `novel2`, `length`, `judge` and `judge_wins`, or one of
            the groups `rouge`, `faithfulness`, `abstractiveness` and `all`, which leaves out the judge.
        word_limit: ROUGE reads only so many words of each text.
        multi_reference: How ROUGE combines an example's references: "average" or "best".
        backend: What computes ROUGE: "builtin", or "pyrouge" for the Perl script.
        bertscore_model: BERTScore's encoder, as a hub name or a folder.
        bertscore_layer: The layer whose states BERTScore compares. None takes the one that bert-score has tuned.
        rescale: Whether BERTScore is rescaled by its baseline.
        nli_model: The entailment model, as a hub name or a folder. None takes each metric's own default.
        closest: SummaC judges each summary sentence by only so many source sentences. None takes them all.
        device: Where the models run, such as "cpu" or "cuda". "auto" takes a GPU if there is one.
        judge: The `Judge` that `judge` and `judge_wins` ask.

    Example:
        >>> evaluator = Evaluator(metrics="rouge2,length")
        >>> scores = evaluator.score(["The ferry sank at night."], ["The ferry sank."])
        >>> round(scores.headline("rouge2"), 1), scores.headline("length")
        (66.7, 5.0)
    """

    metrics: str | Sequence[str] = "rouge"

    def score(
        self,
        hypotheses: Sequence[str],
        references: Sequence[str | Sequence[str]] | None = None,
        sources: Sequence[Cluster | Documents] | None = None,
        baseline: Sequence[str] | None = None,
    ) -> Scores:
        """Score one system's summaries.

        Args:
            hypotheses: A summary for each example.
            references: For each example, its reference or a list of them. ROUGE and BERTScore need them.
            sources: For each example, what was summarized: a text, a `Path` or a `Document`; a list of those about one
                story; or a mapping from names to those. A `str` is always text. The other metrics need them.
            baseline: For each example, the summary that `judge_wins` compares this system's with.

        Returns:
            Each example's scores, with the metrics in the order in which they were asked for.

        Raises:
            InputError: If a metric is unknown, a setting is wrong, the lists are empty or differ in length, sources
                or references are needed but missing, or a metric's model or extra cannot be loaded.
        """
        names = metric_names(self.metrics)
        examples = Examples.of(hypotheses, references, sources, baseline)
        if self.closest is not None:
            require_integer("closest", self.closest, 1)
        _require_given(names, has_references=references is not None, has_sources=sources is not None)
        scorers = {metric: self._scorer_for(metric) for metric in METRICS if set(metric.names) & set(names)}
        examples.warn_of_empty_summaries()

        by_name: dict[str, tuple[Any, ...]] = {}
        signatures = []
        for metric, scorer in scorers.items():
            scores = scorer(examples, [name for name in names if name in metric.names])
            by_name.update(scores.examples)
            signatures.append(scores.signature)
        return Scores(join_signatures(signatures), {name: by_name[name] for name in names})

    def _scorer_for(self, metric: Metric) -> Scorer:
        with _LOADING:
            if metric not in self._loaded:
                self._loaded[metric] = metric.load(self)
            return self._loaded[metric]

    @cached_property
    def _loaded(self) -> dict[Metric, Scorer]:
        return {}


def rouge(
    hypotheses: Sequence[str],
    references: Sequence[str | Sequence[str]],
    *,
    metrics: str | Sequence[str] = ROUGE_METRICS,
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

    Example:
        >>> rouge(["The ferry sank at night."], ["The night ferry sank."]).means["rouge1"]
        Score(precision=80.0, recall=100.0, f1=88.889)
    """
    names = metric_names(metrics)
    for name in names:
        require_choice("each of metrics", name, ROUGE_METRICS)
    evaluator = Evaluator(metrics=names, word_limit=word_limit, multi_reference=multi_reference, backend=backend)
    return evaluator.score(hypotheses, references)


def metric_names(metrics: str | Sequence[str]) -> list[str]:
    """The names that a user asks for, each once. Groups such as `rouge` are spelt out, and `ROUGE-1` is `rouge1`."""
    if isinstance(metrics, str):
        metrics = metrics.split(",")
    requests = [request.strip() for request in metrics if request.strip()]
    meanings = _names_by_choice()
    choices = ", ".join(meanings)
    if not requests:
        raise InputError(f"No metric was given; choose from {choices}")
    by_spelling = {_spelling_key(choice): names for choice, names in meanings.items()}
    for request in requests:
        if _spelling_key(request) not in by_spelling:
            raise InputError(f"Unknown metric {request!r}; choose from {choices}")
    return list(dict.fromkeys(name for request in requests for name in by_spelling[_spelling_key(request)]))


def _names_by_choice() -> dict[str, Sequence[str]]:
    names = [name for metric in METRICS for name in metric.names]
    groups = {metric.group: metric.names for metric in METRICS if metric.group}
    groups["all"] = tuple(name for metric in METRICS if not metric.sends_text for name in metric.names)
    # `faithfulness` names both a group and one of its figures, and means the group.
    return groups | {name: [name] for name in names if name not in groups}


def _spelling_key(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


def _require_given(names: Sequence[str], has_references: bool, has_sources: bool) -> None:
    for name in names:
        metric = next(each for each in METRICS if name in each.names)
        if name in metric.reading_sources and not has_sources:
            raise InputError(f"{name} compares a summary with its source; give the sources (--source)")
        if metric.reads_references and not has_references:
            raise InputError(
                f"{name} compares a summary with references; give them, or use --source S --metrics faithfulness"
            )
