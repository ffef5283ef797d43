"""A whole way to summarize: a baseline, or a writer with its options. Python, the commands and configs share it."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING

from bartgraphsumm.checkpoints.variants import VARIANTS
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import stamps_of
from bartgraphsumm.runtime.hub import revision_of
from bartgraphsumm.runtime.settings import given, require_choice
from bartgraphsumm.runtime.walking import walk
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.selection.baselines import METHODS
from bartgraphsumm.summarize.notices import with_notices
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.strategies.choice import plan_for
from bartgraphsumm.summarize.strategies.no_writer import plan_baseline
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm.summarize.summary import Candidate, Summary
from bartgraphsumm.summarize.writers import load_writer
from bartgraphsumm.summarize.writers.base import AnyWriter, Skill
from bartgraphsumm.summarize.writing import Written, write_plans

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker

_OPTIONS_OF_BASELINES = {"words", "clean", "keep", "query", "cite", "nli_model"}


@dataclass(frozen=True)
class System:
    """`method` is `model`, or the name of an extractive baseline. `loaded` is the writer, if it is at hand already."""

    method: str = "model"
    loading: Loading = field(default_factory=Loading)
    request: Request = field(default_factory=Request)
    loaded: AnyWriter | None = None

    def __post_init__(self) -> None:
        require_choice("--method", self.method, ("model", *METHODS))
        Extraction(**given(keep=self.loading.keep))
        # A writer that is at hand was loaded for any number of requests, of which only some may be questions.
        if self.request.query and not self.loaded:
            self.loading.refuse("keep", beside="--query, which searches the whole screenplay")
        for option in (*self.loading.chosen(), *self.request.chosen()):
            if self.method != "model" and option.name not in _OPTIONS_OF_BASELINES:
                raise InputError(f"{option.flag} has no effect with --method {self.method}")

    @cached_property
    def writer(self) -> AnyWriter:
        return self.loaded or load_writer(self.loading)

    @property
    def name(self) -> str:
        return self.writer.profile.name if self.method == "model" else self.method

    @property
    def cleans(self) -> bool:
        return self.writer.profile.clean if self.method == "model" else self.loading.cleans

    @property
    def repairs(self) -> bool:
        return self.method == "model" and self.request.repairs_for(self.writer.profile.is_repaired)

    @property
    def nli_model(self) -> str:
        return fspath(self.loading.nli_model or CHECK_MODEL)

    def checker(self) -> "Checker":
        return shared_checker(self.nli_model, self.loading.device)

    def request_for(self, cluster: Cluster) -> Request:
        """With the cluster's own question, if it has one."""
        try:
            return replace(self.request, query=cluster.query) if cluster.query else self.request
        except InputError as error:
            raise InputError(f"Cluster {cluster.id}: {error}") from None

    def plan(self, cluster: Cluster) -> Plan:
        request = self.request_for(cluster)
        if self.method != "model":
            return plan_baseline(cluster, self.method, self.loading, request)
        # Citations list the conflicts, so a writer that can be told of them is.
        knows_conflicts = self.repairs or (request.cite and self.writer.profile.skill is Skill.INSTRUCTIONS)
        return plan_for(cluster, self.writer, request, self.checker if knows_conflicts else None)

    def write(self, clusters: Iterable[Cluster], wants_scores: bool = False) -> Iterator[Written]:
        """In order, as they are asked for. Some writers work out scores only if they are wanted."""
        if self.request.cite:
            # Before the writing, so that a wrong name costs no wait.
            self.checker()
        plans = with_notices(map(self.plan, clusters))
        if self.method == "model":
            return write_plans(plans, self.writer, self.request, self.checker, wants_scores)
        return (Written(plan, [Candidate(plan.text)]) for plan in plans)

    def summary_of(self, written: Written) -> Summary:
        """The whole value, with citations if the request asks for them."""
        return written.summary(self.checker() if self.request.cite else None, self.cleans)

    def model_stamps(self) -> list[object]:
        """What shows a change in the models, and in the code of the user's own variants."""
        models = [Path(name).expanduser() for name in (self.loading.model, self.nli_model) if name]
        packages = [sys.modules.get(variant.change.__module__.partition(".")[0]) for variant in VARIANTS.values()]
        folders = [Path(folder) for package in packages for folder in getattr(package, "__path__", ())]
        code = [file for folder in folders for file in walk(folder) if file.suffix == ".py"]
        commit = revision_of(self.loading.model) if self.loading.model and not self.loading.endpoint else None
        return [commit, revision_of(self.nli_model), *(stamps_of(path) for path in (*models, *code))]
