"""A whole way to summarize, as a command line or an experiment states it: a baseline, or a writer with its settings."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bartgraphsumm.checkpoints.variants import VARIANTS
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import stamps_of
from bartgraphsumm.runtime.hub import revision_of
from bartgraphsumm.runtime.settings import given, require_choice
from bartgraphsumm.runtime.walking import walk
from bartgraphsumm.selection.baselines import METHODS, OPENING_METHODS
from bartgraphsumm.summarize.answers import Answer
from bartgraphsumm.summarize.notices import with_notices
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.strategies import long_document, plan_for, question, require_strategy
from bartgraphsumm.summarize.strategies.extract import plan_baseline
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.base import AnyWriter, Loading
from bartgraphsumm.summarize.writing import Written, write_plans

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker

_SETTINGS_OF_BASELINES = {"words", "clean", "keep", "query"}


@dataclass(frozen=True)
class System:
    """`method` is `model`, or the name of an extractive baseline."""

    method: str = "model"
    loading: Loading = field(default_factory=Loading)
    request: Request = field(default_factory=Request)
    nli_model: str = CHECK_MODEL

    @classmethod
    def from_options(
        cls, method: str = "model", wants_scores: bool = False, nli_model: str | None = None, **options: Any
    ) -> "System":
        """From the options of `Summarizer.load` and `Summarizer.summaries` together. None counts as left out."""
        method, options = method.lower(), given(**options)
        require_choice("--method", method, ("model", *METHODS))
        unused = options.keys() - _SETTINGS_OF_BASELINES
        if method != "model" and unused:
            raise InputError(f"--{min(unused).replace('_', '-')} has no effect with --method {method}")
        if {"keep", "query"} <= options.keys():
            raise InputError("--keep has no effect with --query, which searches the whole screenplay")
        loading = {each.name: options.pop(each.name) for each in fields(Loading) if each.name in options}
        request = Request.from_options(wants_scores, **options)
        require_strategy(request.strategy)
        return cls(method, Loading(**loading), request, nli_model or CHECK_MODEL)

    @cached_property
    def writer(self) -> AnyWriter:
        return load_writer(self.loading)

    @property
    def name(self) -> str:
        return self.writer.profile.name if self.method == "model" else self.method

    @property
    def cleans(self) -> bool:
        return self.writer.profile.clean if self.method == "model" else self.loading.clean is not False

    @property
    def repairs(self) -> bool:
        return self.method == "model" and self.request.repairs_for(self.writer.profile.is_repaired)

    def checker(self) -> "Checker":
        return shared_checker(self.nli_model, self.loading.device)

    def plan(self, cluster: Cluster) -> Plan:
        if self.method == "model":
            return plan_for(cluster, self.writer, self.request, self.loading.device)
        words, query = self.request.words, self.request.query
        if query:
            answer = Answer(cluster, query, self.cleans, self.loading.device)
            return question.plan_baseline(cluster, answer, self.method, words)
        plan = plan_baseline(cluster, self.method, words, self.cleans, self.loading.keep)
        return long_document.with_openings_read(plan, words) if self.method in OPENING_METHODS else plan

    def write(self, clusters: Iterable[Cluster]) -> Iterator[Written]:
        plans = with_notices(map(self.plan, clusters))
        if self.method == "model":
            return write_plans(plans, self.writer, self.request, self.checker)
        return (Written(plan, [Candidate(plan.join([]))]) for plan in plans)

    def model_stamps(self) -> list[object]:
        """What shows a change in the models, and in the code of the user's own variants."""
        models = [Path(name).expanduser() for name in (self.loading.model, self.nli_model) if name]
        packages = [sys.modules.get(variant.change.__module__.partition(".")[0]) for variant in VARIANTS.values()]
        folders = [Path(folder) for package in packages for folder in getattr(package, "__path__", ())]
        code = [file for folder in folders for file in walk(folder) if file.suffix == ".py"]
        commit = revision_of(self.loading.model) if self.loading.model and not self.loading.endpoint else None
        return [commit, revision_of(self.nli_model), *(stamps_of(path) for path in (*models, *code))]
