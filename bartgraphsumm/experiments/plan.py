"""The stages of an experiment, in order. Each depends only on what can change its result."""

import math
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.corpus.splits import Split
from bartgraphsumm.experiments.config import Experiment
from bartgraphsumm.experiments.fairseq_commands import generate_command, train_command, training_identity
from bartgraphsumm.experiments.handover import content_of, copy_split, link_into, merge_generation_logs, merge_summaries
from bartgraphsumm.experiments.loading import is_config, load_experiments
from bartgraphsumm.experiments.stages import Stage, command
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.model.config import architecture_name
from bartgraphsumm.runtime.errors import InputError

_SELF = "bartgraphsumm"
_MAX_CHAINED_EXPERIMENTS = 8
# By the key of a corpus stage, which the rows of a sweep share.
_counts: dict[str, int] = {}


class Plan:
    """`outputs` maps the name of each file in the run's folder to the stage's file behind it.

    With no corpus, which only a dry run allows, the stages name the files that a corpus would have.
    """

    def __init__(self, experiment: Experiment, depth: int = 0) -> None:
        self.experiment = experiment
        self.own_stages: list[Stage] = []
        self.outputs: dict[str, Path] = {}
        self.training: Stage | None = None
        self._earlier: Plan | None = None
        self._depth = depth
        scored = ["valid" if name == "val" else name for name in experiment.generate.splits]
        self.splits = self._splits(scored)
        self._corpora = {name: self._corpus(name, split) for name, split in self.splits.items()}
        self._start, self._start_identity = self._origin()
        # Before the graphs, so that a failing download does not come after hours of annotation.
        start = self._convert()
        self._graphs = {name: graph for name, split in self.splits.items() if (graph := self._graph(name, split))}
        self._data = self._prepare()
        self.checkpoint, self.checkpoint_key = self._train(start)
        for name in scored:
            self._evaluate(name, name, self._generate(name))
            for label, options in experiment.baselines.items():
                if options is not None:
                    self._evaluate(name, f"{name}.{label}", self._baseline(name, label, options))

    @property
    def chain(self) -> list["Plan"]:
        """The plans that train this one's start, and then this one."""
        return [*(self._earlier.chain if self._earlier else []), self]

    @property
    def stages(self) -> list[Stage]:
        return [stage for plan in self.chain for stage in plan.own_stages]

    def waiting(self, *titles: str) -> list[Stage]:
        """Its own stages that are not done, and whose titles start with one of these."""
        return [stage for stage in self.own_stages if stage.title.startswith(titles) and not stage.is_done]

    def count_of(self, name: str) -> int | None:
        """About how many clusters of a split are used. None without a corpus."""
        split, key = self.splits[name], self._corpora[name].key
        if not split.source.exists():
            return None
        if key not in _counts:
            _counts[key] = split.rough_count()
        return min(_counts[key], getattr(self.experiment.limit, name) or _counts[key])

    def _add(self, title: str, result: str, *depends_on: object) -> Stage:
        self.own_stages.append(Stage.named(title, Path(self.experiment.cache), result, *depends_on))
        return self.own_stages[-1]

    def _splits(self, scored: list[str]) -> dict[str, Split]:
        experiment = self.experiment
        splits = self._find(experiment.data or "DATA")
        if experiment.test_data:
            splits |= {"test": _require(self._find(experiment.test_data), "test", experiment.test_data)}
        needed = scored
        if experiment.train:
            validates = "valid" in splits or experiment.train.best_by == "rouge"
            needed = ["train", "valid", *scored] if validates else ["train", *scored]
        return {name: _require(splits, name, experiment.data) for name in needed}

    def _find(self, folder: str) -> dict[str, Split]:
        if self.experiment.data is None and not Path(folder).exists():
            return {name: Split((Path(folder, f"{name}.source"),)) for name in ("train", "valid", "test")}
        return find_splits(Path(folder), self.experiment.columns)

    def _corpus(self, name: str, split: Split) -> Stage:
        limit = getattr(self.experiment.limit, name)
        stage = self._add(f"corpus {name}", f"{name}.jsonl", name, limit, split.columns, content_of(*split.files))
        stage.before = partial(copy_split, split, limit, stage.result)
        return stage

    def _graph(self, name: str, split: Split) -> Path | None:
        recipe, corpus, workers = self.experiment.recipe, self._corpora[name], self.experiment.workers
        # Denoising builds its graphs from the damaged text, in `prepare`.
        if not recipe.needs_graph or recipe.removed_sentence_share:
            return None
        if split.graph:
            return corpus.result.with_suffix(".graph")
        settings = _changed(asdict(recipe.graph), asdict(Recipe().graph))
        building = {key: settings.pop(key) for key in ("threshold", "order") if key in settings}
        annotate = self._add(f"annotate {name}", f"{name}.jsonl", corpus.key, settings, recipe.clean)
        options = settings | {"no_clean": not recipe.clean, "workers": workers if workers > 1 else None}
        annotate.commands = [command(_SELF, "annotate", corpus.result, "-o", annotate.result, **options)]
        graph = self._add(f"graph {name}", f"{name}.graph", annotate.key, building)
        graph.commands = [command(_SELF, "graph", annotate.result, "-o", graph.result, **building)]
        return graph.result

    def _origin(self) -> tuple[str | None, object]:
        start = self.experiment.model.start
        if start is None or not is_config(start):
            return start, content_of(Path(start)) if start and Path(start).exists() else start
        if self._depth > _MAX_CHAINED_EXPERIMENTS:
            raise InputError(f"{start}: model.start leads round in a circle")
        earlier = load_experiments(Path(start))[0]
        shared = {name: getattr(self.experiment, name) for name in ("data", "columns", "cache", "limit", "workers")}
        earlier = replace(earlier, generate=replace(earlier.generate, splits=[]), **shared)
        self._earlier = Plan(earlier, self._depth + 1)
        return str(self._earlier.checkpoint), self._earlier.checkpoint_key

    def _inputs_of(self, *names: str) -> list[object]:
        """What decides the token ids of these splits."""
        files = [(self._corpora[name].key, name in self._graphs and self._graphs[name].parent.name) for name in names]
        return [self.experiment.recipe.to_json(), self._start_identity, files]

    def _prepare(self) -> Path:
        stage = self._add("prepare", "data", self._inputs_of(*self._corpora))
        settings, defaults = self.experiment.recipe.to_json(), Recipe().to_json()
        changed = _changed(settings.pop("graph"), defaults["graph"])
        changed |= _changed(settings.pop("screenplay"), defaults["screenplay"]) | _changed(settings, defaults)
        options = {f"no_{key}" if value is False else key: value is False or value for key, value in changed.items()}
        inputs = stage.folder / "inputs"
        files = [*(corpus.result for corpus in self._corpora.values()), *self._graphs.values()]
        stage.before = partial(link_into, inputs, files)
        options |= {"tokenizer": self._start, "workers": self.experiment.workers > 1 and self.experiment.workers}
        stage.commands = [command(_SELF, "prepare", inputs, "-o", stage.result, **options)]
        return stage.result

    def _convert(self) -> Stage | None:
        model = self.experiment.model
        if self._start is None:
            return None
        options = {"arch": architecture_name(model.arch), **model.changes}
        if model.config.graph_layers:
            options |= {"graph_start": model.graph_start, "seed": self.experiment.seed}
        stage = self._add("convert", "start.pt", self._start_identity, options)
        stage.commands = [command(_SELF, "convert", self._start, "-o", stage.result, **options)]
        return stage

    def _train(self, start: Stage | None) -> tuple[Path, str]:
        experiment, train = self.experiment, self.experiment.train
        if train is None:
            assert start
            return start.result, start.key
        validates = "valid" in self._corpora
        inputs = self._inputs_of("train", *["valid"] * validates)
        origin = start.key if start else asdict(experiment.model)
        result = "checkpoint_best.pt" if validates else "checkpoint_last.pt"
        stage = self._add("train", result, inputs, origin, training_identity(experiment, train))
        weights = start.result if start else None
        stage.commands = [train_command(experiment, train, self._data, weights, stage.folder, validates)]
        self.training, self.outputs["checkpoints"] = stage, stage.folder
        return stage.result, stage.key

    def _generate(self, name: str) -> Stage:
        generate = self.experiment.generate
        settings = (generate.engine, asdict(generate.search), generate.dtype)
        stage = self._add(f"generate {name}", f"{name}.hypo", self.checkpoint_key, self._inputs_of(name), settings)
        if generate.engine == "fairseq":
            count = self._fairseq_shards(name)
            folders = [stage.folder / f"shard-{index}-of-{count}" for index in range(count)]
            stage.commands = [
                generate_command(generate, self._data, name, self.checkpoint, folder, index, count)
                for index, folder in enumerate(folders)
            ]
            logs = [folder / f"generate-{name}.txt" for folder in folders]
            stage.after = partial(merge_generation_logs, logs, stage.result)
        else:
            count = len(generate.devices)
            parts = [stage.folder / f"shard-{index}-of-{count}.hypo" for index in range(count)]
            options = {**asdict(generate.search), "batch_size": generate.batch_size, "dtype": generate.dtype}
            for index, (device, part) in enumerate(zip(generate.devices, parts, strict=True)):
                place = {"device": None if device == "auto" else device, "shard": count > 1 and f"{index}/{count}"}
                words = (_SELF, "generate", self._data, "--model", self.checkpoint, "--split", name, "-o", part)
                stage.commands.append(command(*words, **options, **place))
            stage.after = partial(merge_summaries, parts, stage.result)
        return stage

    def _fairseq_shards(self, name: str) -> int:
        """fairseq-generate deals out whole batches, and fails on a shard that gets none."""
        generate = self.experiment.generate
        if len(generate.devices) == 1 or (count := self.count_of(name)) is None:
            return len(generate.devices)
        return min(len(generate.devices), math.ceil(count / generate.batch_size))

    def _baseline(self, name: str, label: str, options: dict[str, Any]) -> Stage:
        corpus = self._corpora[name]
        stage = self._add(f"summarize {name} with {label}", f"{name}.hypo", corpus.key, options)
        stage.commands = [command(_SELF, "summarize", corpus.result, "-o", stage.result, **options)]
        return stage

    def _evaluate(self, name: str, label: str, summaries: Stage) -> None:
        corpus, evaluate = self._corpora[name], self.experiment.evaluate
        stage = self._add(f"evaluate {label}", "scores.json", summaries.key, corpus.key, asdict(evaluate))
        options = {"metrics": ",".join(evaluate.metrics), "word_limit": evaluate.word_limit, "json": True}
        stage.commands = [command(_SELF, "evaluate", summaries.result, corpus.result, source=corpus.result, **options)]
        stage.stdout = stage.result
        self.outputs |= {f"{label}.hypo": summaries.result, f"{label}.scores.json": stage.result}


def _require(splits: dict[str, Split], name: str, folder: str | None) -> Split:
    if name not in splits:
        raise InputError(
            f"{folder} has no {name} split, only {', '.join(splits)}; generate.splits names those to score"
        )
    return splits[name]


def _changed(settings: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value != defaults[key]}
