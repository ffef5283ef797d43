"""The commands `screenplay parse` and `screenplay extract`."""

import json
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bartgraphsumm.cli import options
from bartgraphsumm.cli.inputs import rereadable
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.settings import given, require_integer

logger = logging.getLogger(__name__)

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Label a screenplay's lines, or extract its story.")
File = Annotated[Path, Argument(help="Plain text, a saved web page, Fountain, Final Draft or PDF.")]


@app.command()
def parse(file: File, output: options.Output = None) -> None:
    """Write the kind of each line that has text, as JSON Lines."""
    from bartgraphsumm.corpus.documents import read_screenplay_lines

    claim(output)
    lines = read_screenplay_lines(rereadable(file))
    with open_output(output) as stream:
        for line in lines:
            print(json.dumps({"line": line.line, "kind": line.kind, "text": line.text}), file=stream)


@app.command()
def extract(
    file: File,
    output: options.Output = None,
    keep: options.Keep = None,
    speeches: options.Speeches = None,
    max_tokens: Annotated[int | None, Option(help="Fit the extract into so many of BART's tokens.")] = None,
    fit: options.Fit = None,
) -> None:
    """Write the scene titles, actions and each character's first speeches."""
    from bartgraphsumm.corpus.documents import read_screenplay_lines
    from bartgraphsumm.screenplay import extraction
    from bartgraphsumm.screenplay.script import screenplay_of

    claim(output)
    settings = extraction.Extraction(**given(keep=keep, speeches=speeches, fit=fit))
    lines = read_screenplay_lines(rereadable(file))
    screenplay = screenplay_of(lines)
    passages = extraction.extract(screenplay, settings)
    if max_tokens is not None:
        require_integer("--max-tokens", max_tokens, 1)
        passages = extraction.fit(passages, screenplay, settings.fit, max_tokens, _token_counter())
    text = extraction.text_of(passages)
    with open_output(output) as stream:
        print(text, file=stream)
    kept = len(text.split())
    whole = sum(len(line.text.split()) for line in lines)
    logger.info("Kept %d of %d words (%.0f%%)", kept, whole, 100 * kept / whole)


def _token_counter() -> Callable[[str], int]:
    from bartgraphsumm.inputs.vocabulary import Vocabulary

    encode = Vocabulary.load().encode

    def count_tokens(passage: str) -> int:
        # A passage follows either a space or a line break, which changes how its first word is split.
        return max(len(encode(" " + passage)), len(encode("\n" + passage)))

    return count_tokens
