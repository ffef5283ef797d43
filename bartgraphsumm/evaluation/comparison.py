"""Systems side by side. The first is the baseline."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from bartgraphsumm.evaluation import bootstrap
from bartgraphsumm.evaluation.scores import Score, Scores
from bartgraphsumm.evaluation.tables import render
from bartgraphsumm.runtime.errors import InputError

_SIGNIFICANT = 0.05


def significance(system: Scores, baseline: Scores) -> dict[str, float]:
    """For each metric, the two-sided p-value of a paired bootstrap on F1."""
    if (system.count, system.signature) != (baseline.count, baseline.signature):
        raise InputError("Only scores of the same examples, under the same settings, can be compared")
    shared = [metric for metric in system.examples if metric in baseline.examples]
    return {metric: bootstrap.p_value(system.values(metric), baseline.values(metric)) for metric in shared}


def format_scores(systems: Mapping[str, Scores], form: str) -> str:
    (first, baseline), *others = systems.items()
    p_values = {name: significance(scores, baseline) for name, scores in others}
    if form == "json":
        each = {name: scores.to_json() | {"p_values": p_values.get(name)} for name, scores in systems.items()}
        together = {"count": baseline.count, "signature": baseline.signature, "baseline": first, "systems": each}
        return json.dumps(together if others else baseline.to_json(), indent=2)
    if form == "csv":
        return render(list(_long_rows(systems, p_values)), form)
    notes = [f"{baseline.count} examples; {baseline.signature}"]
    if not others and form == "table":
        return render(list(_detailed_rows(baseline)), form, notes)
    rows = [["system", *baseline.examples]]
    for name, scores in systems.items():
        marks = {metric: "*" * (p < _SIGNIFICANT) for metric, p in p_values.get(name, {}).items()}
        rows.append(
            [name, *(_figure(metric, scores.headline(metric)) + marks.get(metric, "") for metric in rows[0][1:])]
        )
    return render(
        rows, form, [f"* differs from {first} with p < {_SIGNIFICANT} (paired bootstrap)"] * bool(others) + notes
    )


def example_records(systems: Mapping[str, Scores]) -> Iterator[dict[str, object]]:
    for name, scores in systems.items():
        for number, row in enumerate(zip(*scores.examples.values(), strict=True), 1):
            values = (asdict(value) if isinstance(value, Score) else value for value in row)
            yield {"system": name, "example": number, **dict(zip(scores.examples, values, strict=True))}


def _detailed_rows(scores: Scores) -> Iterator[list[str]]:
    yield ["metric", "precision", "recall", "F1 or value", "95% interval"]
    for metric, mean in scores.means.items():
        sides = [f"{mean.precision:.2f}", f"{mean.recall:.2f}"] if isinstance(mean, Score) else ["", ""]
        bounds = " to ".join(_figure(metric, bound) for bound in scores.interval(metric))
        yield [metric, *sides, _figure(metric, scores.headline(metric)), bounds]


def _long_rows(systems: Mapping[str, Scores], p_values: Mapping[str, Mapping[str, float]]) -> Iterator[list[str]]:
    yield ["system", "metric", "precision", "recall", "value", "low", "high", "p_value", "count", "signature"]
    for name, scores in systems.items():
        for metric, mean in scores.means.items():
            sides = (mean.precision, mean.recall) if isinstance(mean, Score) else (None, None)
            figures = (*sides, scores.headline(metric), *scores.interval(metric), p_values.get(name, {}).get(metric))
            cells = ("" if figure is None else f"{figure:.4f}" for figure in figures)
            yield [name, metric, *cells, str(scores.count), scores.signature]


def _figure(metric: str, value: float) -> str:
    return f"{value:.3f}" if metric == "summac" else f"{value:.2f}"
