"""How experiments lie on a cluster's nodes. It is settled on submission, so that all jobs make the same plan."""

import math
from dataclasses import dataclass, replace

from bartgraphsumm.experiments.config import Experiment, Train
from bartgraphsumm.experiments.placement import largest_divisor
from bartgraphsumm.experiments.slurm_cluster import Partition, find_partition, partitions_with_gpus
from bartgraphsumm.experiments.slurm_settings import Slurm
from bartgraphsumm.runtime.errors import InputError


@dataclass(frozen=True)
class Site:
    """A cluster's partitions: `main` for jobs that need a GPU, and `plain` for the others."""

    settings: Slurm
    main: Partition
    plain: Partition
    gpus_per_node: int

    @classmethod
    def of(cls, settings: Slurm) -> "Site":
        main = find_partition(settings.partition, settings.gpu_type)
        plain = find_partition(settings.cpu_partition) if settings.cpu_partition else main
        if settings.gpus_per_node is not None:
            if settings.gpus_per_node > main.gpus:
                raise InputError(f"slurm.gpus_per_node is past the {main.gpus} that a node of {main.name} has")
            return cls(settings, main, plain, settings.gpus_per_node)
        if not main.gpus and (others := partitions_with_gpus()):
            kind = f" of the type {settings.gpu_type}" if settings.gpu_type else ""
            raise InputError(
                f"The partition {main.name} has no GPUs{kind}; set slurm.partition to one of {', '.join(others)}, "
                "or slurm.gpus_per_node=0 to use CPUs"
            )
        return cls(settings, main, plain, main.gpus)

    def sized(self, experiment: Experiment) -> Experiment:
        """The experiment with nothing left to the devices of the machine that plans it."""
        baselines = {f"baselines.{label}": options or {} for label, options in experiment.baselines.items()}
        for section, options in {"generate": {"dtype": experiment.generate.dtype}, **baselines}.items():
            if (dtype := options.get("dtype")) in ("auto", "int8"):
                raise InputError(
                    f"{section}.dtype={dtype} would depend on the node; name a float type, such as float32"
                )
        train = experiment.train
        if train is None:
            return experiment
        if train.launcher:
            raise InputError("--launcher slurm starts the processes itself; remove train.launcher")
        if train.precision in ("auto", "float16"):
            # Which cards a job will get is not known yet. Every card has float16, and a CPU has no use for it.
            train = replace(train, precision="float16" if self.gpus_per_node else "float32")
        return replace(experiment, train=replace(train, processes=self._processes_of(train)))

    def nodes_for(self, train: Train) -> int:
        """How many nodes a training takes, once `sized` has set its processes."""
        processes = int(train.processes)
        nodes = self.settings.nodes or (math.ceil(processes / self.gpus_per_node) if self.gpus_per_node else 1)
        if processes % nodes:
            raise InputError(f"{nodes} nodes cannot share train.processes={processes} evenly; change it or slurm.nodes")
        if self.gpus_per_node and processes > nodes * self.gpus_per_node:
            raise InputError(
                f"train.processes={processes} is past the {nodes * self.gpus_per_node} GPUs of slurm.nodes"
            )
        return nodes

    def _processes_of(self, train: Train) -> int:
        batches = None if train.update_freq else train.batches_per_update
        nodes, per_node = self.settings.nodes or 1, self.gpus_per_node or 1
        if train.processes != "auto":
            processes = int(train.processes)
        elif batches and batches % nodes == 0:
            processes = nodes * largest_divisor(batches // nodes, at_most=per_node)
        else:
            processes = nodes * per_node
        if batches and batches % processes:
            raise InputError(
                f"{processes} processes cannot share train.batches_per_update={batches} evenly; "
                "change it, train.processes or slurm.nodes"
            )
        return processes
