"""Registers the task, the architectures and the optimizer with fairseq. Nothing else imports fairseq."""

from argparse import Namespace

import torch

from bartgraphsumm.plugin import architectures, optimizer, task

__all__ = ["architectures", "optimizer", "task"]

# fairseq stores a model's flags as a Namespace, which is plain data.
torch.serialization.add_safe_globals([Namespace])
