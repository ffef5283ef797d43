"""Loading and running a model through transformers, at the commit that our own loader would take.

Offline, transformers does without a file that the cache lacks, and says nothing. So we ask for those files first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from bartgraphsumm.runtime.default_models import PINS
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub import model_file, repository_of, revision_of, weight_files
from bartgraphsumm.runtime.memory import is_out_of_memory

VOCABULARY_FILES = (
    "tokenizer.json",
    "vocab.json",
    "vocab.txt",
    "spiece.model",
    "spm.model",
    "tokenizer.model",
    "sentencepiece.bpe.model",
)
_IN_USE = RLock()


def load_config(model: str) -> Any:
    return _from_pretrained("AutoConfig", model)


def load_tokenizer(model: str, **options: Any) -> Any:
    model_file(model, "tokenizer_config.json")
    model_file(model, *VOCABULARY_FILES)
    return _from_pretrained("AutoTokenizer", model, **options)


def load_model(auto_class: str, model: str, **options: Any) -> Any:
    """A model's network, through a class of transformers' such as `AutoModelForCausalLM`."""
    weight_files(model)
    return _from_pretrained(auto_class, model, **options)


def _from_pretrained(auto_class: str, model: str, **options: Any) -> Any:
    """Load a part of a model at its commit, without running any code of the model's own."""
    if model_file(model, "config.json") is None:
        raise InputError(f"{model} holds no model: there is no config.json")
    commit = revision_of(model)
    source = repository_of(model).name if commit else str(Path(model).expanduser())
    with loading(model):
        import transformers

        # A default model's files are all known, so the hub is not asked for others at each start.
        return getattr(transformers, auto_class).from_pretrained(
            source, revision=commit, local_files_only=model in PINS, trust_remote_code=False, **options
        )


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Use transformers to load a model, and turn any failure but a lack of memory into one line."""
    with using_transformers():
        try:
            yield
        except Exception as error:  # A broken download or file surfaces as almost any exception.
            if is_out_of_memory(error):
                raise
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise InputError(f"{name} could not be loaded: {reason}") from None


@contextmanager
def using_transformers() -> Iterator[None]:
    """Use transformers in one thread at a time, and without its reports on unused weights and settings.

    It draws from torch's shared random numbers, and a call changes its tokenizer's settings.
    """
    with _IN_USE:
        from transformers import logging as logs

        verbosity = logs.get_verbosity()
        logs.set_verbosity_error()
        logs.disable_progress_bar()
        try:
            yield
        finally:
            logs.set_verbosity(verbosity)
