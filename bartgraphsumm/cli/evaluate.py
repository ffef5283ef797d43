"""The command `evaluate`."""

import json
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.cli.idle import warn_of_idle
from bartgraphsumm.cli.inputs import rereadable, text_in, warn_of_idle_columns
from bartgraphsumm.runtime.command import set_aside
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import readable
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.settings import given, require_choice

if TYPE_CHECKING:
    from bartgraphsumm.corpus.clusters import Cluster
    from bartgraphsumm.corpus.tables import Columns
    from bartgraphsumm.evaluation.inputs import Column

_PRESETS: dict[str, dict[str, Any]] = {"duc2004": {"word_limit": 100, "metrics": "rouge1,rouge2,rougeSU4"}}
_METRICS_OF_SETTINGS = {
    **dict.fromkeys(("word_limit", "multi_reference", "backend"), ("rouge",)),
    **dict.fromkeys(("bertscore_model", "bertscore_layer", "rescale"), ("bertscore",)),
    "nli_model": ("summac", "faithfulness"),
    "closest": ("summac",),
    **dict.fromkeys(
        ("endpoint", "model", "rubric", "max_unjudged", "api_key_env", "timeout", "max_source_tokens"), ("judge",)
    ),
}


def evaluate(
    hypotheses: Annotated[Path, Argument(help="Summaries: a line each, JSON Lines, or fairseq-generate's log.")],
    references: Annotated[
        list[Path] | None, Argument(help="Files aligned with them, a corpus, or DUC's folder.")
    ] = None,
    source: Annotated[Path | None, Option(help="The corpus, for all metrics but ROUGE and BERTScore.")] = None,
    system: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]FILE", help="Another system, tested against the first; may be repeated."),
    ] = None,
    metrics: Annotated[
        str | None,
        Option(
            help="With commas: rouge (default), bertscore, faithfulness, summac, abstractiveness, all, or one's name. "
            "With --endpoint, also judge (by a rubric) and judge_wins (against the first system)."
        ),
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
    endpoint: Annotated[str | None, Option(metavar="URL", help="The judge's OpenAI-compatible server.")] = None,
    model: options.ServedModel = None,
    rubric: Annotated[
        Path | None, Option(metavar="FILE", help="What earns each of the judge's scores, 1 to 5.")
    ] = None,
    max_unjudged: Annotated[
        int | None, Option(help="So many examples without a verdict may get the middle score (default 0).")
    ] = None,
    max_source_tokens: Annotated[int | None, Option(help="Tokens that the judge reads (default: its own).")] = None,
    api_key_env: options.ApiKeyEnv = None,
    timeout: options.Timeout = None,
    form: options.Form = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    per_example: Annotated[Path | None, Option(metavar="FILE.jsonl", help="Also write each example's scores.")] = None,
    summary_column: options.SummaryColumn = None,
    document_column: options.DocumentColumn = None,
    id_column: options.IdColumn = None,
    output: options.Output = None,
) -> None:
    """Score summaries against references or their sources, and compare systems."""
    from bartgraphsumm.corpus.tables import Columns
    from bartgraphsumm.evaluation import Evaluator, Judge
    from bartgraphsumm.evaluation.comparison import example_records, format_scores
    from bartgraphsumm.evaluation.evaluator import metric_names
    from bartgraphsumm.evaluation.inputs import line_up, read_column
    from bartgraphsumm.evaluation.rendering import chosen_form
    from bartgraphsumm.runtime.formats import write_lines

    claim(output, per_example)
    form = chosen_form(form, output, as_json)
    chosen = given(
        metrics=metrics,
        word_limit=word_limit,
        multi_reference=multi_reference,
        backend=backend,
        bertscore_model=bertscore_model,
        bertscore_layer=bertscore_layer,
        rescale=rescale,
        nli_model=nli_model,
        closest=closest,
        device=device,
    )
    settings = _preset_settings(preset) | chosen
    judging = given(
        endpoint=endpoint,
        model=model,
        rubric=text_in(rubric),
        max_unjudged=max_unjudged,
        api_key_env=api_key_env,
        timeout=timeout,
        max_source_tokens=max_source_tokens,
    )
    names = metric_names(settings.get("metrics", Evaluator.metrics))
    _warn_of_idle_settings(names, chosen | judging)
    if "judge_wins" in names and not system:
        raise InputError("judge_wins compares systems with the first; add one with --system FILE")

    files = named_files([str(hypotheses), *(system or ())])
    columns = Columns(document_column or [], summary_column, id_column)
    set_aside(*files.values())
    systems = [read_column(rereadable(path)) for path in files.values()]
    reference_columns = [read_column(rereadable(path), columns) for path in references or ()]
    set_aside(*(references or ()))
    source = rereadable(source) if source else None
    tables = [*(column.path for column in reference_columns), *filter(None, [source])]
    warn_of_idle_columns(tables, document_column, summary_column, id_column)
    order, summaries, groups = line_up(systems, reference_columns)
    sources = _read_sources(source, columns, order) if source else None

    judge = Judge(**judging) if endpoint and any(name.startswith("judge") for name in names) else None
    evaluator = Evaluator(**settings, judge=judge)
    with judge.job(output or per_example) if judge else nullcontext():
        scores = {
            name: evaluator.score(texts, groups if references else None, sources, baseline=summaries[0])
            for name, texts in zip(files, summaries, strict=True)
        }
        if per_example:
            write_lines(per_example, map(json.dumps, example_records(scores)))
        with open_output(output) as stream:
            print(format_scores(scores, form), file=stream)


def _warn_of_idle_settings(names: list[str], chosen: dict[str, Any]) -> None:
    for setting, users in _METRICS_OF_SETTINGS.items():
        if not any(name.startswith(users) for name in names):
            warn_of_idle(f"without {' or '.join(users)} among the --metrics", **{setting: chosen.get(setting)})


def _preset_settings(preset: str | None) -> dict[str, Any]:
    name = (preset or "").lower().replace("-", "")
    if not name:
        return {}
    require_choice("--preset", name, _PRESETS)
    return _PRESETS[name]


def _read_sources(path: Path, columns: "Columns", order: "Column") -> list["Cluster"]:
    """Each example's documents, in the order of the summaries."""
    from bartgraphsumm.corpus.corpora import Corpus
    from bartgraphsumm.evaluation.inputs import Column

    corpus = Corpus([path], columns, has_cluster_per_line=len(order.texts) > 1)
    clusters = list(corpus.clusters(warns=False))
    column = Column(path, [cluster.texts for cluster in clusters], [cluster.id.lower() for cluster in clusters])
    return [clusters[place] for place in column.places_for(order)]


def named_files(arguments: list[str]) -> dict[str, Path]:
    """Systems' files by name. Without a NAME=, a file goes by its own, or by its whole path if another shares that."""
    labelled = [_split_label(argument) for argument in arguments]
    uses = Counter(Path(file).name for _, file in labelled)
    files = {}
    for label, file in labelled:
        path = Path(file)
        own_name = path.name if uses[path.name] == 1 else file
        files[readable(label or own_name)] = path
    if len(files) < len(arguments):
        raise InputError("A system is given twice, or two have one name; tell them apart with NAME=FILE")
    return files


def _split_label(argument: str) -> tuple[str, str]:
    """NAME=FILE as its two parts. A file that exists has no label, even with an = in its name."""
    if "=" not in argument or Path(argument).exists():
        return "", argument
    label, _, file = argument.partition("=")
    return label, file
