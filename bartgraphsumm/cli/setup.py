from typing import Annotated

from typer import Exit, Option

from bartgraphsumm.cli import options
from graph_construction import GraphSettings


def setup(
    check: Annotated[bool, Option("--check", help="Install nothing; say what is missing.")] = False,
    pipeline: options.Pipeline = None,
    allennlp: Annotated[bool, Option("--allennlp", help="Also build AllenNLP's own environment (3 GB).")] = False,
    models: Annotated[
        bool, Option("--models", help="Fetch the default models for offline use, and leave fairseq out.")
    ] = False,
) -> None:
    """Install fairseq, for training, and a spaCy pipeline; or fetch the default models."""
    from bartgraphsumm.cli.installing import ensure, parts
    from bartgraphsumm.model.cards import find_cards

    is_complete = True
    for part in parts(pipeline or GraphSettings.pipeline, allennlp, models):
        if not check:
            ensure(part)
        elif fault := part.fault():
            print(f"missing  {part.name}, which {part.purpose}: {fault}; run `{part.remedy}`")
            is_complete = False
            continue
        print(f"ok       {part.name}")
    for fault in find_cards().faults.values():
        print(f"unused   GPU: {fault}")
    raise Exit(0 if is_complete else 1)
