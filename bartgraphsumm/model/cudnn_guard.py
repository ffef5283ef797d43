"""Keeps attention away from cuDNN. `export` copies this file beside the weights, so it imports only torch.

torch prefers cuDNN on an H100, but cuDNN builds a plan for each new shape, and here nearly every call has one.
"""

from contextlib import ContextDecorator
from threading import Lock

import torch


class _Guard(ContextDecorator):
    """The setting is the whole process's, so the first thread to enter changes it, and the last to leave puts it back.

    torch's `sdpa_kernel` would put it back under another thread's feet.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._entered = 0
        self._was_allowed = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._entered:
                self._was_allowed = torch.backends.cuda.cudnn_sdp_enabled()
                torch.backends.cuda.enable_cudnn_sdp(False)
            self._entered += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._entered -= 1
            if not self._entered:
                torch.backends.cuda.enable_cudnn_sdp(self._was_allowed)


without_cudnn_attention = _Guard()
