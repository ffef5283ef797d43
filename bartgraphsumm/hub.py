"""Files of a model that is a local folder or a name on the Hugging Face hub."""

import re
from pathlib import Path

from bartgraphsumm.errors import InputError

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def model_file(model: str, *names: str) -> Path | None:
    """The first of `names` that the model has. The hub is asked only when none of them is cached."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        return next((folder / name for name in names if (folder / name).is_file()), None)
    if not _HUB_NAME.fullmatch(model) or folder.suffix in (".pt", ".pth", ".bin", ".safetensors", ".ckpt"):
        raise InputError(f"{model}: no such checkpoint or model folder")

    from huggingface_hub import try_to_load_from_cache

    for name in names:
        if isinstance(cached := try_to_load_from_cache(model, name), str):
            return Path(cached)
    return next(filter(None, (_download(model, name) for name in names)), None)


def _download(model: str, name: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(model, name))
    except (errors.LocalEntryNotFoundError, errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise _unavailable(model, error) from None
    except errors.EntryNotFoundError:
        return None
    except OSError as error:
        raise _unavailable(model, error) from None


def _unavailable(model: str, error: Exception) -> InputError:
    return InputError(
        f"{model} is not a local path, and could not be fetched from the Hugging Face hub "
        f"({type(error).__name__}); check the name and the connection"
    )
