"""`check`."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.errors import exiting_on_error
from bartgraphsumm.cli.inputs import corpus_of, rereadable
from bartgraphsumm.cli.terminal import harmless
from bartgraphsumm.runtime.command import identity_of, is_aside, set_aside
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.formats import holds_records, require_known_format, write_lines
from bartgraphsumm.runtime.outputs import claim
from bartgraphsumm_english.words import one_line

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.citations import CitedSentence, CitedSource

logger = logging.getLogger(__name__)

_VERDICTS = ("supported", "unsupported", "contradicted")
_FAILED_STATUS = 1
_BAD_INPUT_STATUS = 2


def check(
    sources: Annotated[list[Path], Argument(help="The documents that the summary is about, or a folder of them.")],
    summary: Annotated[Path, Option(metavar="FILE", help="One summary of any layout, or - for standard input.")],
    output: options.Output = None,
    as_json: Annotated[bool, Option("--json", help="Write JSON: every sentence with its verdict and sources.")] = False,
    report: Annotated[
        Path | None, Option(metavar="PAGE.html", help="Also write a page that shows each sentence's sources.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with status 1 if a sentence is not supported. Bad input gives 2.")
    ] = False,
    nli_model: options.NliModel = None,
    device: options.Device = None,
    no_clean: options.NoClean = False,
    screenplay: options.IsScreenplay = None,
    document_column: options.DocumentColumn = None,
) -> None:
    """Check one summary against its sources, and print the doubtful sentences."""
    from bartgraphsumm.corpus.held import HeldCorpus
    from bartgraphsumm.faithfulness.citations import citations, shared_checker
    from bartgraphsumm.faithfulness.statements import read_statements
    from bartgraphsumm.runtime.default_models import CHECK_MODEL

    with exiting_on_error(_BAD_INPUT_STATUS):
        require_known_format(output)
        claim(output, report)
        if summary == Path("-") and summary in sources:
            raise InputError("Standard input cannot hold both the sources and the summary; give one of them as a file")
        file = rereadable(summary)
        stated = read_statements(file)
        others = _without_summary(sources, file, is_piped=file != summary)
        corpus = HeldCorpus.read(corpus_of(others, document_column, screenplay=screenplay))
        if len(corpus) != 1:
            raise InputError(
                f"The sources are {len(corpus)} clusters, but `check` takes the documents of one; "
                "for a summary of each, run `bartgraphsumm report --check`"
            )
        cluster, model, device = corpus[0], nli_model or CHECK_MODEL, device or "auto"
        sentences = citations(shared_checker(model, device), stated.text, cluster, clean=not no_clean)

        if as_json or holds_records(output):
            record = {"id": cluster.id, "sentences": list(map(asdict, sentences)), "not_checked": stated.left_out}
            write_lines(output, [json.dumps(record | {"totals": _totals(sentences)})])
        else:
            if stated.left_out:
                logger.info("Not checked: %s", ", ".join(f"“{text}”" for text in stated.left_out))
            write_lines(output, map(harmless, _lines(sentences)))
        if report:
            from bartgraphsumm.report.building import Report
            from bartgraphsumm.summarize.summary import Summary

            systems = {stated.name: [Summary(stated.text)]}
            Report(corpus, systems, None, nli_model=model, device=device, clean=not no_clean).write([0], report, [])
    if strict and any(sentence.verdict != "supported" for sentence in sentences):
        raise Exit(_FAILED_STATUS)


def _without_summary(sources: Sequence[Path], summary: Path, is_piped: bool) -> list[Path]:
    """A summary supports whatever it says, so its file is set aside, whether a folder or a wildcard brings it in."""
    if list(sources) == [summary] and holds_records(summary):
        # A record keeps its documents apart from its summary.
        return [summary]
    set_aside(summary)
    if is_piped:
        # Only its bytes show which file was piped.
        piped = summary.read_bytes()
        files = (file for path in sources for file in (path.iterdir() if path.is_dir() else [path]))
        alike = (file for file in files if identity_of(file) and file.stat().st_size == len(piped))
        set_aside(*(file for file in alike if file.read_bytes() == piped))
    others = [path for path in sources if not is_aside(path)]
    if not others:
        raise InputError(f"{sources[0]} is the summary or an output; name the documents that the summary is about")
    for path in filter(is_aside, sources):
        logger.warning("%s is not read as a source, since it is the summary or an output", path)
    return others


def _totals(sentences: Sequence["CitedSentence"]) -> dict[str, int]:
    counts = Counter(sentence.verdict for sentence in sentences)
    return {verdict: counts[verdict] for verdict in _VERDICTS}


def _lines(sentences: Sequence["CitedSentence"]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        if sentence.verdict != "supported":
            yield f"Sentence {number} is {sentence.verdict}: {sentence.text}"
            if not sentence.replaced_by:
                yield f"  {sentence.reason}"
                yield from _quoted("Nearest source", sentence.sources[:1])
        elif sentence.disputed_by:
            yield f"Sentence {number} is supported, but the sources disagree: {sentence.text}"
        yield from _quoted("Replaced by", sentence.replaced_by)
        yield from _quoted("Disputed by", sentence.disputed_by)
    totals = ", ".join(f"{count} {verdict}" for verdict, count in _totals(sentences).items())
    yield f"{len(sentences)} sentence{'' if len(sentences) == 1 else 's'}: {totals}."


def _quoted(label: str, sources: Sequence["CitedSource"]) -> Iterator[str]:
    for source in sources:
        place = ", ".join(filter(None, (source.name, source.where, source.speaker)))
        yield f"  {label} ({one_line(place)}): {one_line(source.text)}"
