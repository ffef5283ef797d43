"""Any mix of metrics, with each model loaded once for all the systems that it scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bartgraphsumm.evaluation.abstractiveness import ABSTRACTIVENESS_METRICS, abstractiveness
from bartgraphsumm.evaluation.scorer import ROUGE_METRICS, reference_groups, rouge, warn_of_empty_summaries
from bartgraphsumm.evaluation.scores import Scores
from bartgraphsumm.faithfulness import NLI_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import require_integer

if TYPE_CHECKING:
    from bartgraphsumm.evaluation.bertscore import BertScorer
    from bartgraphsumm.faithfulness.entailment import Entailment

_ALL = (*ROUGE_METRICS, "bertscore", "summac", *ABSTRACTIVENESS_METRICS)
_GROUPS = {"rouge": ROUGE_METRICS, "abstractiveness": ABSTRACTIVENESS_METRICS, "all": _ALL}
_SPELLINGS = {name.lower(): (name,) for name in _ALL} | _GROUPS | {"summaczs": ("summac",)}


def metric_names(metrics: str | Sequence[str]) -> list[str]:
    """Groups such as `rouge` are spelt out, and `ROUGE-1` is `rouge1`."""
    names: list[str] = []
    for metric in filter(None, map(str.strip, metrics.split(",") if isinstance(metrics, str) else metrics)):
        if (spelling := metric.lower().replace("-", "").replace("_", "")) not in _SPELLINGS:
            raise InputError(f"Unknown metric {metric!r}; choose from {', '.join((*_GROUPS, *_ALL))}")
        names += _SPELLINGS[spelling]
    if not names:
        raise InputError(f"No metric was given; choose from {', '.join((*_GROUPS, *_ALL))}")
    return list(dict.fromkeys(names))


@dataclass(frozen=True, kw_only=True)
class Evaluator:
    """`word_limit`, `multi_reference` and `backend` are ROUGE's. `closest` limits SummaC to so many sentences."""

    metrics: str | Sequence[str] = "rouge"
    word_limit: int | None = None
    multi_reference: str = "average"
    backend: str = "builtin"
    bertscore_model: str = "FacebookAI/roberta-large"
    bertscore_layer: int | None = None
    rescale: bool = False
    nli_model: str = NLI_MODEL
    closest: int | None = None
    device: str = "auto"

    def score(
        self, hypotheses: Sequence[str], references: Sequence[str | Sequence[str]], sources: Sequence[str] | None = None
    ) -> Scores:
        """SummaC and abstractiveness need `sources`, a text for each example."""
        names, groups = metric_names(self.metrics), reference_groups(hypotheses, references)
        pairs = self._with_sources(names, hypotheses, sources)
        examples: dict[str, Any] = {}
        signatures = []
        if wanted := [name for name in names if name in ROUGE_METRICS]:
            settings = {name: getattr(self, name) for name in ("word_limit", "multi_reference", "backend")}
            scores = rouge(hypotheses, groups, metrics=wanted, **settings)
            examples |= scores.examples
            signatures.append(scores.signature)
        else:
            warn_of_empty_summaries(hypotheses)
        if "bertscore" in names:
            examples["bertscore"] = self._bertscore.score(hypotheses, groups)
            signatures.append(self._bertscore.signature)
        if "summac" in names:
            from bartgraphsumm.evaluation.summac import summac

            examples["summac"] = tuple(summac(self._nli, *pair, self.closest) for pair in track(pairs, "SummaC"))
            signatures.append(f"summac:zs@{self.nli_model}|closest:{self.closest or 'all'}")
        if set(names) & set(ABSTRACTIVENESS_METRICS):
            rows = [abstractiveness(*pair) for pair in pairs]
            examples |= {name: tuple(row[name] for row in rows) for name in ABSTRACTIVENESS_METRICS}
            signatures.append("copying:lowercase+punctuation")
        return Scores("|".join(signatures), {name: examples[name] for name in names})

    def _with_sources(
        self, names: list[str], hypotheses: Sequence[str], sources: Sequence[str] | None
    ) -> list[tuple[str, str]]:
        if self.closest is not None:
            require_integer("closest", self.closest, 1)
        if sources is None:
            if needy := [name for name in names if name not in (*ROUGE_METRICS, "bertscore", "length")]:
                raise InputError(f"{needy[0]} compares a summary with its source; give the sources (--source)")
            sources = [""] * len(hypotheses)
        if len(sources) != len(hypotheses):
            raise InputError(f"There are {len(hypotheses)} summaries but {len(sources)} sources; they must be aligned")
        return list(zip(hypotheses, sources, strict=True))

    @cached_property
    def _bertscore(self) -> "BertScorer":
        from bartgraphsumm.evaluation.bertscore import BertScorer

        return BertScorer(self.bertscore_model, self.bertscore_layer, self.rescale, self.device)

    @cached_property
    def _nli(self) -> "Entailment":
        from bartgraphsumm.faithfulness.entailment import Entailment

        return Entailment(self.nli_model, self.device)
