"""The commands that run experiments and read their results."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bartgraphsumm.cli import options
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.settings import given, require_choice, require_integer


def run(
    config: Annotated[Path, Argument(help="An experiment's YAML file.")],
    overrides: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="Such as train.lr=1e-5.")] = None,
    data: Annotated[Path | None, Option(help="A folder with train, val and test splits.")] = None,
    out: Annotated[Path | None, Option(help="The run's folder (default runs/NAME).")] = None,
    row: Annotated[list[str] | None, Option(help="Run only this row of a sweep; may be repeated.")] = None,
    launcher: Annotated[
        str, Option(help="local, or slurm: submit the stages as jobs, and return. `gather` shows how far they are.")
    ] = "local",
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check all that can be known, print the commands, and run none.")
    ] = False,
) -> None:
    """Do every stage of an experiment, and skip those already done."""
    from bartgraphsumm.experiments.loading import load_experiments
    from bartgraphsumm.experiments.runner import run_experiments
    from bartgraphsumm.experiments.slurm.submitting import submit_experiments

    launchers = {"local": run_experiments, "slurm": submit_experiments}
    require_choice("--launcher", launcher.lower(), launchers)
    paths = {name: str(path) for name, path in given(data=data, out=out).items()}
    launchers[launcher.lower()](load_experiments(config, overrides or [], paths, row or []), dry_run)


def gather(
    runs: Annotated[list[Path], Argument(help="Folders of runs, or of sweeps.")],
    against: Annotated[str | None, Option(metavar="ROW", help="Test each row against this one.")] = None,
    metrics: Annotated[str | None, Option(help="Show only these, with commas between them.")] = None,
    form: options.Form = None,
    plot: Annotated[Path | None, Option(metavar="PLOT.svg", help="Also plot the first four metrics.")] = None,
    output: options.Output = None,
) -> None:
    """Put finished runs in one table, with the mean and spread over seeds, beside the paper's figures.

    Runs that were submitted to Slurm and are not finished are shown as running, waiting or failed.
    """
    from bartgraphsumm.evaluation.evaluator import metric_names
    from bartgraphsumm.evaluation.rendering import chosen_form
    from bartgraphsumm.experiments import gathering, tabulating
    from bartgraphsumm.experiments.slurm.submissions import unfinished_in

    claim(plot, output)
    form = chosen_form(form, output)
    unfinished = unfinished_in(runs)
    results = gathering.gather(runs)
    scored = gathering.metrics_of(results)
    shown = metric_names(metrics) if metrics else scored
    for metric in shown if results else ():
        require_choice("each of --metrics", metric, scored)
    is_to_come = any(against in (each.name, each.name.partition("/")[0]) for each in unfinished)
    chosen = gathering.find_row(results, against) if against and results and not is_to_come else None
    table = tabulating.format_results(results, unfinished, shown, form, chosen)
    if plot:
        tabulating.plot(results, shown, plot)
    with open_output(output) as stream:
        print(table, file=stream)


def ablate(
    runs: Annotated[
        list[Path], Argument(metavar="RUN...", help="A run's folder, with any seeds; or a checkpoint for each seed.")
    ],
    data: Annotated[Path | None, Option(help="Prepared data (default: the run's own).")] = None,
    split: Annotated[str, Option(help="train, val or test.")] = "test",
    references: Annotated[
        Path | None, Option(help="For ROUGE (default: the run's own, or else the prepared targets).")
    ] = None,
    limit: Annotated[int | None, Option(help="Use only the first so many clusters.")] = None,
    loss_only: Annotated[bool, Option("--loss-only", help="Skip decoding and ROUGE, which take the time.")] = False,
    beam: options.Beam = None,
    min_len: options.MinLen = None,
    max_len: options.MaxLen = None,
    lenpen: options.Lenpen = None,
    no_repeat_ngram: options.NoRepeatNgram = None,
    batch_size: Annotated[int | None, Option(help="Inputs decoded at once; there are three for each cluster.")] = None,
    device: options.Device = None,
    dtype: Annotated[str | None, Option(help="For decoding (default: the run's own, or float32).")] = None,
    form: options.Form = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json, which has every cluster.")] = False,
    output: options.Output = None,
) -> None:
    """Show what a model takes from its graph: loss and ROUGE with the true one, none, and another cluster's."""
    from bartgraphsumm.evaluation.rendering import chosen_form
    from bartgraphsumm.experiments import ablation
    from bartgraphsumm.experiments.ablation_table import format_outcomes

    claim(output)
    form = chosen_form(form, output, as_json)
    if limit is not None:
        require_integer("--limit", limit, 2)
    search = given(beam=beam, min_len=min_len, max_len=max_len, lenpen=lenpen, no_repeat_ngram=no_repeat_ngram)
    decoding = search | given(batch_size=batch_size, dtype=dtype)
    trials = [ablation.with_decoding(each, **decoding) for each in ablation.trials_of(runs, data, split, references)]
    outcomes = [ablation.ablate(trial, device or "auto", limit, decodes=not loss_only) for trial in trials]
    with open_output(output) as stream:
        print(format_outcomes(outcomes, form), file=stream)
