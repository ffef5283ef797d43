"""`--criterion label_smoothed_cross_entropy`, computed without padding and without whole logits."""

from typing import Any

from fairseq.criterions import label_smoothed_cross_entropy
from torch import Tensor

_Stock = label_smoothed_cross_entropy.LabelSmoothedCrossEntropyCriterion


# fairseq resumes a run only with a criterion of the same name.
class LabelSmoothedCrossEntropyCriterion(_Stock):  # type: ignore[valid-type, misc]
    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> tuple[Tensor, int, dict[str, Any]]:
        loss, nll_loss = model(**sample["net_input"], target=sample["target"], smoothing=self.eps)
        counts = {name: sample[name] for name in ("ntokens", "nsentences")}
        size = counts["nsentences" if self.sentence_avg else "ntokens"]
        return loss, size, {"loss": loss.detach(), "nll_loss": nll_loss, "sample_size": size, **counts}


def faster(criterion: Any) -> Any:
    """Ours in place of the stock one. Any other criterion, or one that needs the logits, stays."""
    if type(criterion) is not _Stock or criterion.report_accuracy or criterion.ignore_prefix_size:
        return criterion
    return LabelSmoothedCrossEntropyCriterion(criterion.task, criterion.sentence_avg, criterion.eps)
