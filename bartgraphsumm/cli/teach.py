"""The command `teach`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.inputs import corpus_of, text_in
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.parallel import USUAL_THREADS
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.summarize.options import Loading

if TYPE_CHECKING:
    from bartgraphsumm.corpus.clusters import Cluster

_MOST_REQUESTS = 256


def teach(
    corpus: Annotated[Path, Argument(help="A corpus, or a folder with its splits. It needs no summaries.")],
    endpoint: Annotated[str, Option(metavar="URL", help="The teacher's OpenAI-compatible server.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write, for `run --data`.")],
    config: Annotated[
        Path | None, Option(help="The student's experiment, whose recipe says what it reads (default: `prepare`'s).")
    ] = None,
    model: options.ServedModel = None,
    words: Annotated[int | None, Option(help="Ask for at most so many words (default: up to 170 for news).")] = None,
    prompt: Annotated[
        Path | None, Option(metavar="FILE", help="Your own instruction, which may have {documents} and {words}.")
    ] = None,
    sequences: Annotated[bool, Option("--sequences", help="Make a pair of each sequence of a screenplay.")] = False,
    batch_size: Annotated[int, Option(help="Requests at once.")] = USUAL_THREADS,
    api_key_env: options.ApiKeyEnv = None,
    timeout: options.Timeout = None,
    nli_model: options.NliModel = None,
    device: options.Device = None,
    summary_column: options.SummaryColumn = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
) -> None:
    """Have a model on a server write a corpus's targets, and keep those that pass the check."""
    from bartgraphsumm.experiments import teaching
    from bartgraphsumm.experiments.lessons import Teacher
    from bartgraphsumm.summarize.writers.endpoint import EndpointWriter

    require_integer("--batch-size", batch_size, 1, _MOST_REQUESTS)
    if words is not None:
        require_integer("--words", words, 1)
    if output.resolve().is_relative_to(corpus.resolve()):
        raise InputError(f"{output} would be read as part of {corpus}; give a folder outside it")
    teaching.require_free(output)
    instruction = text_in(prompt)
    splits = _splits_of(corpus, document_column, summary_column, id_column)
    student = teaching.student_of(config)
    loading = Loading(endpoint=endpoint, model=model, api_key_env=api_key_env, timeout=timeout, prompt=instruction)
    teacher = Teacher(EndpointWriter(loading), student, instruction, words, sequences)
    teaching.teach(splits, output, teacher, nli_model or CHECK_MODEL, device or "auto", batch_size)


def _splits_of(
    corpus: Path, documents: list[str] | None, summary: str | None, id_column: str | None
) -> dict[str, Iterable["Cluster"]]:
    """A corpus without splits is all for training."""
    from bartgraphsumm.corpus.layouts import splits_under
    from bartgraphsumm.corpus.tables import Columns

    splits = splits_under(corpus, Columns(documents or [], summary, id_column)) if corpus.is_dir() else {}
    if splits and "train" not in splits:
        raise InputError(f"{corpus} has no train split; to teach on another, name its file")
    clusters: dict[str, Iterable[Cluster]] = {name: split.clusters() for name, split in splits.items()}
    return clusters or {"train": corpus_of([corpus], documents, summary, id_column)}
