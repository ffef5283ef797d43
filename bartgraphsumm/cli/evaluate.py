import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def evaluate(
    hypotheses: Annotated[Path, Argument(help="Summaries, one per line.")],
    references: Annotated[list[Path], Argument(help="References, aligned with the summaries.")],
    source: Path | None = None,
    metrics: Annotated[str, Option(help="Names with commas between.")] = "rouge1,rouge2,rougeL,rougeLsum,rougeSU4",
    word_limit: Annotated[int | None, Option(help="Score only the first N words of each text.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score summaries against references."""
    from bartgraphsumm.corpus.readers import read_summaries
    from bartgraphsumm.evaluation import rouge

    groups = list(zip(*map(read_summaries, references), strict=True))
    scores = rouge(read_summaries(hypotheses), groups, metrics=metrics.split(","), word_limit=word_limit)
    print(json.dumps(scores.to_json(), indent=2) if as_json else scores.means)
