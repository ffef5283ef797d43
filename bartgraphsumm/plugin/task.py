"""`--task long_summarization`."""

from argparse import Namespace
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fairseq.data import Dictionary
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task

from bartgraphsumm.corpus.prepared import Prepared
from bartgraphsumm.corpus.recipe import Recipe
from bartgraphsumm.corpus.splits import SPLIT_NAMES
from bartgraphsumm.corpus.vocabulary import Vocabulary
from bartgraphsumm.errors import InputError
from bartgraphsumm.fitting import require_fit
from bartgraphsumm.model.bart import Bart, check_weights
from bartgraphsumm.model.checkpoints import TASK_NAME, Checkpoint, Description
from bartgraphsumm.model.config import ARCHITECTURES, ModelConfig
from bartgraphsumm.plugin.architectures import requested_config, starting_checkpoint
from bartgraphsumm.plugin.dataset import ClusterDataset
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.plugin.generation import Constraints, Detokenizer, dictionary_of
from bartgraphsumm.plugin.model import LongBart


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
            self._require_same_input(self._description, "the checkpoint", same_recipe=True)
            require_fit(self._prepared.recipe, self._description.config)
            return LongBart(self._description.config)
        self._is_training = True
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
            self._require_same_input(start.description, str(path), same_recipe=resumes)
        require_fit(self._prepared.recipe, config)
        return Description(args.arch, config, vocabulary.to_json(), self._recipe_for(config).to_json())

    def _recipe_for(self, config: ModelConfig) -> Recipe:
        """A model with no graph encoder passes over the data's graphs, so one preparation serves all three."""
        recipe = self._prepared.recipe
        if recipe.graph_input == "separate" and not config.graph_layers:
            return replace(recipe, graph_input="none", target_graph_share=0.0)
        return recipe

    def _require_same_input(self, stored: Description, name: str, same_recipe: bool) -> None:
        if Vocabulary.from_json(stored.tokenizer).symbols() != self._dictionary.symbols:
            raise InputError(f"{self.cfg.data} was prepared with another tokenizer than that of {name}")
        if same_recipe and stored.recipe:
            recipe = Recipe.from_json(stored.recipe, f"{name}: the recipe")
            self._recipe_for(stored.config).require_same_input(recipe, self.cfg.data, name)

    @one_line_errors()
    def load_dataset(self, split: str, **_: Any) -> None:
        name = next((name for name, spellings in SPLIT_NAMES.items() if split in spellings), split)
        if name not in self._prepared.counts:
            raise InputError(f"{self.cfg.data} has no {split} split, only {', '.join(self._prepared.counts)}")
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
