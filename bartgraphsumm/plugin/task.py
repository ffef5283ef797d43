"""`--task long_summarization`."""

from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairseq.data import Dictionary
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task

from bartgraphsumm.corpus.prepared import Prepared
from bartgraphsumm.errors import InputError
from bartgraphsumm.fitting import recipe_for, require_fit, require_same_input
from bartgraphsumm.model.bart import Bart, check_weights
from bartgraphsumm.model.checkpoints import TASK_NAME, Checkpoint, Description
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.plugin.architectures import requested_config, starting_checkpoint
from bartgraphsumm.plugin.dataset import ClusterDataset
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.plugin.generation import Constraints, Detokenizer, dictionary_of
from bartgraphsumm.plugin.model import LongBart
from bartgraphsumm.plugin.saving import protect_checkpoints


@dataclass
class LongSummarizationConfig(FairseqDataclass):
    data: str = field(default="", metadata={"help": "the folder that `bartgraphsumm prepare` wrote"})


@register_task(TASK_NAME, dataclass=LongSummarizationConfig)
class LongSummarizationTask(FairseqTask):
    @one_line_errors()
    def __init__(self, cfg: LongSummarizationConfig, **_: Any) -> None:
        super().__init__(cfg)
        self._prepared = Prepared.load(Path(cfg.data))
        self._dictionary = dictionary_of(self._prepared.vocabulary)
        self._loaded_state: object = None
        self._description: Description | None = None
        self._is_training = False

    @property
    def source_dictionary(self) -> Dictionary:
        return self._dictionary

    target_dictionary = source_dictionary

    def state_dict(self) -> dict[str, Any]:
        return self._description.to_task_state() if self._description else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._loaded_state = state_dict

    @one_line_errors()
    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> LongBart:
        if from_checkpoint:
            self._description = Description.from_task_state(self._loaded_state, "The model at --path")
            require_same_input(self._prepared, self._description, "the checkpoint")
            require_fit(self._prepared.recipe, self._description.config)
            return LongBart(self._description.config)
        self._is_training = True
        protect_checkpoints()
        self._description = self._describe_training(cfg)
        model = LongBart(self._description.config, getattr(cfg, "cpu_bf16", False))
        for stack in (model.encoder, model.decoder):
            stack.checkpoint_activations = getattr(cfg, "checkpoint_activations", False)
        return model

    def _describe_training(self, args: Namespace) -> Description:
        if getattr(args, "arch", None) not in ARCHITECTURES:
            raise InputError(f"--task {TASK_NAME} trains these values of --arch: {', '.join(ARCHITECTURES)}")
        path, resumes = starting_checkpoint(args)
        start = Checkpoint.load(path) if path else None
        vocabulary = self._prepared.vocabulary
        config = requested_config(args, start.description if start else None, len(vocabulary))
        if start:
            check_weights(Bart.without_weights(config), start.weights, str(path))
            require_same_input(self._prepared, start.description, str(path), same_recipe=resumes)
        require_fit(self._prepared.recipe, config)
        return Description(args.arch, config, vocabulary.to_json(), recipe_for(self._prepared.recipe, config).to_json())

    @one_line_errors()
    def load_dataset(self, split: str, **_: Any) -> None:
        name = self._prepared.split_name(split)
        reads_graph = self._description is None or self._description.config.graph_layers > 0
        self.datasets[split] = ClusterDataset(self._prepared, name, reads_graph, self._is_training)

    def build_bpe(self, args: Any) -> Detokenizer:
        return Detokenizer(self._prepared.vocabulary, self._dictionary)

    def build_generator(self, models: list[LongBart], args: Any, **options: Any) -> Any:
        generator = super().build_generator(models, args, **options)
        generator.repeat_ngram_blocker = Constraints(args.no_repeat_ngram_size)
        return generator

    def inference_step(self, generator: Any, models: list[LongBart], sample: dict[str, Any], **options: Any) -> Any:
        results = super().inference_step(generator, models, sample, **options)
        for source, hypotheses in zip(sample["net_input"]["sources"], results, strict=True):
            for hypothesis in hypotheses if source.is_empty else ():
                hypothesis.update({key: hypothesis[key][-1:] for key in ("tokens", "positional_scores")})
        return results
