"""The jobs of a plan: what each one asks Slurm for, and which others it waits for."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.evaluation.evaluator import metric_names
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.stages import Stage
from bartgraphsumm.runtime.fingerprints import fingerprint

_BRIEF_KINDS = ("corpus", "convert", "export")
_METRICS_WITH_A_MODEL = {"bertscore", "summac", "faithfulness"}


@dataclass(frozen=True)
class Resources:
    """For each of `nodes`: so many processes and GPUs. `workers` is how many CPUs its commands keep busy at least."""

    nodes: int = 1
    processes: int = 1
    gpus: int = 0
    workers: int = 1
    is_brief: bool = False


@dataclass(frozen=True)
class Job:
    """One stage, or one shard of it. With no `stage`, it fills the run's folder.

    name: in Slurm's queue. It stands for the work and its place, so work that is queued is not submitted twice.
    receipt: the file that says that it is done.
    needs: the names of the jobs that come first.
    """

    title: str
    name: str
    resources: Resources
    needs: tuple[str, ...]
    stage: str | None = None
    shard: int | None = None
    receipt: Path | None = None


def jobs_of(plan: Plan) -> list[Job]:
    """A job for all that is not done, each after those that it needs."""
    waiting = {stage.key: (each, stage) for each in plan.chain for stage in each.own_stages if not stage.is_done}
    stages = [stage for _, stage in waiting.values()]
    if not stages:
        return []
    jobs = [job for each, stage in waiting.values() for job in _jobs_for(stage, each, stages)]
    everything = [Path(plan.experiment.out).resolve(), plan.experiment, [stage.key for stage in plan.stages]]
    name = f"results-{fingerprint(everything)}"
    return [*jobs, Job("results", name, Resources(is_brief=True), tuple(map(_name_of, stages)))]


def _jobs_for(stage: Stage, plan: Plan, waiting: list[Stage]) -> Iterator[Job]:
    """A job for each shard and one that joins them, or else one for the whole stage."""
    needs = tuple(_name_of(other) for other in waiting if stage.reads_from(other))
    resources = _resources_of(stage, plan)
    if stage.shards:
        open_shards = {number: shard for number, shard in enumerate(stage.shards) if not shard.is_done}
        for number, shard in open_shards.items():
            yield Job(shard.title, _name_of(shard), resources, needs, stage.key, number, shard.receipt)
        needs, resources = tuple(map(_name_of, open_shards.values())), Resources(is_brief=True)
    yield Job(stage.title, _name_of(stage), resources, needs, stage.key, receipt=stage.receipt)


def _name_of(stage: Stage) -> str:
    return f"{stage.kind}-{fingerprint(stage.folder.resolve())}"


def _resources_of(stage: Stage, plan: Plan) -> Resources:
    assert plan.site
    experiment, has_gpus = plan.experiment, plan.site.gpus_per_node > 0
    if stage.kind == "train" and experiment.train:
        nodes = plan.site.nodes_for(experiment.train)
        processes = int(experiment.train.processes) // nodes
        return Resources(nodes, processes, gpus=processes if has_gpus else 0)
    if stage.kind in ("annotate", "prepare"):
        return Resources(workers=experiment.workers)
    return Resources(gpus=int(has_gpus and _can_use_a_gpu(stage, plan)), is_brief=stage.kind in _BRIEF_KINDS)


def _can_use_a_gpu(stage: Stage, plan: Plan) -> bool:
    if stage.kind == "generate":
        return "cpu" not in plan.devices
    if stage.kind == "evaluate":
        return bool(_METRICS_WITH_A_MODEL.intersection(metric_names(plan.experiment.evaluate.metrics)))
    if stage.kind == "summarize":
        baseline = plan.baseline_of(stage)
        return baseline.runs_a_local_model and baseline.device != "cpu"
    return False
