"""Every setting of an experiment. The defaults for training are the first paper's."""

import re
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.evaluation.evaluator import metric_names
from bartgraphsumm.experiments.architectures import Architecture, find_architecture
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.experiments.slurm.settings import Slurm
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig, adjust
from bartgraphsumm.model.tuning import FROZEN_DTYPES, Tuning
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given, require_choice, require_integer, require_number

_MAX_PROCESSES = 4096
_ONLY_FOR_OUR_MODEL = ("bitfit", "lora_rank", "freeze_layers")
_COUNTS = (
    "total_num_update",
    "batches_per_update",
    "update_freq",
    "keep_interval_updates",
    "log_interval",
    "validate_interval",
    "save_interval",
)


def seed_folder(seed: int) -> str:
    return f"seed-{seed}"


@dataclass(frozen=True)
class Limit:
    """Use only the first so many clusters of a split."""

    train: int | None = None
    valid: int | None = None
    test: int | None = None

    def __post_init__(self) -> None:
        for name, count in given(**asdict(self)).items():
            require_integer(f"limit.{name}", count, 1)


@dataclass(frozen=True)
class Model:
    """The architecture, changes to its shape, and where its weights come from.

    `start` is a hub name, a checkpoint, the YAML file of an experiment that trains one, or null for random weights.
    `user_dir` is a package of the user's own, which may register `arch`, or a criterion or the like for `train.flags`.
    """

    arch: str = "bart_base_long_graph"
    start: str | None = "facebook/bart-base"
    graph_start: str = "random"
    scope: str | None = None
    window: int | None = None
    dilation: int | None = None
    max_source_positions: int | None = None
    graph_layers: int | None = None
    graph_join_layer: int | None = None
    user_dir: str | None = None

    @property
    def architecture(self) -> Architecture:
        return find_architecture(self.arch, self.user_dir)

    @property
    def changes(self) -> dict[str, Any]:
        """The fields of the architecture's `ModelConfig` that this section sets."""
        return given(**{name: value for name, value in asdict(self).items() if name in ModelConfig.__annotations__})

    @property
    def config(self) -> ModelConfig | None:
        """None for another model of fairseq's."""
        architecture = self.architecture
        if architecture.like is None:
            return None
        return adjust(ARCHITECTURES[architecture.like], architecture.changes | self.changes)

    def __post_init__(self) -> None:
        require_choice("model.graph_start", self.graph_start, ("random", "copy"))


@dataclass(frozen=True)
class Train:
    """How to train. Most fields are the fairseq flag of the same name. `flags` adds any other.

    total_num_update: where the rate reaches 0. Left out, that is the run's end.
    batches_per_update: in all processes together. `update_freq`, which is each one's share, overrides it. With
        neither, each process reads 4.
    precision: `auto` is float32 only on a CPU without bfloat16 instructions.
    best_by: the validation figure that picks checkpoint_best.pt.
    processes: how many train at once, in all, or `auto` for as many GPUs as divide the batch. More than one start
        through torchrun, or else through `launcher`.
    """

    max_epoch: int = 5
    max_update: int = 0
    lr: float = 2e-5
    warmup_updates: int = 500
    total_num_update: int | None = None
    max_tokens: int | None = 1024
    batch_size: int | None = None
    batches_per_update: int | None = None
    update_freq: int | None = None
    adam_betas: list[float] = field(default_factory=lambda: [0.9, 0.999])
    adam_eps: float = 1e-8
    weight_decay: float = 0.01
    clip_norm: float = 0.1
    label_smoothing: float = 0.1
    dropout: float = 0.1
    attention_dropout: float = 0.1
    checkpoint_activations: bool = False
    bitfit: bool = False
    lora_rank: int | None = None
    lora_alpha: float | None = None
    lora_targets: list[str] | None = None
    freeze_layers: int | str | None = None
    frozen_dtype: str | None = None
    noisy_tune: float = 0.0
    save_interval_updates: int = 1000
    keep_interval_updates: int = 1
    validate_interval: int = 1
    save_interval: int = 1
    log_interval: int = 10
    precision: str = "auto"
    best_by: str = "loss"
    tensorboard: bool = False
    processes: int | str = 1
    launcher: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def tuning(self) -> Tuning:
        return Tuning(**given(**{each.name: getattr(self, each.name) for each in fields(Tuning)}))

    def __post_init__(self) -> None:
        require_choice("train.frozen_dtype", self.frozen_dtype or "float32", FROZEN_DTYPES)
        if self.tuning == Tuning() and self.frozen_dtype:
            raise InputError("train.frozen_dtype has no effect without bitfit, lora_rank or freeze_layers")
        for name in ("max_epoch", "max_update", "warmup_updates", "save_interval_updates"):
            require_integer(f"train.{name}", getattr(self, name), 0)
        for name in _COUNTS:
            if getattr(self, name) is not None:
                require_integer(f"train.{name}", getattr(self, name), 1)
        if self.processes != "auto":
            require_integer("train.processes, unless it is auto,", self.processes, 1, _MAX_PROCESSES)
        if len(self.adam_betas) != 2 or not all(0 <= beta < 1 for beta in self.adam_betas):
            raise InputError(f"train.adam_betas must be two numbers from 0 to below 1, not {self.adam_betas}")
        for name in ("lr", "adam_eps", "weight_decay", "label_smoothing", "dropout", "attention_dropout", "noisy_tune"):
            require_number(f"train.{name}", getattr(self, name), 0, 1)
        require_choice("train.precision", self.precision, ("auto", "float32", "float16", "bfloat16"))
        require_choice("train.best_by", self.best_by, ("loss", "rouge"))
        if not self.max_epoch and not self.max_update:
            raise InputError("Training would never end; set train.max_epoch or train.max_update")
        if not self.max_tokens and not self.batch_size:
            raise InputError("A batch needs a size; set train.max_tokens or train.batch_size")


@dataclass(frozen=True)
class Generate:
    """How to decode. `engine` is `fast`, or `fairseq` for fairseq-generate. Each of `devices` decodes a shard."""

    engine: str = "fast"
    splits: list[str] = field(default_factory=lambda: ["test"])
    beam: int = Search.beam
    min_len: int = Search.min_len
    max_len: int = Search.max_len
    lenpen: float = Search.lenpen
    no_repeat_ngram: int = Search.no_repeat_ngram
    batch_size: int = 8
    dtype: str = "float32"
    devices: list[str] = field(default_factory=lambda: ["auto"])

    @property
    def search(self) -> Search:
        return Search(self.beam, self.min_len, self.max_len, self.lenpen, self.no_repeat_ngram)

    def __post_init__(self) -> None:
        require_choice("generate.engine", self.engine, ("fast", "fairseq"))
        require_choice("generate.dtype", self.dtype, ("auto", "float32", "bfloat16", "float16", "int8"))
        require_integer("generate.batch_size", self.batch_size, 1)
        for split in self.splits:
            require_choice("each of generate.splits", split, ("train", "val", "valid", "test"))
        if not self.devices:
            raise InputError("generate.devices needs at least one device, such as [auto]")
        for device in self.devices:
            if self.engine == "fairseq" and not re.fullmatch(r"auto|cpu|cuda(:[0-9]+)?", device.lower()):
                raise InputError(f"fairseq-generate runs on auto, cpu, cuda or cuda:N, not on {device!r}")


@dataclass(frozen=True)
class Evaluate:
    metrics: list[str] = field(default_factory=lambda: ["rouge1", "rouge2", "rougeL", "rougeLsum", "rougeSU4"])
    word_limit: int | None = None

    def __post_init__(self) -> None:
        metric_names(",".join(self.metrics))
        if self.word_limit is not None:
            require_integer("evaluate.word_limit", self.word_limit, 1)


@dataclass(frozen=True)
class Experiment:
    """One run, from a corpus to its scores.

    test_data: another corpus to test on, for transfer.
    cache: where stages are kept. Experiments that name the same folder share every stage in which they agree.
    seeds: stands for a run with each of these as its `seed`, in the folder OUT/seed-N.
    train: null decodes the starting model as it is.
    baselines: for each name, options of `bartgraphsumm summarize`.
    paper: the figures that a paper gives for this experiment, by metric.
    slurm: what its jobs ask for under `--launcher slurm`.
    """

    name: str
    out: str
    cache: str
    data: str | None = None
    test_data: str | None = None
    columns: Columns = field(default_factory=Columns)
    seed: int = 1
    seeds: list[int] = field(default_factory=list)
    workers: int = 1
    limit: Limit = field(default_factory=Limit)
    recipe: Recipe = field(default_factory=Recipe)
    model: Model = field(default_factory=Model)
    train: Train | None = field(default_factory=Train)
    generate: Generate = field(default_factory=Generate)
    evaluate: Evaluate = field(default_factory=Evaluate)
    baselines: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    paper: dict[str, float] = field(default_factory=dict)
    slurm: Slurm = field(default_factory=Slurm)

    def __post_init__(self) -> None:
        require_integer("seed", self.seed, 0)
        for seed in self.seeds:
            require_integer("each of seeds", seed, 0)
        if len(set(self.seeds)) < len(self.seeds):
            raise InputError(f"seeds has one twice, which would count one run as two: {self.seeds}")
        require_integer("workers", self.workers, 1)
        if self.train is None and self.model.start is None:
            raise InputError("With no training and no model.start there is no model to decode")
        if self.train and self.train.noisy_tune and self.model.start is None:
            raise InputError("train.noisy_tune perturbs a pretrained model; name one with model.start")
        config = self.model.config
        if self.train is None and self.model.architecture.own_code:
            raise InputError(f"{self.model.arch} has layers of its own, which have to be trained")
        if config is None:
            self._require_fit_for_other_model()
        elif self.train:
            self.train.tuning.require_fit(config)
        for label, options in self.baselines.items():
            Baseline.of(label, options or {})

    def _require_fit_for_other_model(self) -> None:
        model = self.model
        if model.start or self.train is None:
            raise InputError(f"{model.arch} is not our model, so it trains from random weights; set model.start=null")
        changed = [f"model.{name}" for name in model.changes if name != "max_source_positions"]
        changed += [
            f"train.{name}" for name in _ONLY_FOR_OUR_MODEL if getattr(self.train, name) != getattr(Train, name)
        ]
        if self.generate.dtype not in ("auto", "float32"):
            changed.append("generate.dtype")
        if changed:
            raise InputError(f"{changed[0]} has no effect on {model.arch}; give its own flags in train.flags")
