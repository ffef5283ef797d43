"""Models are downloaded before the jobs are submitted, since a cluster's nodes often cannot reach the hub."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.runtime.default_models import PINS
from bartgraphsumm.runtime.hub import model_file, weight_files
from bartgraphsumm.runtime.hub_models import VOCABULARY_FILES

# What our loader or transformers' may ask for beside the weights. The cache also remembers those that a model lacks.
_SMALL_FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "merges.txt",
    "chat_template.jinja",
    *VOCABULARY_FILES,
)


def fetch_for_nodes(models: Iterable[str], plans: Sequence[Plan]) -> None:
    for model in models:
        if Path(model).expanduser().exists():
            continue
        for name in PINS[model].files if model in PINS else _SMALL_FILES:
            model_file(model, name)
        weight_files(model)
    # A model from random weights, or from a checkpoint without a tokenizer, takes BART's.
    if any(plan.waiting("prepare") for plan in plans):
        Vocabulary.load()
