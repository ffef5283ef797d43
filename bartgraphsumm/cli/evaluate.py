import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.inputs import rereadable
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.settings import given, require_choice

_PRESETS: dict[str, dict[str, Any]] = {"duc2004": {"word_limit": 100, "metrics": "rouge1,rouge2,rougeSU4"}}


def evaluate(
    hypotheses: Annotated[Path, Argument(help="Summaries: a line each, JSON Lines, or fairseq-generate's log.")],
    references: Annotated[list[Path], Argument(help="Files aligned with them, a corpus, or DUC's folder.")],
    source: Annotated[Path | None, Option(help="The corpus, for summac and abstractiveness.")] = None,
    system: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]FILE", help="Another system, tested against the first; may be repeated."),
    ] = None,
    metrics: Annotated[
        str | None, Option(help="With commas: rouge (default), bertscore, summac, abstractiveness, all, or one's name.")
    ] = None,
    word_limit: Annotated[int | None, Option(help="ROUGE reads only the first N words of each text.")] = None,
    multi_reference: Annotated[str | None, Option(help="average (default) or best.")] = None,
    preset: Annotated[str | None, Option(help="duc2004: 100 words; ROUGE-1, 2 and SU4.")] = None,
    backend: Annotated[str | None, Option(help="builtin (default), or pyrouge for the Perl script.")] = None,
    bertscore_model: Annotated[str | None, Option(help="Default: FacebookAI/roberta-large.")] = None,
    bertscore_layer: Annotated[int | None, Option(help="Default: the one that bert-score has tuned.")] = None,
    rescale: Annotated[bool, Option("--rescale", help="Rescale BERTScore by its baseline.")] = False,
    nli_model: options.NliModel = None,
    closest: Annotated[int | None, Option(help="SummaC reads only the N source sentences closest to each.")] = None,
    device: options.Device = None,
    form: Annotated[str, Option("--format", help="table, json, csv, markdown or latex.")] = "table",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    per_example: Annotated[Path | None, Option(metavar="FILE.jsonl", help="Also write each example's scores.")] = None,
    summary_column: options.SummaryColumn = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
    output: options.Output = None,
) -> None:
    """Score summaries against references, and compare systems."""
    from bartgraphsumm.corpus.corpora import Corpus
    from bartgraphsumm.corpus.tables import Columns
    from bartgraphsumm.evaluation import Evaluator
    from bartgraphsumm.evaluation.comparison import example_records, format_scores
    from bartgraphsumm.evaluation.inputs import Column, line_up, read_column
    from bartgraphsumm.evaluation.rendering import FORMS

    claim(output, per_example)
    require_choice("--format", form.lower(), (*FORMS, "json"))
    preset = preset and preset.lower().replace("-", "")
    if preset:
        require_choice("--preset", preset, _PRESETS)
    settings = _PRESETS.get(preset or "", {}) | given(metrics=metrics, word_limit=word_limit, backend=backend)
    settings |= given(multi_reference=multi_reference, nli_model=nli_model, closest=closest, device=device)
    evaluator = Evaluator(
        **settings, **given(bertscore_model=bertscore_model, bertscore_layer=bertscore_layer), rescale=rescale
    )

    files = named_files([str(hypotheses), *(system or ())])
    columns = Columns(document_column or [], summary_column, id_column)
    systems = [read_column(rereadable(path)) for path in files.values()]
    order, summaries, groups = line_up(systems, [read_column(rereadable(path), columns) for path in references])
    sources = None
    if source:
        clusters = list(
            Corpus([rereadable(source)], columns, has_cluster_per_line=len(groups) > 1).clusters(warns=False)
        )
        column = Column(source, [cluster.documents for cluster in clusters], [each.id.lower() for each in clusters])
        sources = ["\n".join(documents) for documents in column.lined_up_with(order)]
    scores = {name: evaluator.score(texts, groups, sources) for name, texts in zip(files, summaries, strict=True)}
    if per_example:
        with open_output(per_example) as stream:
            stream.writelines(json.dumps(record) + "\n" for record in example_records(scores))
    with open_output(output) as stream:
        print(format_scores(scores, "json" if as_json else form.lower()), file=stream)


def named_files(arguments: list[str]) -> dict[str, Path]:
    """Each is NAME=FILE or a file, which goes by its own name, or by its whole path if another shares that."""
    pairs = [each.split("=", 1) if "=" in each and not Path(each).exists() else ("", each) for each in arguments]
    names = [Path(file).name for _, file in pairs]
    files = {
        label or (name if names.count(name) == 1 else file): Path(file)
        for (label, file), name in zip(pairs, names, strict=True)
    }
    if len(files) < len(arguments):
        raise InputError("A system is given twice, or two have one name; tell them apart with NAME=FILE")
    return files
