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
from bartgraphsumm.evaluation.metrics.metric import Metric, Scorer
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.evaluation.signatures import join_signatures
from bartgraphsumm.runtime.default_models import BERTSCORE_MODEL, CHECK_MODEL, SUMMAC_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_integer

_LOADING = Lock()


class _Unchosen(str):
    """A default that can be told from the same name given on purpose."""


@dataclass(frozen=True, kw_only=True)
class Evaluator:
    """Scores summaries by any mix of metrics. Use one for several systems, and each model is loaded once.

    Args:
        metrics: Names, in a list or with commas between them: any of `ROUGE_METRICS`, `bertscore`, `summac`,
            `density`, `coverage`, `lcs`, `overlap4`, `novel1`, `novel2` and `length`, or one of the groups `rouge`,
            `faithfulness`, `abstractiveness` and `all`.
        word_limit: ROUGE reads only so many words of each text.
        multi_reference: How ROUGE combines an example's references: "average" or "best".
        backend: What computes ROUGE: "builtin", or "pyrouge" for the Perl script.
        bertscore_model: BERTScore's encoder, as a hub name or a folder.
        bertscore_layer: The layer whose states BERTScore compares. None takes the one that bert-score has tuned.
        rescale: Whether BERTScore is rescaled by its baseline.
        nli_model: The entailment model, as a hub name or a folder. SummaC and faithfulness each have their own default.
        closest: SummaC judges each summary sentence by only so many source sentences. None takes them all.
        device: Where the models run, such as "cpu" or "cuda". "auto" takes a GPU if there is one.
    """

    metrics: str | Sequence[str] = "rouge"
    word_limit: int | None = None
    multi_reference: str = "average"
    backend: str = "builtin"
    bertscore_model: str = BERTSCORE_MODEL
    bertscore_layer: int | None = None
    rescale: bool = False
    nli_model: str = _Unchosen(SUMMAC_MODEL)
    closest: int | None = None
    device: str = "auto"

    def score(
        self,
        hypotheses: Sequence[str],
        references: Sequence[str | Sequence[str]] | None = None,
        sources: Sequence[Cluster | Documents] | None = None,
    ) -> Scores:
        """Score one system's summaries.

        Args:
            hypotheses: A summary for each example.
            references: For each example, its reference or a list of them. ROUGE and BERTScore need them.
            sources: For each example, the text or the texts that were summarized. The other metrics need them.

        Returns:
            Each example's scores, with the metrics in the order in which they were asked for.

        Raises:
            InputError: If a metric is unknown, a setting is wrong, the lists are empty or differ in length, sources
                or references are needed but missing, or a metric's model or extra cannot be loaded.
        """
        names = metric_names(self.metrics)
        examples = Examples.of(hypotheses, references, sources)
        if self.closest is not None:
            require_integer("closest", self.closest, 1)
        if sources is None:
            _require_no_sources_needed(names)
        if references is None:
            _require_no_references_needed(names)
        scorers = {metric: self._scorer_for(metric) for metric in METRICS if set(metric.names) & set(names)}
        examples.warn_of_empty_summaries()

        by_name: dict[str, tuple[Any, ...]] = {}
        signatures = []
        for metric, scorer in scorers.items():
            scores = scorer(examples, [name for name in names if name in metric.names])
            by_name.update(scores.examples)
            signatures.append(scores.signature)
        return Scores(join_signatures(signatures), {name: by_name[name] for name in names})

    @property
    def check_model(self) -> str:
        """The entailment model of `faithfulness`."""
        return CHECK_MODEL if isinstance(self.nli_model, _Unchosen) else self.nli_model

    def _scorer_for(self, metric: Metric) -> Scorer:
        with _LOADING:
            if metric not in self._loaded:
                self._loaded[metric] = metric.load(self)
            return self._loaded[metric]

    @cached_property
    def _loaded(self) -> dict[Metric, Scorer]:
        return {}


def metric_names(metrics: str | Sequence[str]) -> list[str]:
    """The names that a user asks for, each once. Groups such as `rouge` are spelt out, and `ROUGE-1` is `rouge1`."""
    if isinstance(metrics, str):
        metrics = metrics.split(",")
    requests = [request.strip() for request in metrics if request.strip()]
    if not requests:
        raise InputError(f"No metric was given; choose from {_choices()}")
    names: list[str] = []
    for request in requests:
        names.extend(_names_meant_by(request))
    return list(dict.fromkeys(names))


def _names_meant_by(request: str) -> Sequence[str]:
    key = _spelling_key(request)
    if key == "all":
        return _all_names()
    for metric in METRICS:
        if key in map(_spelling_key, metric.aliases):
            return metric.names
        for name in metric.names:
            if key == _spelling_key(name):
                return [name]
    raise InputError(f"Unknown metric {request!r}; choose from {_choices()}")


def _spelling_key(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


def _all_names() -> list[str]:
    return [name for metric in METRICS for name in metric.names]


def _choices() -> str:
    groups = [alias for metric in METRICS if len(metric.names) > 1 for alias in metric.aliases]
    return ", ".join([*groups, "all", *_all_names()])


def _require_no_references_needed(names: Sequence[str]) -> None:
    for name in names:
        if any(metric.reads_references and name in metric.names for metric in METRICS):
            raise InputError(
                f"{name} compares a summary with references; give them, or use --source S --metrics faithfulness"
            )


def _require_no_sources_needed(names: Sequence[str]) -> None:
    for name in names:
        if any(name in metric.reading_sources for metric in METRICS):
            raise InputError(f"{name} compares a summary with its source; give the sources (--source)")
