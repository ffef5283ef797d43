"""The `slurm` section of a config."""

import re
from dataclasses import dataclass, field

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given, require_integer

# A job is told to requeue itself some minutes before its limit, so a shorter one would never work.
_FEWEST_MINUTES = 5
_MOST_SHARDS = 1000
_OUR_OPTIONS = ("array", "dependency", "job-name", "nodes", "ntasks", "ntasks-per-node", "output", "signal", "time")


@dataclass(frozen=True)
class Slurm:
    """What the jobs ask for. Whatever is left out comes from the partition.

    partition, cpu_partition: where jobs run, and another place for those that need no GPU.
    nodes: of one training. Left out, it is as many as `train.processes` needs.
    gpus_per_node: the most that a training takes of a node. With 0, everything runs on CPUs.
    gpu_type: as in `--gres=gpu:TYPE:N`.
    cpus: for each process.
    memory_gb: for each node of a job.
    minutes: a job's time limit, at which it is requeued.
    shards: the jobs that share the annotation, or the decoding, of one split.
    options: any other options of `sbatch`, such as `account`.
    """

    partition: str | None = None
    cpu_partition: str | None = None
    nodes: int | None = None
    gpus_per_node: int | None = None
    gpu_type: str | None = None
    cpus: int = 4
    memory_gb: int | None = None
    minutes: int | None = None
    shards: int = 1
    options: dict[str, str | int | bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        lowest = {"nodes": 1, "gpus_per_node": 0, "cpus": 1, "memory_gb": 1, "minutes": _FEWEST_MINUTES}
        for name, value in given(**{name: getattr(self, name) for name in lowest}).items():
            require_integer(f"slurm.{name}", value, lowest[name])
        require_integer("slurm.shards", self.shards, 1, _MOST_SHARDS)
        for name in self.options:
            if not re.fullmatch(r"[a-z][a-z_-]*", name):
                raise InputError(f"slurm.options takes sbatch's long names without dashes before them, not {name!r}")
            if name.replace("_", "-") in _OUR_OPTIONS:
                raise InputError(f"slurm.options.{name} is set for each job; see slurm.minutes and slurm.nodes")
        # Each becomes a line of a shell script.
        for value in (self.partition, self.cpu_partition, self.gpu_type, *self.options.values()):
            if not str(value).isprintable():
                raise InputError(f"A setting under slurm must be one line, not {value!r}")
