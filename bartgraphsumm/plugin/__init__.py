"""Registers the task, the architectures and the optimizer with fairseq. Nothing else imports fairseq."""

import warnings
from argparse import Namespace

import torch

from bartgraphsumm.plugin import architectures, optimizer, task

__all__ = ["architectures", "optimizer", "task"]

# fairseq stores a model's flags as a Namespace, which is plain data.
torch.serialization.add_safe_globals([Namespace])
# fairseq uses hydra in ways that hydra warns of on every command, and that no user can change.
warnings.filterwarnings("ignore", module=r"hydra\.")
warnings.filterwarnings("ignore", r"(?s).*(hydra\.cc/docs|'pin_memory' argument is set|torch\.cuda\.amp)")
