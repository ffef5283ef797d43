"""What `ablate` prints."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from bartgraphsumm.evaluation.bootstrap import Estimate
from bartgraphsumm.evaluation.rendering import render
from bartgraphsumm.experiments.ablation import Outcome
from bartgraphsumm.experiments.graph_swaps import CONDITIONS, NONE, OTHER, TRUE, donors

FORMAT_VERSION = 1


def format_outcomes(outcomes: Sequence[Outcome], form: str) -> str:
    """JSON, or a table in one of `rendering.FORMS`. The outcomes are those of one model's seeds."""
    measures = {
        measure: {
            condition: Estimate.over_seeds({each.trial.seed: each.values[condition][measure] for each in outcomes})
            for condition in CONDITIONS
        }
        for measure in outcomes[0].values[TRUE]
    }
    count = len(outcomes[0].values[TRUE]["loss"])
    if form == "json":
        return json.dumps(_as_json(outcomes, measures, count), indent=2)
    rows = [["measure", "true graph", "none", "another's"]]
    rows[0] += ["true - none", "95% interval", "p", "true - another's", "95% interval", "p"]
    for measure, means in measures.items():
        decimals = 4 if measure == "loss" else 2
        row = [measure, *(f"{mean.value:.{decimals}f}" for mean in means.values())]
        for condition in (NONE, OTHER):
            difference = means[TRUE] - means[condition]
            bounds = " to ".join(f"{bound:.{decimals}f}" for bound in difference.interval)
            row += [f"{difference.value:.{decimals}f}", bounds, f"{difference.p_value:.3f}"]
        rows.append(row)
    note = (
        f"Means over {count} clusters and {len(outcomes)} seed(s), with a paired bootstrap. "
        "The loss is in bits per token; lower is better."
    )
    return render(rows, form, [note])


def _as_json(outcomes: Sequence[Outcome], measures: dict[str, dict[str, Estimate]], count: int) -> dict[str, object]:
    figures = {}
    for measure, means in measures.items():
        figures[measure] = {
            **{condition: {"mean": mean.value, "interval": mean.interval} for condition, mean in means.items()},
            **{f"true_minus_{condition}": (means[TRUE] - means[condition]).to_json() for condition in (NONE, OTHER)},
        }
    models = [
        {
            "model": outcome.trial.model,
            "seed": outcome.trial.seed,
            "search": asdict(outcome.trial.generate.search),
            "dtype": outcome.trial.generate.dtype,
            "clusters": outcome.values,
            "summaries": outcome.summaries,
        }
        for outcome in outcomes
    ]
    return {
        "format": FORMAT_VERSION,
        "split": outcomes[0].trial.split,
        "count": count,
        "measures": figures,
        "other_graph_from": [donor + 1 for donor in donors(count)],
        "models": models,
    }
