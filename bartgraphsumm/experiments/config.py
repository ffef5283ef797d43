"""Every setting of an experiment. The defaults for training are the first paper's."""

import re
from dataclasses import asdict, dataclass, field, fields
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.decoding.settings import Dtype, Search
from bartgraphsumm.evaluation.evaluator import metric_names
from bartgraphsumm.experiments.architectures import Architecture, find_architecture
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.experiments.slurm_settings import Slurm
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig, adjust
from bartgraphsumm.model.tuning import Tuning
from bartgraphsumm.runtime.default_models import BART_BASE
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given

Fraction = Annotated[float, Field(ge=0, le=1)]
Processes = Annotated[int, Field(gt=0, le=4096)]
Precision = Literal["auto", "float32", "float16", "bfloat16"]

_ONLY_FOR_OUR_MODEL = ("bitfit", "lora_rank", "freeze_layers")


def seed_folder(seed: int) -> str:
    return f"seed-{seed}"


@dataclass(frozen=True)
class Limit:
    """How many clusters of each split are used, from its start. Left out, all of them are.

    Attributes:
        train: The number of training clusters to use.
        valid: The number of validation clusters to use.
        test: The number of test clusters to use.
    """

    train: PositiveInt | None = None
    valid: PositiveInt | None = None
    test: PositiveInt | None = None


@dataclass(frozen=True)
class Model:
    """The architecture, changes to its shape, and where its weights come from.

    A key of the shape that is left out has the architecture's value.

    Attributes:
        arch: The architecture: `bart_SIZE_KIND`, `led_SIZE`, a variant of your own, or another model of fairseq's.
        start: Where the weights come from: a hub name, a checkpoint, the YAML file of an experiment that trains one,
            or null for random weights.
        graph_start: The graph encoder's layers start at random, or as a copy of the lowest text layers.
        scope: What a source token attends to: a `window`, the `full` input, or its own `document`.
        window: The whole span of the sliding window in tokens, half of it on each side. It is even.
        dilation: With a dilation of d, a window holds every d-th token, and reaches d times as far.
        max_source_positions: The most tokens that the encoder can read, up to 16,384.
        graph_layers: The depth of the graph encoder. With 0 there is none.
        graph_join_layer: The graph joins the text after this many text layers.
        user_dir: A package of your own, which may register `arch`, or a criterion or the like for `train.flags`.
    """

    arch: str = "bart_base_long_graph"
    start: str | None = BART_BASE
    graph_start: Literal["random", "copy"] = "random"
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
        """The model's shape, or None for another model of fairseq's."""
        architecture = self.architecture
        if architecture.like is None:
            return None
        return adjust(ARCHITECTURES[architecture.like], architecture.changes | self.changes)


@dataclass(frozen=True)
class Train:
    """How to train. Most keys are the fairseq flag of the same name.

    Attributes:
        max_epoch: Training stops after this many passes over the data. 0 sets no limit.
        max_update: Training stops after this many updates. 0 sets no limit.
        lr: The learning rate at its peak.
        warmup_updates: The updates over which the learning rate rises from 0 to `lr`.
        total_num_update: The update at which the learning rate has fallen to 0. Left out, that is the run's end.
        max_tokens: The most tokens in a batch.
        batch_size: The most clusters in a batch.
        batches_per_update: The batches whose gradients make one update, in all processes together. Without this key
            and `update_freq`, each process reads 4.
        update_freq: The batches that each process reads for one update. It overrides `batches_per_update`.
        adam_betas: Adam's two rates of decay.
        adam_eps: The small number that Adam adds to its divisor.
        weight_decay: The rate of Adam's decoupled weight decay.
        clip_norm: A gradient with a greater norm is scaled down to this. 0 turns that off.
        label_smoothing: The share of each target's probability that is spread over the vocabulary.
        dropout: The rate of dropout on the embeddings and on each sublayer's output.
        attention_dropout: The rate of dropout on attention weights.
        checkpoint_activations: Compute activations again in the backward pass, which saves memory and takes time.
        bitfit: Train the biases, and freeze the matrices.
        lora_rank: Train a pair of LoRA factors of this rank beside each target, and freeze the rest.
        lora_alpha: The factors' product is scaled by `lora_alpha / lora_rank`. Left out, that is 1.
        lora_targets: The ends of the names of the layers that get factors, or `all`. Left out, they are `q_proj` and
            `v_proj`.
        freeze_layers: Freeze the token embeddings and this many of the lowest layers, counting the encoder's first.
            `encoder` is all of the encoder's.
        frozen_dtype: The type in which frozen weights are held while the others train.
        noisy_tune: NoisyTune: before training, each pretrained matrix gets noise of this intensity, relative to its
            standard deviation.
        save_interval_updates: Save a checkpoint after every so many updates. With 0, only epochs save one.
        keep_interval_updates: How many of the checkpoints from `save_interval_updates` are kept.
        validate_interval: Validate after every so many epochs.
        save_interval: Save a checkpoint after every so many epochs.
        log_interval: Log the loss after every so many updates.
        precision: The type that training computes in. `auto` is bfloat16 on a device that has it, except under
            `--launcher slurm`. Otherwise it is float16 on a GPU, and float32 on a CPU.
        best_by: The validation figure that picks `checkpoint_best.pt`.
        tensorboard: Also write TensorBoard's logs, beside the checkpoints.
        processes: How many processes train at once, in all. `auto` is as many GPUs as divide the batch.
        launcher: The command that starts the processes, as a list of words. Left out, more than one start through
            `torchrun`.
        flags: Any other flags for `fairseq-train`, as a list of words.
    """

    max_epoch: NonNegativeInt = 5
    max_update: NonNegativeInt = 0
    lr: Fraction = 2e-5
    warmup_updates: NonNegativeInt = 500
    total_num_update: PositiveInt | None = None
    max_tokens: NonNegativeInt | None = 1024
    batch_size: NonNegativeInt | None = None
    batches_per_update: PositiveInt | None = None
    update_freq: PositiveInt | None = None
    adam_betas: list[Annotated[float, Field(ge=0, lt=1)]] = field(default_factory=lambda: [0.9, 0.999])
    adam_eps: Fraction = 1e-8
    weight_decay: Fraction = 0.01
    clip_norm: float = 0.1
    label_smoothing: Fraction = 0.1
    dropout: Fraction = 0.1
    attention_dropout: Fraction = 0.1
    checkpoint_activations: bool = False
    bitfit: bool = False
    lora_rank: int | None = None
    lora_alpha: float | None = None
    lora_targets: list[str] | None = None
    freeze_layers: int | Literal["encoder"] | None = None
    frozen_dtype: Literal["float32", "bfloat16", "float16"] | None = None
    noisy_tune: Fraction = 0.0
    save_interval_updates: NonNegativeInt = 1000
    keep_interval_updates: PositiveInt = 1
    validate_interval: PositiveInt = 1
    save_interval: PositiveInt = 1
    log_interval: PositiveInt = 10
    precision: Precision = "auto"
    best_by: Literal["loss", "rouge"] = "loss"
    tensorboard: bool = False
    processes: Processes | Literal["auto"] = 1
    launcher: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def tuning(self) -> Tuning:
        return Tuning(**given(**{each.name: getattr(self, each.name) for each in fields(Tuning)}))

    def __post_init__(self) -> None:
        if self.tuning == Tuning() and self.frozen_dtype:
            raise InputError("train.frozen_dtype has no effect without bitfit, lora_rank or freeze_layers")
        if len(self.adam_betas) != 2:
            raise InputError(f"train.adam_betas must be two numbers, not {self.adam_betas}")
        if not self.max_epoch and not self.max_update:
            raise InputError("Training would never end; set train.max_epoch or train.max_update")
        if not self.max_tokens and not self.batch_size:
            raise InputError("A batch needs a size; set train.max_tokens or train.batch_size")


@dataclass(frozen=True)
class Generate:
    """How to decode.

    Attributes:
        engine: `fast` decodes with `bartgraphsumm generate`, and `fairseq` with `fairseq-generate`.
        splits: The splits that are decoded and scored.
        beam: How many hypotheses beam search keeps, up to 64.
        min_len: The fewest tokens in a summary.
        max_len: The most tokens in a summary.
        lenpen: A hypothesis's score is divided by its length to this power, so more favours longer summaries.
        no_repeat_ngram: No run of this many tokens comes twice in a summary. 0 allows any.
        batch_size: How many clusters are decoded at once.
        dtype: The type that decoding computes in. `auto` is the fastest that the device has.
        devices: Where to decode, such as `cpu` or `cuda:0`. Each device decodes a shard.
    """

    engine: Literal["fast", "fairseq"] = "fast"
    splits: list[Literal["train", "val", "valid", "test"]] = field(default_factory=lambda: ["test"])
    beam: int = Search.beam
    min_len: int = Search.min_len
    max_len: int = Search.max_len
    lenpen: float = Search.lenpen
    no_repeat_ngram: int = Search.no_repeat_ngram
    batch_size: PositiveInt = 8
    dtype: Dtype = "float32"
    devices: list[str] = field(default_factory=lambda: ["auto"])

    @property
    def search(self) -> Search:
        return Search(self.beam, self.min_len, self.max_len, self.lenpen, self.no_repeat_ngram)

    def __post_init__(self) -> None:
        if not self.devices:
            raise InputError("generate.devices needs at least one device, such as [auto]")
        for device in self.devices:
            if self.engine == "fairseq" and not re.fullmatch(r"auto|cpu|cuda(:[0-9]+)?", device.lower()):
                raise InputError(f"fairseq-generate runs on auto, cpu, cuda or cuda:N, not on {device!r}")


@dataclass(frozen=True)
class Evaluate:
    """How to score.

    Attributes:
        metrics: The metrics, by the names that `bartgraphsumm evaluate --metrics` takes.
        word_limit: ROUGE reads only this many words of each text, as DUC's evaluation does.
    """

    metrics: list[str] = field(default_factory=lambda: ["rouge1", "rouge2", "rougeL", "rougeLsum", "rougeSU4"])
    word_limit: PositiveInt | None = None

    def __post_init__(self) -> None:
        if any(name.startswith("judge") for name in metric_names(",".join(self.metrics))):
            raise InputError("A run asks no judge; give its summaries to `bartgraphsumm evaluate --endpoint URL`")


@dataclass(frozen=True)
class Experiment:
    """One run, from a corpus to its scores.

    Attributes:
        name: The run's name. It is always that of its row, or else of its config's file.
        out: The run's folder. Left out, it is `runs/NAME`.
        cache: Where stages are kept; left out, in `stages` under `out`. Experiments that name the same folder share
            every stage in which they agree.
        data: The corpus: a folder with train, val and test splits.
        test_data: Another corpus to test on, for transfer.
        columns: Which columns of a table hold a cluster's documents, summary and id.
        seed: The seed of the training.
        seeds: Run once with each of these as `seed`, in the folders `OUT/seed-N`.
        workers: How many processes annotate and prepare the data.
        limit: How many clusters of each split are used.
        recipe: How a cluster becomes the model's input.
        model: The architecture, and where its weights come from.
        train: How to train. With null, the starting model is decoded as it is.
        generate: How to decode.
        evaluate: How to score.
        baselines: For each name, the options of `bartgraphsumm summarize` that write that baseline.
        paper: The figures that a paper gives for this experiment, by metric.
        slurm: What the jobs ask for under `--launcher slurm`.
    """

    name: str
    out: str
    cache: str
    data: str | None = None
    test_data: str | None = None
    columns: Columns = field(default_factory=Columns)
    seed: NonNegativeInt = 1
    seeds: list[NonNegativeInt] = field(default_factory=list)
    workers: PositiveInt = 1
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
        if len(set(self.seeds)) < len(self.seeds):
            raise InputError(f"seeds has one twice, which would count one run as two: {self.seeds}")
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
