"""Checkpoints that a kill or a full disk cannot cut short.

fairseq copies one checkpoint over the others in place, and moves a failed write over the last good file.
"""

import os
import shutil
from pathlib import Path
from typing import Any

import torch
from fairseq import checkpoint_utils

from bartgraphsumm.checkpoints.stored import OTHER_MODEL_KEY, Checkpoint, is_own_task_state, read_torch_file
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import replacing

_fairseq_load = checkpoint_utils.load_checkpoint_to_cpu


def protect_checkpoints() -> None:
    checkpoint_utils.torch_persistent_save = _save
    checkpoint_utils.PathManager = _LinkingPathManager
    checkpoint_utils.load_checkpoint_to_cpu = _load


def _load(path: str, *arguments: Any, **options: Any) -> Any:
    """Load as fairseq does, but refuse a damaged or foreign file with one line, not a traceback."""
    with one_line_errors():
        state = read_torch_file(Path(path))
        if not is_own_task_state(state.get("task_state"), OTHER_MODEL_KEY):
            Checkpoint.from_state(state, path)
    return _fairseq_load(path, *arguments, **options)


def _save(state: Any, filename: str, async_write: bool = False) -> None:
    try:
        with replacing(Path(filename)) as scratch, scratch.open("wb") as file:
            torch.save(state, file)
    except (OSError, RuntimeError, InputError) as error:
        cause = error.__context__ or error
        raise SystemExit(f"error: {filename} could not be written ({cause}); earlier checkpoints are intact") from None


class _LinkingPathManager(checkpoint_utils.PathManager):
    @staticmethod
    def copy(source: str, target: str, overwrite: bool = False) -> bool:
        with one_line_errors(), replacing(Path(target)) as scratch:
            scratch.unlink()
            try:
                os.link(source, scratch)
            except OSError:
                shutil.copyfile(source, scratch)
        return True
