import json
import logging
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
        stream.writelines(
            json.dumps({"line": each.line, "kind": each.kind, "text": each.text}) + "\n" for each in lines
        )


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
        from bartgraphsumm.inputs.vocabulary import Vocabulary

        require_integer("--max-tokens", max_tokens, 1)
        encode = Vocabulary.load().encode
        # A passage follows either a space or a line break.
        passages = extraction.fit(
            passages, screenplay, settings.fit, max_tokens, lambda text: max(len(encode(gap + text)) for gap in " \n")
        )
    text = extraction.text_of(passages)
    with open_output(output) as stream:
        print(text, file=stream)
    kept, whole = len(text.split()), sum(len(line.text.split()) for line in lines)
    logger.info("Kept %d of %d words (%.0f%%)", kept, whole, 100 * kept / whole)
