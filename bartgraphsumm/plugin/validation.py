"""ROUGE on the validation set, for `--best-checkpoint-metric rouge`."""

import json
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from fairseq import metrics

from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import build_settings


def search_from(text: str) -> Search:
    try:
        return build_settings(Search, json.loads(text), "--eval-rouge")
    except ValueError:
        raise InputError(f"""--eval-rouge takes JSON, such as '{{"beam": 1}}' or '{{}}', not {text!r}""") from None


def rouge_sums(written: Sequence[list[int]], sample: dict[str, Any], vocabulary: Vocabulary) -> dict[str, float]:
    """The mean of ROUGE-1, 2 and Lsum F1, summed over a batch so that processes can add theirs up."""
    summaries = [vocabulary.decode(ids) for ids in written]
    references = [vocabulary.decode(ids) for ids in sample["target"].tolist()]
    scores = rouge(summaries, references, metrics=("rouge1", "rouge2", "rougeLsum"))
    return {"rouge_sum": fmean(mean.f1 for mean in scores.means.values()) * scores.count, "rouge_count": scores.count}


def log_rouge(outputs: Sequence[dict[str, Any]]) -> None:
    """Log the mean over the batches' `rouge_sums`, if they have any."""
    count = sum(float(output.get("rouge_count", 0)) for output in outputs)
    total = sum(float(output.get("rouge_sum", 0)) for output in outputs)
    if count:
        metrics.log_scalar("rouge", total / count, count, round=3)
