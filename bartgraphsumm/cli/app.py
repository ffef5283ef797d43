"""The list of commands."""

from pathlib import Path
from typing import Annotated

import typer

from bartgraphsumm import __version__
from bartgraphsumm.cli import screenplay
from bartgraphsumm.cli.check import check
from bartgraphsumm.cli.evaluate import evaluate
from bartgraphsumm.cli.graph import annotate, graph
from bartgraphsumm.cli.group import group
from bartgraphsumm.cli.read import read
from bartgraphsumm.cli.report import report, study
from bartgraphsumm.cli.run import ablate, gather, run
from bartgraphsumm.cli.setup import setup
from bartgraphsumm.cli.summarize import generate, summarize
from bartgraphsumm.cli.teach import teach
from bartgraphsumm.cli.training import convert, export, prepare, splits, user_dir

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"bartgraphsumm {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
    own_package: Annotated[
        Path | None, typer.Option("--user-dir", help="First import this package of yours, which registers a variant.")
    ] = None,
) -> None:
    """Summarize news clusters and other long inputs with BART-Long and BART-Long-Graph."""
    if own_package:
        from bartgraphsumm.checkpoints.variants import import_user_dir

        import_user_dir(own_package)


for _command in (
    summarize,
    check,
    read,
    group,
    evaluate,
    report,
    run,
    gather,
    ablate,
    annotate,
    graph,
    splits,
    teach,
    prepare,
    convert,
    generate,
    export,
    user_dir,
    setup,
):
    app.command()(_command)
app.add_typer(screenplay.app, name="screenplay")
app.add_typer(study, name="study")
