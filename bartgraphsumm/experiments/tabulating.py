"""Gathered results as one table, as JSON and as a plot, with a paper's figure beside each of ours."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from bartgraphsumm.evaluation.bootstrap import Estimate
from bartgraphsumm.evaluation.comparison import SIGNIFICANT
from bartgraphsumm.evaluation.rendering import render
from bartgraphsumm.experiments.gathering import Result
from bartgraphsumm.experiments.slurm.submissions import Unfinished
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import replacing

_MOST_PLOTTED_METRICS = 4


def format_results(
    results: Sequence[Result],
    unfinished: Sequence[Unfinished],
    metrics: Sequence[str],
    form: str,
    against: Result | None,
) -> str:
    """What `gather` prints: JSON, or a table in one of `rendering.FORMS`."""
    differences = [result.differences_from(against) if against else {} for result in results]
    if form == "json":
        rows = [_as_json(result, each, metrics) for result, each in zip(results, differences, strict=True)]
        others = [asdict(each) for each in unfinished]
        return json.dumps(
            {"against": against and against.name, "rows": rows, "unfinished": others}, indent=2, default=str
        )
    columns = [["run", *(result.name for result in results)]]
    notes = ["± is half the width of a 95% bootstrap interval."] if results else []
    if any(len(result.seeds) > 1 for result in results):
        columns.append(["seeds", *(str(len(result.seeds)) for result in results)])
        notes.append("Figures are means over seeds, and sd is their standard deviation. Intervals resample seeds too.")
    if against:
        notes.append(f"diff is the difference from {against.name}; * marks p < {SIGNIFICANT} (paired bootstrap).")
    for metric in metrics:
        columns += _columns_of(metric, results, differences)
    table = [list(row) for row in zip(*columns, strict=True)]
    if unfinished:
        table = _with_states(table, unfinished)
        notes += _failures_in(unfinished)
    return render(table, form, notes)


def _with_states(table: list[list[str]], unfinished: Sequence[Unfinished]) -> list[list[str]]:
    """The table with a column of states, and a row without figures for each run that is not finished."""
    header, *rows = table
    blanks = [""] * (len(header) - 1)
    return [
        [*header, "state"],
        *([*row, "finished"] for row in rows),
        *([each.name, *blanks, f"{each.state}: {each.stage} (job {each.job})"] for each in unfinished),
    ]


def _failures_in(unfinished: Sequence[Unfinished]) -> list[str]:
    """A job that several runs share is told of once."""
    failed = {each.job: each for each in unfinished if each.state == "failed"}
    return [f"Job {each.job}: {each.reason} (see {each.log})" for each in failed.values()]


def _columns_of(
    metric: str, results: Sequence[Result], differences: Sequence[Mapping[str, Estimate]]
) -> list[list[str]]:
    """A metric's own column, and those of the others in which some row has a figure."""
    columns = [
        _column(metric, [result.figures.get(metric) for result in results], lambda figure: _with_margin(*figure)),
        _column("sd", [result.spreads.get(metric) for result in results], "{:.2f}".format),
        _column("diff", [each.get(metric) for each in differences], _difference_cell),
        _column("p", [each.get(metric) for each in differences], lambda difference: f"{difference.p_value:.3f}"),
        _column("paper's", [result.paper.get(metric) for result in results], "{:.2f}".format),
    ]
    return [column for column in columns if any(column[1:])]


def _column(header: str, values: Sequence[object], cell: Callable[..., str]) -> list[str]:
    return [header, *("" if value is None else cell(value) for value in values)]


def _with_margin(value: float, low: float, high: float) -> str:
    return f"{value:.2f} ±{(high - low) / 2:.2f}"


def _difference_cell(difference: Estimate) -> str:
    cell = _with_margin(difference.value, *difference.interval)
    return f"{cell}*" if difference.p_value < SIGNIFICANT else cell


def _as_json(result: Result, differences: Mapping[str, Estimate], metrics: Sequence[str]) -> dict[str, object]:
    figures = {}
    for metric in filter(result.figures.__contains__, metrics):
        mean, *interval = result.figures[metric]
        figures[metric] = {
            "mean": mean,
            "interval": interval,
            "by_seed": {seed: run.figures[metric][0] for seed, run in result.seeds.items()},
            "sd": result.spreads.get(metric),
            "against": differences[metric].to_json() if metric in differences else None,
            "paper": result.paper.get(metric),
        }
    return {"name": result.name, "seeds": sorted(result.seeds), "metrics": figures}


def plot(results: Sequence[Result], metrics: Sequence[str], path: Path) -> None:
    from matplotlib.figure import Figure

    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise InputError(f"{path}: a plot's name ends with .svg, .png or .pdf")
    metrics = metrics[:_MOST_PLOTTED_METRICS]
    if not metrics:
        raise InputError("These runs have no scores to plot")
    figure = Figure(figsize=(2 + 2.4 * len(metrics), 1.4 + 0.35 * len(results)), layout="constrained")
    panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
    for panel, metric in zip(panels, metrics, strict=True):
        for row, result in enumerate(results):
            if metric in result.figures:
                value, low, high = result.figures[metric]
                panel.plot([low, high], [row, row], color="C0")
                panel.plot(value, row, "o", color="C0", label="ours, with its 95% interval")
            if metric in result.paper:
                panel.plot(result.paper[metric], row, "x", color="C1", label="the paper's")
        panel.set_title(metric)
        panel.grid(alpha=0.3)
    panels[0].set_yticks(range(len(results)), [result.name for result in results], parse_math=False)
    panels[0].set_ylim(len(results) - 0.5, -0.5)
    # Every point has a label, and the legend needs each label once.
    legend = {}
    for panel in panels:
        for handle, label in zip(*panel.get_legend_handles_labels(), strict=True):
            legend[label] = handle
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=2, frameon=False)
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:].lower())
