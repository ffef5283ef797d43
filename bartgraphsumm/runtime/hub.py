"""Files of a model that is a local folder or a name on the Hugging Face hub, as NAME or NAME@REVISION."""

import json
import logging
import re
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import as_input

logger = logging.getLogger(__name__)

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?(@\w[\w.-]*)?")
_FILE_SUFFIXES = (".pt", ".pth", ".bin", ".safetensors", ".ckpt", ".gz")


class HubError(InputError):
    """The hub gave no file. `is_answer` says that it refused, as opposed to being out of reach."""

    def __init__(self, message: str, is_answer: bool = False) -> None:
        super().__init__(message)
        self.is_answer = is_answer


def model_file(model: str, *names: str) -> Path | None:
    """The first of `names` that the model has. The hub is asked only when none of them is cached."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        path = next((folder / name for name in names if (folder / name).is_file()), None)
    elif _HUB_NAME.fullmatch(model) and folder.suffix not in _FILE_SUFFIXES:
        path = _hub_file(model, names)
    else:
        raise InputError(f"{model}: no such checkpoint or model folder")
    if path:
        as_input(path)
    return path


def revision_of(model: str) -> str | None:
    """The commit that a hub name stands for here. The cache has a folder for each."""
    config = model_file(model, "config.json")
    return config.parent.name if config else None


def model_json(model: str, name: str) -> dict[str, Any] | None:
    if (path := model_file(model, name)) is None:
        return None
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise InputError(f"{path} is not a JSON object") from None


def optional_json(model: str, name: str) -> dict[str, Any] | None:
    """A file that many models lack, so a cached model still loads where the hub is out of reach."""
    try:
        return model_json(model, name)
    except HubError:
        logger.warning("The hub is out of reach, so %s is used without any %s that it has there", model, name)
        return None


def _hub_file(model: str, names: tuple[str, ...]) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    # For each name, a path, None if it was never asked for, or a mark that the model has no such file.
    repository, _, revision = model.partition("@")
    cached = {name: try_to_load_from_cache(repository, name, revision=revision or None) for name in names}
    for found in cached.values():
        if isinstance(found, str):
            return Path(found)
    return next(filter(None, (_download(model, name) for name in names if cached[name] is None)), None)


def _download(model: str, name: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    repository, _, revision = model.partition("@")
    try:
        return Path(hf_hub_download(repository, name, revision=revision or None))
    except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError, errors.HFValidationError) as error:
        raise _unavailable(model, error, is_answer=True) from None
    except errors.LocalEntryNotFoundError as error:
        status = getattr(getattr(error.__cause__, "response", None), "status_code", None)
        # A mirror says that a file is missing without the hub's own header.
        if status == 404:
            return None
        raise _unavailable(model, error, is_answer=status in (401, 403)) from None
    except errors.EntryNotFoundError:
        return None
    except Exception as error:  # Each of the hub's HTTP clients has errors of its own.
        reason = " ".join(str(error).split())[:200]
        raise HubError(
            f"The download of {model}'s {name} broke off ({type(error).__name__}: {reason}); run the command again"
        ) from None


def _unavailable(model: str, error: Exception, is_answer: bool) -> HubError:
    return HubError(
        f"{model} is not a local path, and could not be fetched from the Hugging Face hub "
        f"({type(error).__name__}); check the name and the connection",
        is_answer,
    )
