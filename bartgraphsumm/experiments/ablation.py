"""What a trained model takes from its graph: its loss and ROUGE with the true graph, none, and another cluster's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from bartgraphsumm.checkpoints.compatibility import recipe_for, require_fit, require_same_input
from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.decoding.batching import BatchLimit, batches_by_length, in_batches
from bartgraphsumm.decoding.beam import beam_search
from bartgraphsumm.decoding.precision import choose_device, place, require_dtype
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.evaluation.inputs import Column, read_column, references_for
from bartgraphsumm.experiments.config import Generate
from bartgraphsumm.experiments.finished import FinishedRun, runs_in
from bartgraphsumm.experiments.graph_swaps import under_each_condition
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, PAD, Source
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.memory import room_for
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import build_settings

Value = TypeVar("Value")
# The loss holds every logit of its batch: 100 MB for each target of 500 tokens.
_LOSSES_AT_ONCE_ON_GPU = 16


@dataclass(frozen=True)
class Trial:
    """A model and what it is tried on. Without `references`, ROUGE reads the prepared targets, which may be cut."""

    model: str
    data: Path
    split: str
    seed: int
    generate: Generate = field(default_factory=Generate)
    references: Path | None = None
    word_limit: int | None = None


@dataclass(frozen=True)
class Outcome:
    """One trial's results. For each condition, each measure's value on each cluster, and each cluster's summary."""

    trial: Trial
    values: dict[str, dict[str, list[float]]]
    summaries: dict[str, list[str]]


def trials_of(models: Sequence[Path], data: Path | None, split: str, references: Path | None) -> list[Trial]:
    """One trial for each seed of a run, or for each checkpoint. Several checkpoints count as one model's seeds."""
    runs_of = {model: runs_in(model) for model in models}
    runs = [run for own in runs_of.values() for run in own]
    if len({run.row for run in runs}) > 1:
        rows = ", ".join(sorted({str(run.row) for run in runs}))
        raise InputError(f"Ablate one row at a time, not {rows}")
    lacking = [model for model, own in runs_of.items() if not own]
    if not lacking:
        by_seed = {run.seed: run for run in runs}
        return [_trial_of(by_seed[seed], data, split, references) for seed in sorted(by_seed)]
    if data is None:
        raise InputError(f"{lacking[0]} is no finished run; for a checkpoint, also give its prepared data with --data")
    return [Trial(str(model), data, split, seed, references=references) for seed, model in enumerate(models, 1)]


def _trial_of(run: FinishedRun, data: Path | None, split: str, references: Path | None) -> Trial:
    generate, evaluate = run.scoring
    if data is None:
        data = run.preparation / "data"
        references = references or run.preparation / "inputs" / f"{Prepared.load(data).split_name(split)}.jsonl"
    return Trial(str(run.folder), data, split, run.seed, generate, references, evaluate.word_limit)


def with_decoding(trial: Trial, **settings: Any) -> Trial:
    return replace(trial, generate=build_settings(Generate, asdict(trial.generate) | settings, "Decoding"))


def ablate(trial: Trial, device_name: str, limit: int | None, decodes: bool) -> Outcome:
    """Try the first `limit` clusters. The loss is computed in float32, whatever type decodes."""
    device = choose_device(device_name)
    require_dtype(trial.generate.dtype, device)
    prepared = Prepared.load(trial.data)
    split = prepared.split_name(trial.split)
    count = min(prepared.counts[split], limit or prepared.counts[split])
    if count < 2:
        raise InputError(f"Another cluster's graph takes two clusters or more, but the {split} split has {count}")
    fields = prepared.fields(split)
    if "target" not in fields:
        raise InputError(f"{trial.data} has no reference summaries in its {split} split; choose another with --split")
    targets = [list(fields["target"][index]) for index in range(count)]
    references = _references(trial, prepared, split)[:count]
    with room_for(trial.model):
        model = _load(trial, prepared).to(device)
    encoder = InputEncoder(prepared.recipe, prepared.vocabulary)
    inputs = under_each_condition(list(prepared.sources(split, range(count))), encoder)

    at_once = 1 if device.type == "cpu" else min(trial.generate.batch_size, _LOSSES_AT_ONCE_ON_GPU)
    with room_for("The loss of a single cluster"):
        losses = _for_each(inputs, targets, partial(_losses, model), at_once, "Measuring the loss")
    values = {condition: {"loss": each} for condition, each in losses.items()}
    if not decodes:
        return Outcome(trial, values, {})
    write = partial(_summaries, place(model, device, trial.generate.dtype), trial.generate, prepared)
    with room_for("Decoding a single cluster", "lower --beam or --max-len", "use a narrower --dtype"):
        summaries = _for_each(inputs, targets, write, trial.generate.batch_size, "Decoding")
    for condition, texts in summaries.items():
        scores = rouge(texts, references, word_limit=trial.word_limit)
        values[condition] |= {metric: scores.values(metric) for metric in scores.examples}
    return Outcome(trial, values, summaries)


def _load(trial: Trial, prepared: Prepared) -> Bart:
    pretrained = load_pretrained(trial.model)
    if not recipe_for(prepared.recipe, pretrained.config).needs_graph:
        raise InputError(f"{trial.model} reads no graph, so there is nothing to take away")
    require_fit(prepared.recipe, pretrained.config)
    if pretrained.description:
        require_same_input(prepared, pretrained.description, trial.model)
    if trial.generate.max_len >= pretrained.config.max_target_positions:
        raise InputError(f"max_len is past the model's limit of {pretrained.config.max_target_positions - 1} tokens")
    return pretrained.to_model(trial.model).float()


def _references(trial: Trial, prepared: Prepared, split: str) -> list[list[str]]:
    count = prepared.counts[split]
    if trial.references:
        return references_for(Column(trial.data, [()] * count), [read_column(trial.references)])
    targets = prepared.fields(split)["target"]
    return [[prepared.vocabulary.decode(targets[index])] for index in range(count)]


def _for_each(
    inputs: dict[str, list[Source]],
    targets: Sequence[list[int]],
    measure: Callable[[list[tuple[Source, list[int]]]], list[Value]],
    batch_size: int,
    description: str,
) -> dict[str, list[Value]]:
    """A value for each cluster under each condition. A batch may span conditions, which keeps a GPU full."""
    examples = [example for sources in inputs.values() for example in zip(sources, targets, strict=True)]
    batches = batches_by_length({index: len(source) for index, (source, _) in enumerate(examples)}, batch_size)
    results = in_batches(examples, batches, measure, BatchLimit(lambda example: len(example[0])))
    values = iter(list(track(results, description, len(examples))))
    return {condition: [next(values) for _ in targets] for condition in inputs}


@torch.inference_mode()
def _losses(model: Bart, examples: list[tuple[Source, list[int]]]) -> list[float]:
    """Each target's negative log-likelihood in bits per token. As in training, the opening <s> does not count."""
    rows = [torch.tensor([EOS, *target]) for _, target in examples]
    ids = pad_sequence(rows, batch_first=True, padding_value=PAD).to(model.decoder.device)
    logits, wanted = model([source for source, _ in examples], ids[:, :-1])[:, 1:], ids[:, 2:]
    nats = functional.cross_entropy(logits.flatten(0, 1), wanted.flatten(), ignore_index=PAD, reduction="none")
    return (nats.view_as(wanted).sum(dim=1) / (wanted != PAD).sum(dim=1) / math.log(2)).tolist()


def _summaries(
    model: Bart, generate: Generate, prepared: Prepared, examples: list[tuple[Source, list[int]]]
) -> list[str]:
    sources = [source for source, _ in examples]
    written = zip(sources, beam_search(model, sources, generate.search), strict=True)
    return ["" if source.is_empty else prepared.vocabulary.decode(ids) for source, ids in written]
