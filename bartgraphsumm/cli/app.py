"""The list of commands."""

import typer

from bartgraphsumm.cli.evaluate import evaluate

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def _options() -> None:
    """Summarize news clusters and other long inputs with BART-Long and BART-Long-Graph."""


app.command()(evaluate)
