"""Finished runs as one table and one plot, with a paper's figure beside each of ours."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.experiments.run_folder import FORMAT_VERSION, RECORD
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import replacing

_SCORES = ".scores.json"


@dataclass(frozen=True)
class Result:
    """`figures` has each metric's value, and the two ends of its 95% interval."""

    name: str
    figures: dict[str, tuple[float, float, float]]
    paper: dict[str, float]


def gather(folders: Sequence[Path]) -> list[Result]:
    """Each folder is a run's, or holds runs. A baseline that several runs share appears once."""
    found: dict[object, Result] = {}
    for folder in folders:
        records = [path for pattern in ("", "*/", "*/*/") for path in folder.glob(pattern + RECORD)]
        if not records:
            raise InputError(f"{folder} holds no finished run")
        for path in sorted(records, key=lambda path: path.stat().st_mtime_ns):
            try:
                found |= _results(path)
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{path}, or a file of scores beside it, is damaged; run it again") from None
    return list(found.values())


def _results(path: Path) -> Iterator[tuple[object, Result]]:
    record = json.loads(path.read_bytes())
    if record["format"] != FORMAT_VERSION:
        raise InputError(f"{path} has run format {record['format']}; upgrade bartgraphsumm to open it")
    for file in (name for name in record["files"] if name.endswith(_SCORES)):
        split, _, baseline = file.removesuffix(_SCORES).partition(".")
        scores = json.loads(path.with_name(file).read_bytes())
        figures = {
            metric: (scores[metric]["f1"], *bounds["f1"]) if isinstance(bounds, dict) else (scores[metric], *bounds)
            for metric, bounds in scores["intervals"].items()
        }
        name = f"{baseline or path.parent.resolve().name} ({split})"
        yield (
            (name, str(figures) if baseline else path.resolve()),
            Result(name, figures, {} if baseline else record["paper"]),
        )


def table_rows(results: Sequence[Result]) -> list[list[str]]:
    rows = [["run"], *([result.name] for result in results)]
    for metric in dict.fromkeys(metric for result in results for metric in result.figures):
        ours = (result.figures.get(metric) for result in results)
        columns = [[metric, *(f"{each[0]:.2f} ±{(each[2] - each[1]) / 2:.2f}" if each else "" for each in ours)]]
        if any(metric in result.paper for result in results):
            columns.append(
                ["paper's", *(f"{each.paper[metric]:.2f}" if metric in each.paper else "" for each in results)]
            )
        rows = [[*row, *cells] for row, *cells in zip(rows, *columns, strict=True)]
    return rows


def plot(results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise InputError(f"{path}: a plot's name ends with .svg, .png or .pdf")
    if not (metrics := list(dict.fromkeys(metric for result in results for metric in result.figures))[:4]):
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
    legend = {
        str(line.get_label()): line for panel in panels for line in panel.lines if str(line.get_label())[0] != "_"
    }
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=2, frameon=False)
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:].lower())
