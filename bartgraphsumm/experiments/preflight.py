"""Everything that can be known to go wrong before a run starts. Only stages that are still to run are checked."""

import logging
import math
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bartgraphsumm.checkpoints.compatibility import require_same_shape
from bartgraphsumm.checkpoints.pretrained import shape_of
from bartgraphsumm.decoding.precision import choose_device, require_dtype
from bartgraphsumm.evaluation.evaluator import metric_names
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.experiments.config import Train
from bartgraphsumm.experiments.loading import is_config
from bartgraphsumm.experiments.placement import Placement
from bartgraphsumm.experiments.plan import Plan, builds_graphs_in_prepare
from bartgraphsumm.experiments.processes import resolved
from bartgraphsumm.experiments.run_folder import RunFolder
from bartgraphsumm.experiments.space import needs_of
from bartgraphsumm.model.cards import find_cards
from bartgraphsumm.model.config import is_large
from bartgraphsumm.model.schedules import batch_warning, rate_warning, total_updates
from bartgraphsumm.runtime.default_models import (
    BERTSCORE_MODEL,
    CHECK_MODEL,
    MEANING_MODEL,
    PINS,
    RANKER_MODEL,
    SUMMAC_MODEL,
    WRITER_BASE,
)
from bartgraphsumm.runtime.errors import ForeignModelError, InputError
from bartgraphsumm.runtime.extras import require_extra
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.runtime.hub import model_file
from bartgraphsumm.runtime.hub_cache import HubError
from bartgraphsumm.runtime.outputs import require_folder
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.addresses import base_url
from bartgraphsumm.summarize.writers.endpoint import require_possible
from bartgraphsumm_english.errors import PipelineError
from bartgraphsumm_english.grammar.pipelines import PINNED, require_pipeline
from graph_construction import GraphSettings
from graph_construction.allennlp_backend.client import interpreter

logger = logging.getLogger(__name__)

# The shipped configs' models. Their names are right, so a hub that withholds one says nothing about the config.
_KNOWN_MODELS = (
    *PINS,
    "facebook/bart-large",
    "allenai/led-base-16384",
    "allenai/led-large-16384",
    "allenai/PRIMERA-multinews",
)


class Preflight:
    """Raises on the first fault. `warnings` keeps what was said, and `models` those that the stages will load.

    A dry run without a corpus is a preview, perhaps for another machine, so this machine's lacks are warnings there.
    A plan for a cluster leaves the devices to its jobs.
    """

    def __init__(self, plans: Sequence[Plan], dry_run: bool) -> None:
        self.warnings: list[str] = []
        self._plans = plans
        self._dry_run = dry_run
        self._is_preview = any(plan.experiment.data is None for plan in plans)
        self.models: set[str] = set()
        self._passed_flags: set[tuple[str, ...]] = set()

    def check(self) -> None:
        every_plan = [each for plan in self._plans for each in plan.chain]
        for plan in self._plans:
            _check_paths(plan)
        for plan in every_plan:
            _check_corpus(plan)
            self._check_models(plan)
            self._check_training(plan)
            if plan.site is None:
                self._check_decoding(plan)
            self._check_programs(plan)
        self._check_space(every_plan)

    def _check_models(self, plan: Plan) -> None:
        experiment = plan.experiment
        start = experiment.model.start
        config = experiment.model.config
        if start and config and not is_config(start) and plan.waiting("convert", "prepare"):
            with self._fetching(start):
                require_same_shape(shape_of(start), start, config, experiment.model.architecture.name)
        for baseline in _waiting_baselines(plan):
            self._check_writer(baseline)
            system = baseline.system
            if system.request.repairs_for(is_usual=not (system.loading.model or system.loading.endpoint)):
                self._check_checker(system.nli_model)
            if system.request.query:
                self._check_fetchable(RANKER_MODEL)
        if experiment.recipe.references == "grounded" and plan.waiting("prepare"):
            self._check_checker(None)
        metrics = metric_names(experiment.evaluate.metrics) if plan.waiting("evaluate") else []
        if "bertscore" in metrics:
            with self._on_this_machine():
                require_extra("bert_score", "metrics")
            self._check_fetchable(BERTSCORE_MODEL)
        if "summac" in metrics:
            self._check_fetchable(SUMMAC_MODEL)
        if {"faithfulness", "wholly_faithful"} & set(metrics):
            self._check_checker(CHECK_MODEL)

    def _check_checker(self, nli_model: str | None) -> None:
        for model in filter(None, (nli_model, MEANING_MODEL)):
            self._check_fetchable(model)
        self._check_pipeline(GraphSettings.pipeline)

    def _check_fetchable(self, model: str) -> None:
        with self._on_this_machine(), self._fetching(model):
            model_file(model, "config.json")

    def _check_pipeline(self, name: str) -> None:
        """A run fetches it now, so that no stage fails for it later. A dry run leaves that to the run."""
        if self._dry_run and name in PINNED:
            return
        try:
            require_pipeline(name)
        except PipelineError as error:
            raise InputError(str(error)) from None

    def _check_writer(self, baseline: Baseline) -> None:
        system = baseline.system
        prompt = read_document(Path(baseline.prompt)) if baseline.prompt else None
        loading = replace(system.loading, prompt=prompt)
        if loading.endpoint:
            base_url(loading.endpoint)
            require_possible(system.request)
            with self._on_this_machine():
                load_writer(loading)
            return
        model = loading.model or WRITER_BASE
        loading.refuse("timeout", "api_key_env", beside="a local model")
        with self._fetching(model):
            try:
                shape_of(model)
                loading.refuse("prompt", beside=f"{model}, which follows no instructions")
            except ForeignModelError:
                with self._on_this_machine():
                    _require_transformers_writer(model)

    def _check_training(self, plan: Plan) -> None:
        train = plan.experiment.train
        if not (train and plan.waiting("train")):
            return
        placement, config = plan.placement, plan.experiment.model.config
        if plan.site is None:
            with self._on_this_machine():
                self._check_cards(placement, config is not None and is_large(config))
            if placement.processes and train.processes not in ("auto", placement.processes):
                self._warn(
                    f"There are too few devices for {train.processes} processes; training has {placement.describe()}"
                )
        if placement.processes and (warning := batch_warning(placement.batches, placement.processes)):
            self._warn(warning)
        length = _length_of(plan, train, placement)
        if length and (warning := rate_warning(length, train.warmup_updates, train.total_num_update or length)):
            self._warn(warning)

    def _check_cards(self, placement: Placement, has_large_model: bool) -> None:
        for fault in find_cards().faults.values():
            if has_large_model and not placement.cards:
                raise InputError(f"{fault}. To train on the CPU all the same, set CUDA_VISIBLE_DEVICES=")
            self._warn(f"A GPU is left out: {fault}")
        if has_large_model and not placement.cards:
            self._warn("There is no GPU, so a large model trains on the CPU, which takes weeks for a paper's corpus")
        placement.require_precision()

    def _check_decoding(self, plan: Plan) -> None:
        generate = plan.experiment.generate
        wanted = [(each.device, each.dtype) for each in _waiting_baselines(plan) if not each.endpoint]
        if plan.waiting("generate"):
            wanted += [(device, generate.dtype) for device in generate.devices]
        for device, dtype in wanted:
            with self._on_this_machine():
                require_dtype(dtype, choose_device(device))

    def _check_programs(self, plan: Plan) -> None:
        recipe, train = plan.experiment.recipe, plan.experiment.train
        builds_in_prepare = recipe.target_graph_share or builds_graphs_in_prepare(recipe)
        with self._on_this_machine():
            if plan.waiting("annotate") or (builds_in_prepare and plan.waiting("prepare")):
                if recipe.graph.backend == "spacy":
                    self._check_pipeline(recipe.graph.pipeline)
                else:
                    _require_allennlp(recipe.graph)
            for stage in plan.waiting("train", "generate"):
                for words in stage.commands:
                    if not shutil.which(program := resolved(words)[0]):
                        raise InputError(f"{program} is not installed, but the stage `{stage.title}` starts with it")
        model = plan.experiment.model
        if train and (train.flags or model.user_dir or model.config is None):
            flags = (model.arch, str(model.user_dir), *train.flags)
            if flags not in self._passed_flags and (waiting := plan.waiting("train")):
                _require_known_flags(waiting[0].commands[0])
                self._passed_flags.add(flags)

    def _check_space(self, plans: Sequence[Plan]) -> None:
        for need in needs_of(plans):
            free = f"{need.folder} has {_gigabytes(need.free)} free"
            if need.free < need.least:
                with self._on_this_machine():
                    raise InputError(
                        f"{free}, but the run needs {_gigabytes(need.least)} to {_gigabytes(need.most)}; "
                        "make room, or name a larger disk with cache=FOLDER"
                    )
            elif need.free < need.most:
                self._warn(f"{free}, and the run may need up to {_gigabytes(need.most)}")

    @contextmanager
    def _on_this_machine(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self._is_preview:
                raise
            self._warn(str(error))

    @contextmanager
    def _fetching(self, model: str) -> Iterator[None]:
        """A dry run needs no hub, but it fails on a name that the hub does not know."""
        self.models.add(model)
        try:
            yield
        except HubError as error:
            if not self._dry_run or (error.is_answer and model not in _KNOWN_MODELS):
                raise
            self._warn(str(error))

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
            logger.warning(warning)


def _check_paths(plan: Plan) -> None:
    for path in (plan.experiment.out, plan.experiment.cache):
        if os.pathsep in path:
            raise InputError(f"{path} has a {os.pathsep!r} in it, at which fairseq splits a path; give another folder")
        require_folder(Path(path))
    RunFolder(plan).require_free()


def _check_corpus(plan: Plan) -> None:
    for name, split in plan.splits.items():
        if not plan.waiting(f"corpus {name}") or plan.count_of(name) is None:
            continue
        # Denoising makes its own targets.
        needs_summaries = name == "test" or not plan.experiment.recipe.removed_sentence_share
        if needs_summaries and not split.has_summaries():
            raise InputError(f"{split.source} has no reference summaries, such as a .target file beside it")


def _waiting_baselines(plan: Plan) -> list[Baseline]:
    baselines = map(plan.baseline_of, plan.waiting("summarize"))
    return [baseline for baseline in baselines if baseline.system.method == "model"]


def _require_transformers_writer(model: str) -> None:
    from bartgraphsumm.summarize.writers.transformers_models import writer_config

    writer_config(model)


def _length_of(plan: Plan, train: Train, placement: Placement) -> int | None:
    """The training's length in updates, if every cluster fills its budget."""
    if not (count := plan.count_of("train")):
        return None
    recipe = plan.experiment.recipe
    graph_tokens = recipe.max_graph_tokens if recipe.graph_input == "separate" else 0
    clusters_per_batch = train.batch_size or count
    if train.max_tokens:
        fitting = train.max_tokens // (recipe.text_encoder_tokens + graph_tokens)
        clusters_per_batch = min(clusters_per_batch, max(1, fitting))
    batches = math.ceil(count / clusters_per_batch)
    return total_updates(batches, [placement.actual_batches], train.max_epoch, train.max_update)


def _require_allennlp(settings: GraphSettings) -> None:
    if not interpreter().exists():
        raise InputError("AllenNLP is not installed; run `bartgraphsumm setup --allennlp`")
    for archive in filter(None, (settings.coreference_archive, settings.openie_archive)):
        if "://" not in archive and not Path(archive).expanduser().exists():
            raise InputError(f"{archive}: no such archive")


def _require_known_flags(words: Sequence[str]) -> None:
    """Only fairseq knows its flags, and importing it here would leave it in this process for good."""
    arguments = words[words.index("fairseq-train") + 1 :]
    parsing = [sys.executable, "-m", "bartgraphsumm.plugin.flags", *arguments]
    result = subprocess.run(parsing, capture_output=True, text=True, check=False)
    # argparse's status for a wrong command line.
    if result.returncode == 2:
        raise InputError(f"train.flags: {result.stderr.strip().rpartition('error: ')[2]}")


def _gigabytes(size: int) -> str:
    return f"{size / 1e9:.1f} GB"
