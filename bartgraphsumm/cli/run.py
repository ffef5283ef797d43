from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm.runtime.settings import given, require_choice


def run(
    config: Annotated[Path, Argument(help="An experiment's YAML file.")],
    overrides: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="Such as train.lr=1e-5.")] = None,
    data: Annotated[Path | None, Option(help="A folder with train, val and test splits.")] = None,
    out: Annotated[Path | None, Option(help="The run's folder (default runs/NAME).")] = None,
    row: Annotated[list[str] | None, Option(help="Run only this row of a sweep; may be repeated.")] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check all that can be known, print the commands, and run none.")
    ] = False,
) -> None:
    """Do every stage of an experiment, and skip those already done."""
    from bartgraphsumm.experiments.loading import load_experiments
    from bartgraphsumm.experiments.runner import run_experiments

    paths = {name: str(path) for name, path in given(data=data, out=out).items()}
    run_experiments(load_experiments(config, overrides or [], paths, row or []), dry_run)


def gather(
    runs: Annotated[list[Path], Argument(help="Folders of runs, or of sweeps.")],
    form: Annotated[str, Option("--format", help="table, csv, markdown or latex.")] = "table",
    plot: Annotated[Path | None, Option(metavar="PLOT.svg", help="Also plot the first four metrics.")] = None,
) -> None:
    """Put finished runs in one table, beside the paper's figures."""
    from bartgraphsumm.evaluation.rendering import FORMS, render
    from bartgraphsumm.experiments import gathering

    claim(plot)
    require_choice("--format", form.lower(), FORMS)
    results = gathering.gather(runs)
    if plot:
        gathering.plot(results, plot)
    print(render(gathering.table_rows(results), form.lower(), ["± is half the width of a 95% bootstrap interval."]))
