"""The code of each kind of stage: all that its command imports, but for the parts that it is known not to call."""

from bartgraphsumm.experiments.config import Experiment
from bartgraphsumm.runtime.code_version import code_version

_ENTRIES = {
    "corpus": ("experiments.handover",),
    "annotate": ("cli.graph",),
    "graph": ("cli.graph",),
    "prepare": ("cli.training",),
    "convert": ("cli.training",),
    "export": ("cli.training",),
    "train": ("plugin", "experiments.fairseq_commands"),
    "generate": ("cli.summarize", "plugin", "experiments.fairseq_commands", "experiments.handover"),
    "summarize": ("cli.summarize",),
    "evaluate": ("cli.evaluate",),
}
# The other commands, the planning of stages, pages, and the judge.
_NEVER_CALLED = ("cli.app", "experiments", "report", "evaluation.judging")


def code_of(kind: str, experiment: Experiment) -> str:
    entries, not_called = reach_of(kind, experiment)
    return code_version(*entries, without=not_called)


def reach_of(kind: str, experiment: Experiment) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Where a stage's code starts, and what is left out of it."""
    not_called = (*_NEVER_CALLED, *_not_called_by(kind, experiment))
    return _in_full(_ENTRIES[kind]), _in_full(not_called)


def _not_called_by(kind: str, experiment: Experiment) -> tuple[str, ...]:
    """The packages whose changes need not redo a stage. One that is missing here costs time, and never a result."""
    recipe, train = experiment.recipe, experiment.train
    if kind == "prepare" and recipe.references == "grounded":
        return ()
    if kind == "prepare" and (recipe.selection == "salient" or recipe.graph_kind == "complement"):
        return ("faithfulness",)
    if kind == "train" and train and train.best_by == "loss" and not (train.flags or experiment.model.user_dir):
        return ("faithfulness", "selection", "evaluation", "decoding.beam")
    if kind in ("corpus", "annotate", "graph", "prepare", "convert", "export", "train"):
        return ("faithfulness", "selection")
    return ()


def _in_full(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"bartgraphsumm.{name}" for name in names)
