"""The commands `screenplay parse`, `screenplay cast` and `screenplay extract`."""

import json
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from bartgraphsumm.cli import options
from bartgraphsumm.cli.idle import warn_of_idle
from bartgraphsumm.cli.inputs import rereadable
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.formats import write_lines
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.settings import given, require_integer

logger = logging.getLogger(__name__)

app = Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Label a screenplay's lines, list its cast, or extract its story."
)
File = Annotated[Path, Argument(help="Plain text, a saved web page, Fountain, Final Draft or PDF.")]


@app.command()
def parse(file: File, output: options.Output = None) -> None:
    """Write the kind of each line that has text, as JSON Lines."""
    from bartgraphsumm.corpus.documents import read_screenplay_lines

    claim(output)
    lines = read_screenplay_lines(rereadable(file))
    write_lines(output, (json.dumps({"line": line.line, "kind": line.kind, "text": line.text}) for line in lines))


@app.command()
def cast(
    file: File,
    output: options.Output = None,
    picture: Annotated[Path | None, Option(help="Draw who shares scenes with whom, as .svg, .png or .pdf.")] = None,
) -> None:
    """Write each character's name, speeches, scenes and description as JSON Lines, the most important first."""
    from bartgraphsumm.corpus.documents import read_screenplay_lines
    from bartgraphsumm.screenplay.cast import cast_of
    from bartgraphsumm.screenplay.cast_picture import draw_cast, require_picture
    from bartgraphsumm.screenplay.script import screenplay_of

    if picture:
        require_picture(picture)
    claim(output, picture)
    characters = cast_of(screenplay_of(read_screenplay_lines(rereadable(file))))
    if not characters:
        raise InputError(f"{file} has no cast: nobody in it speaks")
    if picture:
        draw_cast(characters, picture)
    records = (
        {"name": each.name, "speeches": each.speeches, "scenes": len(each.scenes), "description": each.description}
        for each in characters
    )
    write_lines(output, map(json.dumps, records))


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
    if max_tokens is None:
        warn_of_idle("without --max-tokens", fit=fit)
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
