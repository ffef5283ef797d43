"""A frozen encoder's output for each example, kept on disk for the later epochs and for the other processes."""

import atexit
import hashlib
import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from bartgraphsumm.checkpoints.bases import fingerprint_of
from bartgraphsumm.model.encoder import Encoder, Memory
from bartgraphsumm.model.tokens import Source

logger = logging.getLogger(__name__)

FOLDER = "encoder-states"
_SUFFIX = ".states"


class KeptStates:
    """The files go when the process ends. Those that a killed one left serve the run when it resumes.

    `reserve` is the bytes that must stay free for checkpoints. Past that, the encoder runs again.
    """

    def __init__(self, encoder: Encoder, folder: Path, reserve: int) -> None:
        self._encoder, self._folder, self._reserve = encoder, folder, reserve
        self._has_room = True
        atexit.register(self._clear)

    def memory_of(self, sources: Sequence[Source]) -> Memory:
        paths = [self._path_of(source) for source in sources]
        found = {path: states for path in paths if (states := _read(path)) is not None}
        missing = {path: source for path, source in zip(paths, sources, strict=True) if path not in found}
        if missing:
            memory = self._encoder(list(missing.values()))
            for path, states in zip(missing, _as_read(memory.states).split(memory.lengths), strict=True):
                found[path] = states
                self._write(path, states)
        return Memory.of([found[path].to(self._encoder.device) for path in paths])

    @cached_property
    def _identity(self) -> str:
        """It waits for the first batch, by when fairseq has loaded the weights."""
        encoder = self._encoder
        autocasts = torch.is_autocast_enabled(encoder.device.type)
        dtype = encoder.layernorm_embedding.weight.dtype
        return repr((fingerprint_of(encoder.state_dict()), encoder.config, dtype, autocasts))

    def _path_of(self, source: Source) -> Path:
        return self._folder / (hashlib.sha256(f"{self._identity}{source}".encode()).hexdigest()[:32] + _SUFFIX)

    def _write(self, path: Path, states: Tensor) -> None:
        if not self._has_room:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._has_room = shutil.disk_usage(self._folder).free > self._reserve + states.nbytes
            if self._has_room:
                scratch = path.with_stem(f"{path.stem}-{os.getpid()}")
                scratch.write_bytes(save({"states": states.cpu()}))
                scratch.replace(path)
        except OSError:
            self._has_room = False
        if not self._has_room:
            logger.warning("%s has no room for more, so the encoder runs again on the other examples", self._folder)

    def _clear(self) -> None:
        for path in self._folder.glob(f"*{_SUFFIX}"):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self._folder.rmdir()


def _read(path: Path) -> Tensor | None:
    try:
        return load(path.read_bytes())["states"]
    except (OSError, SafetensorError):
        return None


def _as_read(states: Tensor) -> Tensor:
    """Under autocast the decoder rounds the states before it reads them, so they can be kept rounded."""
    device = states.device.type
    return states.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else states
