"""`--task long_summarization`."""

from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairseq.data import Dictionary
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task

from bartgraphsumm.checkpoints.compatibility import require_fit, require_same_input
from bartgraphsumm.checkpoints.stored import TASK_NAME, Description
from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.plugin.building import model_to_train
from bartgraphsumm.plugin.countdown import Countdown
from bartgraphsumm.plugin.criterion import faster
from bartgraphsumm.plugin.dataset import ClusterDataset
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.plugin.generation import Constraints, Detokenizer, dictionary_of
from bartgraphsumm.plugin.model import LongBart
from bartgraphsumm.plugin.saving import protect_checkpoints
from bartgraphsumm.plugin.starting import settle_before_training
from bartgraphsumm.plugin.validation import log_rouge, rouge_sums, search_from
from bartgraphsumm.runtime.errors import InputError


@dataclass
class LongSummarizationConfig(FairseqDataclass):
    data: str = field(default="", metadata={"help": "the folder that `bartgraphsumm prepare` wrote"})
    eval_rouge: str = field(
        default="", metadata={"help": "also validate by ROUGE, with these JSON settings of beam search, or {}"}
    )
    decoding_dtype: str = field(
        default="", metadata={"help": "for fairseq-generate: as `bartgraphsumm generate --dtype`"}
    )


@register_task(TASK_NAME, dataclass=LongSummarizationConfig)
class LongSummarizationTask(FairseqTask):
    @one_line_errors()
    def __init__(self, cfg: LongSummarizationConfig, **_: Any) -> None:
        super().__init__(cfg)
        protect_checkpoints()
        self._prepared = Prepared.load(Path(cfg.data))
        self._dictionary = dictionary_of(self._prepared.vocabulary)
        self._loaded_state: object = None
        self._description: Description | None = None
        self._training: Namespace | None = None
        self.countdown = Countdown()
        self._validation_search = search_from(cfg.eval_rouge) if cfg.eval_rouge else None

    @property
    def source_dictionary(self) -> Dictionary:
        return self._dictionary

    target_dictionary = source_dictionary

    def state_dict(self) -> dict[str, Any]:
        return self._description.to_task_state() if self._description else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._loaded_state = state_dict

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> LongBart:
        # fairseq reads this method's signature, which a decorator would hide.
        with one_line_errors():
            return self._stored_model() if from_checkpoint else self._model_to_train(cfg)

    def _stored_model(self) -> LongBart:
        self._description = Description.from_task_state(self._loaded_state, "The model at --path")
        require_same_input(self._prepared, self._description, "the checkpoint")
        require_fit(self._prepared.recipe, self._description.config)
        model = LongBart(self._description.config, is_random=False)
        model.before_loading = self._description.plain
        model.decoding_dtype = self.cfg.decoding_dtype
        return model

    def _model_to_train(self, cfg: Namespace) -> LongBart:
        self._training = cfg
        settle_before_training()
        if getattr(cfg, "arch", None) not in ARCHITECTURES:
            raise InputError(f"--task {TASK_NAME} trains these values of --arch: {', '.join(ARCHITECTURES)}")
        model, self._description = model_to_train(cfg, self._prepared)
        return model

    def build_criterion(self, cfg: Any, *arguments: Any) -> Any:
        return faster(super().build_criterion(cfg, *arguments))

    @one_line_errors()
    def load_dataset(self, split: str, **_: Any) -> None:
        # fairseq asks for the validation split even under --disable-validation, when the data need not have one.
        if self._training and self._training.disable_validation and split != self._training.train_subset:
            return
        name = self._prepared.split_name(split)
        reads_graph = self._description is None or self._description.config.graph_layers > 0
        self.datasets[split] = ClusterDataset(self._prepared, name, reads_graph, self._training is not None)

    def optimizer_step(self, optimizer: Any, model: LongBart, update_num: int) -> None:
        super().optimizer_step(optimizer, model, update_num)
        self.countdown.tick(update_num + 1)

    def valid_step(self, sample: dict[str, Any], model: LongBart, criterion: Any) -> tuple[Any, Any, dict[str, Any]]:
        loss, size, output = super().valid_step(sample, model, criterion)
        if self._validation_search:
            output.update(rouge_sums(model, sample, self._validation_search, self._prepared.vocabulary))
        return loss, size, output

    def reduce_metrics(self, logging_outputs: list[dict[str, Any]], criterion: Any) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        log_rouge(logging_outputs)

    def build_bpe(self, args: Any) -> Detokenizer:
        return Detokenizer(self._prepared.vocabulary, self._dictionary)

    def build_generator(self, models: list[LongBart], args: Any, **options: Any) -> Any:
        generator = super().build_generator(models, args, **options)
        generator.repeat_ngram_blocker = Constraints(args.no_repeat_ngram_size)
        return generator

    def inference_step(self, generator: Any, models: list[LongBart], sample: dict[str, Any], **options: Any) -> Any:
        results = super().inference_step(generator, models, sample, **options)
        for source, hypotheses in zip(sample["net_input"]["sources"], results, strict=True):
            if source.is_empty:
                # An empty cluster gets an empty summary, which is the final </s> alone.
                for hypothesis in hypotheses:
                    hypothesis["tokens"] = hypothesis["tokens"][-1:]
                    hypothesis["positional_scores"] = hypothesis["positional_scores"][-1:]
        return results
