"""Finished runs as one table and one plot, with a paper's figure beside each of ours."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bartgraphsumm.experiments.run_folder import FORMAT_VERSION, RECORD
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import replacing

_SCORES = ".scores.json"
_MOST_PLOTTED_METRICS = 4


@dataclass(frozen=True)
class Result:
    """One row of the table. `figures` has each metric's value, and the two ends of its 95% interval."""

    name: str
    figures: dict[str, tuple[float, float, float]]
    paper: dict[str, float]


def gather(folders: Sequence[Path]) -> list[Result]:
    """The results of these runs, or folders of runs, oldest first. A baseline that several runs share appears once."""
    found: dict[object, Result] = {}
    for folder in folders:
        records = [path for pattern in ("", "*/", "*/*/") for path in folder.glob(pattern + RECORD)]
        if not records:
            raise InputError(f"{folder} holds no finished run")
        for path in sorted(records, key=lambda path: path.stat().st_mtime_ns):
            try:
                found.update(_results(path))
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{path}, or a file of scores beside it, is damaged; run it again") from None
    return list(found.values())


def _results(path: Path) -> Iterator[tuple[object, Result]]:
    """Each result of one run's record, after a key that it shares only with copies of itself."""
    record = json.loads(path.read_bytes())
    if record["format"] != FORMAT_VERSION:
        raise InputError(f"{path} has run format {record['format']}; upgrade bartgraphsumm to open it")
    for file in record["files"]:
        if not file.endswith(_SCORES):
            continue
        split, _, baseline = file.removesuffix(_SCORES).partition(".")
        figures = _figures(json.loads(path.with_name(file).read_bytes()))
        if baseline:
            name = f"{baseline} ({split})"
            yield (name, str(figures)), Result(name, figures, {})
        else:
            name = f"{path.parent.resolve().name} ({split})"
            yield (name, path.resolve()), Result(name, figures, record["paper"])


def _figures(scores: dict[str, Any]) -> dict[str, tuple[float, float, float]]:
    """Each metric's value and interval. Of a metric with precision and recall, F1 is taken."""
    figures = {}
    for metric, interval in scores["intervals"].items():
        if isinstance(interval, dict):
            figures[metric] = (scores[metric]["f1"], *interval["f1"])
        else:
            figures[metric] = (scores[metric], *interval)
    return figures


def table_rows(results: Sequence[Result]) -> list[list[str]]:
    """The header and a row for each result. A metric that a paper reports has a second column."""
    columns = [["run", *(result.name for result in results)]]
    for metric in _metrics_of(results):
        columns.append([metric, *(_our_cell(result, metric) for result in results)])
        if any(metric in result.paper for result in results):
            columns.append(["paper's", *(_paper_cell(result, metric) for result in results)])
    return [list(row) for row in zip(*columns, strict=True)]


def _metrics_of(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys(metric for result in results for metric in result.figures))


def _our_cell(result: Result, metric: str) -> str:
    if metric not in result.figures:
        return ""
    value, low, high = result.figures[metric]
    return f"{value:.2f} ±{(high - low) / 2:.2f}"


def _paper_cell(result: Result, metric: str) -> str:
    return f"{result.paper[metric]:.2f}" if metric in result.paper else ""


def plot(results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise InputError(f"{path}: a plot's name ends with .svg, .png or .pdf")
    metrics = _metrics_of(results)[:_MOST_PLOTTED_METRICS]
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
