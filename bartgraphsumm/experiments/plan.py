"""The stages of an experiment, in order. Each depends only on what can change its result."""

import math
import shutil
from dataclasses import asdict, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.corpus.splits import Split
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.experiments.config import Experiment, Train
from bartgraphsumm.experiments.fairseq_commands import generate_command, placement_for, train_command, training_identity
from bartgraphsumm.experiments.handover import content_of, copy_split, link_into, merge_generation_logs, merge_summaries
from bartgraphsumm.experiments.identities import identity_of, number_type_of_baseline, number_type_on, parser_files_of
from bartgraphsumm.experiments.loading import is_config, load_experiments
from bartgraphsumm.experiments.placement import Placement
from bartgraphsumm.experiments.recipe_flags import graph_options, recipe_options
from bartgraphsumm.experiments.site import Site
from bartgraphsumm.experiments.stage_code import code_of
from bartgraphsumm.experiments.stages import Stage, command
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import replacing

_SELF = "bartgraphsumm"
_MAX_CHAINED_EXPERIMENTS = 8
# By the key of a corpus stage, which the rows of a sweep share.
_counts: dict[str, int] = {}
_own_graphs: dict[str, bool] = {}


class Plan:
    """An experiment's stages, with their commands. Making a plan runs nothing.

    `outputs` maps the name of each file in the run's folder to the stage's file behind it.

    With no corpus, which only a dry run allows, the stages name the files that a corpus would have.
    With a `site`, they are for a cluster's nodes.
    """

    def __init__(self, experiment: Experiment, site: Site | None = None, depth: int = 0) -> None:
        self.experiment = experiment = site.sized(experiment) if site else experiment
        self.site = site
        self.own_stages: list[Stage] = []
        self.outputs: dict[str, Path] = {}
        self.scored_corpora: dict[str, Path] = {}
        self.training: Stage | None = None
        self._earlier: Plan | None = None
        self._depth = depth
        scored: list[str] = ["valid" if name == "val" else name for name in experiment.generate.splits]
        self.splits = self._splits(scored)
        self._corpora = {name: self._corpus(name, split) for name, split in self.splits.items()}
        self._start, self._start_identity = self._origin()
        self._parser_files = parser_files_of(experiment.recipe.graph) if experiment.recipe.needs_graph else []
        # Before the graphs, so that a failing download does not come after hours of annotation.
        start = self._convert()
        self._graphs = self._graph_files()
        self._data = self._prepare()
        self.checkpoint, self.checkpoint_key = self._train(start)
        for name in scored:
            self._score(name)
        is_adapter = experiment.train and experiment.train.tuning.freezes_matrices
        if start and is_adapter and not experiment.model.architecture.own_code:
            self._export_adapter()

    @property
    def chain(self) -> list["Plan"]:
        """The plans that train this one's start, and then this one."""
        if self._earlier is None:
            return [self]
        return [*self._earlier.chain, self]

    @property
    def stages(self) -> list[Stage]:
        return [stage for plan in self.chain for stage in plan.own_stages]

    @cached_property
    def placement(self) -> Placement:
        train = self.experiment.train
        assert train
        return placement_for(self.experiment, train, self.site.nodes_for(train) if self.site else 1)

    @cached_property
    def settled_train(self) -> Train:
        """The training's settings, with the number type that it really has. On a cluster, `Site` has settled that."""
        train = self.experiment.train
        assert train
        return train if self.site else replace(train, precision=self.placement.precision)

    @cached_property
    def devices(self) -> list[str]:
        """A device for each shard of decoding. On a cluster, a shard is a job, which sees only its own card."""
        generate = self.experiment.generate
        if self.site is None:
            return generate.devices
        keeps_to_cpus = all(device.lower() == "cpu" for device in generate.devices)
        return ["cpu" if keeps_to_cpus else "auto"] * max(self.site.settings.shards, len(generate.devices))

    @cached_property
    def number_type(self) -> str:
        """The number type that decoding computes in."""
        is_our_model = self.experiment.model.config is not None
        return number_type_on(self.devices, self.experiment.generate.dtype) if is_our_model else "float32"

    def waiting(self, *titles: str) -> list[Stage]:
        """Its own stages that are not done, and whose titles start with one of these."""
        return [stage for stage in self.own_stages if stage.title.startswith(titles) and not stage.is_done]

    def baseline_of(self, stage: Stage) -> Baseline:
        label = stage.title.split()[-1]
        return Baseline.of(label, self.experiment.baselines[label] or {})

    def count_of(self, name: str) -> int | None:
        """About how many clusters of a split are used. None without a corpus."""
        split, key = self.splits[name], self._corpora[name].key
        if not split.source.exists():
            return None
        if key not in _counts:
            _counts[key] = split.rough_count()
        limit = getattr(self.experiment.limit, name)
        return _counts[key] if limit is None else min(_counts[key], limit)

    def _add(self, title: str, result: str, *depends_on: object) -> Stage:
        code = code_of(title.split()[0], self.experiment)
        stage = Stage.named(title, Path(self.experiment.cache), result, code, *depends_on)
        self.own_stages.append(stage)
        return stage

    def _splits(self, scored: list[str]) -> dict[str, Split]:
        experiment = self.experiment
        splits = self._find(experiment.data or "DATA")
        if experiment.test_data:
            splits["test"] = _require(self._find(experiment.test_data), "test", experiment.test_data)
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

    def _graph_files(self) -> dict[str, Path]:
        """The graphs of each split, if `prepare` reads any."""
        recipe = self.experiment.recipe
        if not recipe.needs_graph or builds_graphs_in_prepare(recipe):
            return {}
        files = {}
        for name, split in self.splits.items():
            if split.graph:
                files[name] = self._corpora[name].result.with_suffix(".graph")
            elif recipe.graph_kind != "supplied" and not self._has_own_graphs(name):
                files[name] = self._graph(name)
        return files

    def _has_own_graphs(self, name: str) -> bool:
        split, key = self.splits[name], self._corpora[name].key
        if key not in _own_graphs:
            _own_graphs[key] = split.source.exists() and split.has_graphs()
        return _own_graphs[key]

    def _graph(self, name: str) -> Path:
        corpus = self._corpora[name]
        parsing, building = graph_options(self.experiment.recipe)
        annotate = self._add(f"annotate {name}", f"{name}.jsonl", corpus.key, parsing, self._parser_files)
        words = (_SELF, "annotate", corpus.result, "-o")
        options = {**parsing, "workers": self._workers}
        count = self.site.settings.shards if self.site else 1
        if count == 1:
            annotate.commands = [command(*words, annotate.result, **options)]
        else:
            parts = annotate.split(count, annotate.result.name)
            commands = [command(*words, part, **options, shard=f"{index}/{count}") for index, part in enumerate(parts)]
            annotate.run_in_parts(commands, parts, _concatenate)
        graph = self._add(f"graph {name}", f"{name}.graph", annotate.key, building)
        graph.commands = [command(_SELF, "graph", annotate.result, "-o", graph.result, **building)]
        return graph.result

    @property
    def _workers(self) -> int | None:
        """The value of `--workers`, which is left out for one."""
        return self.experiment.workers if self.experiment.workers > 1 else None

    def _origin(self) -> tuple[str | None, object]:
        """The starting model, and what stands for its weights in the keys of stages."""
        start = self.experiment.model.start
        if start and is_config(start):
            self._earlier = self._plan_of(start)
            return str(self._earlier.checkpoint), self._earlier.checkpoint_key
        return start, identity_of(start) if start else None

    def _plan_of(self, config: str) -> "Plan":
        """The plan that trains this one's start. It uses this one's corpus and cache, and scores nothing."""
        if self._depth > _MAX_CHAINED_EXPERIMENTS:
            raise InputError(f"{config}: model.start leads round in a circle")
        earlier = load_experiments(Path(config))[0]
        shared = {name: getattr(self.experiment, name) for name in ("data", "columns", "cache", "limit", "workers")}
        earlier = replace(earlier, generate=replace(earlier.generate, splits=[]), **shared)
        return Plan(earlier, self.site, self._depth + 1)

    def _inputs_of(self, *names: str) -> list[object]:
        """What decides the token ids of these splits."""
        stage_keys = []
        for name in names:
            graph_key = self._graphs[name].parent.name if name in self._graphs else None
            stage_keys.append((self._corpora[name].key, graph_key))
        code = code_of("prepare", self.experiment)
        return [self.experiment.recipe.to_json(), self._start_identity, self._parser_files, stage_keys, code]

    def _prepare(self) -> Path:
        stage = self._add("prepare", "data", self._inputs_of(*self._corpora))
        inputs = stage.folder / "inputs"
        stage.linked = [*(corpus.result for corpus in self._corpora.values()), *self._graphs.values()]
        stage.before = partial(link_into, inputs, stage.linked)
        options = {**recipe_options(self.experiment.recipe), "tokenizer": self._start, "workers": self._workers}
        stage.commands = [command(_SELF, "prepare", inputs, "-o", stage.result, **options)]
        return stage.result

    def _convert(self) -> Stage | None:
        model = self.experiment.model
        if self._start is None or model.config is None:
            return None
        # A user's architecture starts from the one that it is like, and training adds its own layers.
        own = {name: value for name, value in model.architecture.changes.items() if hasattr(model, name)}
        options = {"arch": model.architecture.like, **own, **model.changes}
        if model.config.graph_layers:
            seed = self.experiment.seed if model.graph_start == "random" else None
            options.update(graph_start=model.graph_start, seed=seed)
        stage = self._add("convert", "start.pt", self._start_identity, options)
        stage.commands = [command(_SELF, "convert", self._start, "-o", stage.result, **options)]
        return stage

    def _train(self, start: Stage | None) -> tuple[Path, str]:
        """The checkpoint to decode, and the key of the stage that makes it."""
        experiment = self.experiment
        if experiment.train is None:
            assert start
            return start.result, start.key
        validates = "valid" in self._corpora
        inputs = self._inputs_of("train", "valid") if validates else self._inputs_of("train")
        origin = [start.key, experiment.model.architecture.name] if start else asdict(experiment.model)
        result = "checkpoint_best.pt" if validates else "checkpoint_last.pt"
        stage = self._add("train", result, inputs, origin, training_identity(experiment, self.settled_train))
        weights = start.result if start else None
        stage.commands = [train_command(experiment, self.placement, self._data, weights, stage.folder, validates)]
        stage.number_type = self.placement.precision
        self.training = stage
        self.outputs["checkpoints"] = stage.folder
        return stage.result, stage.key

    def _export_adapter(self) -> None:
        stage = self._add("export", "adapter.safetensors", self.checkpoint_key)
        stage.commands = [command(_SELF, "export", self.checkpoint, "-o", stage.result, adapter=True, base=self._start)]
        self.outputs[stage.result.name] = stage.result

    def _score(self, name: str) -> None:
        """Summarize and evaluate a split, with the model and with each baseline."""
        self._evaluate(name, name, self._generate(name))
        for label, options in self.experiment.baselines.items():
            if options is not None:
                self._evaluate(name, f"{name}.{label}", self._baseline(name, label, options))

    def _generate(self, name: str) -> Stage:
        generate = self.experiment.generate
        settings = (generate.engine, asdict(generate.search), self.number_type)
        stage = self._add(f"generate {name}", f"{name}.hypo", self.checkpoint_key, self._inputs_of(name), settings)
        stage.number_type = self.number_type
        if generate.engine == "fairseq":
            self._generate_with_fairseq(stage, name)
        else:
            self._generate_fast(stage, name)
        return stage

    def _generate_with_fairseq(self, stage: Stage, name: str) -> None:
        count = self._fairseq_shards(name)
        # The shards take batches in turn, so those of two batch sizes do not add up.
        logs = stage.split(count, f"batches-of-{self.experiment.generate.batch_size}/generate-{name}.txt")
        commands = [
            generate_command(self.experiment, self._data, name, self.checkpoint, log.parent, device, index, count)
            for index, (device, log) in enumerate(zip(self.devices, logs, strict=False))
        ]
        stage.run_in_parts(commands, logs, merge_generation_logs)

    def _generate_fast(self, stage: Stage, name: str) -> None:
        generate = self.experiment.generate
        program = command(_SELF, user_dir=self.experiment.model.user_dir)
        count = len(self.devices)
        parts, commands = stage.split(count, stage.result.name), []
        for index, (device, part) in enumerate(zip(self.devices, parts, strict=True)):
            words = (*program, "generate", self._data, "--model", self.checkpoint, "--split", name, "-o", part)
            options = {
                **asdict(generate.search),
                "batch_size": generate.batch_size,
                "dtype": generate.dtype,
                "device": None if device == "auto" else device,
                "shard": f"{index}/{count}" if count > 1 else None,
            }
            commands.append(command(*words, **options))
        stage.run_in_parts(commands, parts, merge_summaries)

    def _fairseq_shards(self, name: str) -> int:
        """A shard for each device that gets a batch. fairseq-generate fails on a shard without one."""
        generate = self.experiment.generate
        devices = len(self.devices)
        if devices == 1:
            return 1
        clusters = self.count_of(name)
        if clusters is None:
            return devices
        return min(devices, math.ceil(clusters / generate.batch_size))

    def _baseline(self, name: str, label: str, options: dict[str, Any]) -> Stage:
        corpus = self._corpora[name]
        baseline = Baseline.of(label, options)
        files = [identity_of(str(path)) for path in (baseline.prompt, baseline.nli_model) if path]
        if baseline.model and not baseline.endpoint:
            files.append(identity_of(baseline.model))
        number_type = number_type_of_baseline(baseline)
        stage = self._add(f"summarize {name} with {label}", f"{name}.hypo", corpus.key, options, files, number_type)
        stage.number_type = number_type
        stage.commands = [command(_SELF, "summarize", corpus.result, "-o", stage.result, *baseline.flags)]
        return stage

    def _evaluate(self, name: str, label: str, summaries: Stage) -> None:
        corpus, evaluate = self._corpora[name], self.experiment.evaluate
        stage = self._add(f"evaluate {label}", "scores.json", summaries.key, corpus.key, asdict(evaluate))
        examples = stage.folder / "examples.jsonl"
        options = {
            "metrics": ",".join(evaluate.metrics),
            "word_limit": evaluate.word_limit,
            "json": True,
            "per_example": examples,
        }
        stage.commands = [command(_SELF, "evaluate", summaries.result, corpus.result, source=corpus.result, **options)]
        stage.stdout = stage.result
        self.outputs[f"{label}.hypo"] = summaries.result
        self.outputs[f"{label}.scores.json"] = stage.result
        self.outputs[f"{label}.examples.jsonl"] = examples
        self.scored_corpora[name] = corpus.result


def builds_graphs_in_prepare(recipe: Recipe) -> bool:
    """Some graphs depend on the rest of the recipe: those of a damaged text, of an extract, or of what is unread."""
    if not recipe.needs_graph or recipe.graph_kind == "supplied":
        return False
    return bool(recipe.removed_sentence_share) or recipe.selection == "salient" or recipe.graph_kind == "complement"


def _concatenate(parts: list[Path], output: Path) -> None:
    with replacing(output) as scratch, scratch.open("wb") as whole:
        for part in parts:
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)


def _require(splits: dict[str, Split], name: str, folder: str | None) -> Split:
    if name not in splits:
        raise InputError(
            f"{folder} has no {name} split, only {', '.join(splits)}; generate.splits names those to score"
        )
    return splits[name]
