from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.settings import given


def run(
    config: Annotated[Path, Argument(help="An experiment's YAML file.")],
    overrides: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="Such as train.lr=1e-5.")] = None,
    data: Annotated[Path | None, Option(help="A folder with train, val and test splits.")] = None,
    out: Annotated[Path | None, Option(help="The run's folder (default runs/NAME).")] = None,
    row: Annotated[list[str] | None, Option(help="Run only this row of a sweep; may be repeated.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the commands, and run none.")] = False,
) -> None:
    """Do every stage of an experiment, and skip those already done."""
    from bartgraphsumm.experiments.loading import load_experiments
    from bartgraphsumm.experiments.runner import run_experiments

    paths = given(data=data and str(data), out=out and str(out))
    run_experiments(load_experiments(config, overrides or [], paths, row or []), dry_run)
