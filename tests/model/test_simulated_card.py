"""The simulated card notices each fault that the other tests rely on it for."""

import pytest
import torch
from simulated_card import CUDA, CardError
from support import random_source, small_model
from torch.nn import functional

from bartgraphsumm.model.kernels import flash_attention
from bartgraphsumm.model.operations import fused_attention

FAULTS = {
    "on the host": lambda states: states + torch.arange(8),
    "a mask of torch.float32": lambda states: fused_attention(states, states, states, torch.zeros_like(states).float()),
    "cuDNN": lambda states: functional.scaled_dot_product_attention(states, states, states),
    "different types": lambda states: functional.layer_norm(states, [8], torch.ones(8, device=CUDA)),
    "numpy works only": lambda states: states.numpy(),
    "for_cpu works only": lambda states: flash_attention(states, states, states, states),
}


@pytest.mark.parametrize("words", FAULTS)
def test_what_only_a_cpu_takes_is_refused(card, words):
    with card, pytest.raises(CardError, match=words):
        FAULTS[words](torch.ones(1, 1, 8, 8, device=CUDA, dtype=torch.float16))


def test_a_missing_device_in_a_backward_pass_is_refused(card, monkeypatch):
    with card:
        model, ids = small_model().to(CUDA), torch.tensor([[5, 6]], device=CUDA)
        loss, _ = model.decoder.loss(ids, ids, model.encoder([random_source(9, 1)]), 0.1)
        monkeypatch.setattr(torch, "zeros_like", lambda like, dtype: torch.zeros(like.shape, dtype=dtype))
        with pytest.raises(CardError, match="on the host"):
            loss.backward()


@pytest.mark.parametrize(
    "read",
    [int, bool, torch.nonzero, torch.Tensor.cpu, lambda one: one[one > 0], lambda one: one[[0]]],
)
def test_reading_a_value_counts_as_a_wait(card, read):
    with card:
        read(torch.ones(1, device=CUDA) * 2)
    assert card.waits.total() == 1
