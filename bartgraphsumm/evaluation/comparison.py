"""Systems side by side. The first is the baseline."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from bartgraphsumm.evaluation.bootstrap import Estimate
from bartgraphsumm.evaluation.metrics import METRICS
from bartgraphsumm.evaluation.rendering import Rows, render
from bartgraphsumm.evaluation.scores import Score, Scores
from bartgraphsumm.evaluation.signatures import without_version
from bartgraphsumm.runtime.errors import InputError

SIGNIFICANT = 0.05
_DECIMALS = {name: metric.decimals for metric in METRICS for name in metric.names}
# For each system but the baseline, each metric's p-value.
_PValues = Mapping[str, Mapping[str, float]]


def significance(system: Scores, baseline: Scores) -> dict[str, float]:
    """Test whether two systems differ, by a paired bootstrap of 1,000 resamples.

    Args:
        system: One system's scores.
        baseline: Another's, on the same examples in the same order. They may come from another version.

    Returns:
        For each metric that both have, the two-sided p-value of the difference in F1, or in the metric's only value.

    Raises:
        InputError: If the two differ in their number of examples, or in the settings of their signatures.

    Example:
        >>> from bartgraphsumm.evaluation import rouge
        >>> references = ["The ferry sank.", "The dam broke.", "The town flooded."]
        >>> baseline = rouge(["A ferry.", "A dam.", "A town."], references, metrics=["rouge1"])
        >>> significance(rouge(references, references, metrics=["rouge1"]), baseline)["rouge1"] < 0.05
        True
    """
    if system.count != baseline.count or without_version(system.signature) != without_version(baseline.signature):
        raise InputError("Only scores of the same examples, under the same settings, can be compared")
    shared = [name for name in system.examples if name in baseline.examples]
    return {name: (Estimate.of(system.values(name)) - Estimate.of(baseline.values(name))).p_value for name in shared}


def format_scores(systems: Mapping[str, Scores], form: str) -> str:
    """What `evaluate` prints: JSON, or a table in one of `rendering.FORMS`."""
    baseline_name, *other_names = systems
    baseline = systems[baseline_name]
    p_values = {name: significance(systems[name], baseline) for name in other_names}
    if form == "json":
        return json.dumps(_as_json(systems, p_values), indent=2)
    if form == "csv":
        return render(_row_per_system_and_metric(systems, p_values), form)
    notes = [f"{baseline.count} examples; {baseline.signature}"]
    if other_names:
        notes.insert(0, f"* differs from {baseline_name} with p < {SIGNIFICANT} (paired bootstrap)")
    elif form == "table":
        return render(_row_per_metric(baseline), form, notes)
    return render(_row_per_system(systems, list(baseline.examples), p_values), form, notes)


def example_records(systems: Mapping[str, Scores]) -> Iterator[dict[str, object]]:
    """A JSON record of each system's scores on each example."""
    for name, scores in systems.items():
        for index in range(scores.count):
            record: dict[str, object] = {"system": name, "example": index + 1}
            for metric, values in scores.examples.items():
                value = values[index]
                record[metric] = asdict(value) if isinstance(value, Score) else value
            yield record


def _as_json(systems: Mapping[str, Scores], p_values: _PValues) -> dict[str, object]:
    baseline_name, baseline = next(iter(systems.items()))
    if len(systems) == 1:
        return baseline.to_json()
    return {
        "count": baseline.count,
        "signature": baseline.signature,
        "baseline": baseline_name,
        "systems": {name: {**scores.to_json(), "p_values": p_values.get(name)} for name, scores in systems.items()},
    }


def _row_per_metric(scores: Scores) -> Rows:
    rows = [["metric", "precision", "recall", "F1 or value", "95% interval"]]
    for metric, mean in scores.means.items():
        sides = [f"{mean.precision:.2f}", f"{mean.recall:.2f}"] if isinstance(mean, Score) else ["", ""]
        bounds = " to ".join(_figure(metric, bound) for bound in scores.interval(metric))
        rows.append([metric, *sides, _figure(metric, scores.headline(metric)), bounds])
    return rows


def _row_per_system(systems: Mapping[str, Scores], metrics: list[str], p_values: _PValues) -> Rows:
    rows = [["system", *metrics]]
    for name, scores in systems.items():
        row = [name]
        for metric in metrics:
            cell = _figure(metric, scores.headline(metric))
            if name in p_values and p_values[name][metric] < SIGNIFICANT:
                cell += "*"
            row.append(cell)
        rows.append(row)
    return rows


def _row_per_system_and_metric(systems: Mapping[str, Scores], p_values: _PValues) -> Rows:
    rows = [["system", "metric", "precision", "recall", "value", "low", "high", "p_value", "count", "signature"]]
    for name, scores in systems.items():
        for metric, mean in scores.means.items():
            sides = (mean.precision, mean.recall) if isinstance(mean, Score) else (None, None)
            p_value = p_values.get(name, {}).get(metric)
            figures = (*sides, scores.headline(metric), *scores.interval(metric), p_value)
            cells = ["" if figure is None else f"{figure:.4f}" for figure in figures]
            rows.append([name, metric, *cells, str(scores.count), scores.signature])
    return rows


def _figure(metric: str, value: float) -> str:
    return f"{value:.{_DECIMALS[metric]}f}"
