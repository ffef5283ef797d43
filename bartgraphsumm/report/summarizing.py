"""`summarize --report`: the summaries as usual, and then their page."""

import tempfile
from pathlib import Path

from bartgraphsumm.corpus.corpora import Corpus, read_summaries
from bartgraphsumm.faithfulness import NLI_MODEL
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.recipe import MAX_TOKENS, Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.report.building import MAX_CLUSTERS, Reader, Report
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import open_output
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.jobs import System, summarize_files


def summarize_and_report(system: System, corpus: Corpus, output: Path | None, page: Path, check: bool) -> None:
    references = [[each.summary, *each.other_summaries] for each in corpus.clusters(warns=False)]
    if len(references) > MAX_CLUSTERS:
        raise InputError(
            f"{len(references)} clusters are past a page's limit of {MAX_CLUSTERS}; "
            "summarize with -o, and then run `bartgraphsumm report --sample N`"
        )
    if output and (output.is_file() or not output.exists()):
        summarize_files(system, corpus, output)
        summaries = read_summaries(output)
    else:
        with tempfile.TemporaryDirectory() as scratch, open_output(output) as stream:
            summarize_files(system, corpus, Path(scratch, "summaries"))
            summaries = read_summaries(Path(scratch, "summaries"))
            print(*summaries, sep="\n", file=stream, flush=True)
    groups = [[text for text in group if text] for group in references]
    reader = _reader(system)
    report = Report(
        corpus, {reader.name: summaries}, groups if all(groups) else None, reader, True, NLI_MODEL if check else None
    )
    report.write(range(len(summaries)), page, None)


def _reader(system: System) -> Reader:
    if system.method != "model":
        reads = {
            "clean": system.loading.get("clean", True),
            "screenplay": Extraction(system.loading.get("keep", "all")),
        }
        return Reader(system.method, InputEncoder(Recipe(MAX_TOKENS, graph_input="none", **reads), Vocabulary.load()))
    from bartgraphsumm.summarize.summarizer import DEFAULT_MODEL

    name, summarizer = Path(system.loading.get("model", DEFAULT_MODEL)).name, system.summarizer
    words, min_len, max_len = map(system.decoding.get, ("words", "min_len", "max_len"))
    digest = summarizer._digest(words, min_len, max_len)
    return Reader(name, summarizer._encoder, summarizer._reads_in_parts, words, digest)
