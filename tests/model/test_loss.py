import pytest
import torch
from fairseq.criterions.label_smoothed_cross_entropy import label_smoothed_nll_loss
from support import random_source, small_model
from torch.testing import assert_close

from bartgraphsumm.model.loss import smoothed_cross_entropy
from bartgraphsumm.model.tokens import BOS, EOS, PAD


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
def test_the_sliced_loss_is_fairseqs_and_keeps_no_logits(smoothing):
    torch.manual_seed(0)
    states, weight = (torch.randn(rows, 8, dtype=torch.double, requires_grad=True) for rows in (600, 5000))
    targets = torch.cat([torch.tensor([0, 1023, 1024, 4999]), torch.randint(5000, (596,))])
    kept = []
    with torch.autograd.graph.saved_tensors_hooks(lambda each: kept.append(each.numel()) or each, lambda each: each):
        ours = smoothed_cross_entropy(states, weight, targets, smoothing)
    theirs = label_smoothed_nll_loss((states @ weight.T).log_softmax(-1), targets, smoothing)
    assert_close(ours, theirs)
    assert_close(*(torch.autograd.grad(loss * 3, [states, weight]) for loss, _ in (ours, theirs)))
    assert max(kept) == weight.numel()


def test_a_packed_batch_has_the_loss_and_gradients_of_a_padded_one():
    model, sources = small_model().double(), [random_source(length, seed) for seed, length in enumerate((30, 5))]
    previous = torch.tensor([[EOS, BOS, PAD, PAD], [EOS, BOS, 7, 8]])
    target = torch.tensor([[PAD, EOS, PAD, PAD], [PAD, 7, 8, EOS]])
    rows = []
    model.decoder.layers[0].register_forward_hook(lambda _, inputs, output: rows.append(len(output)))
    packed, _ = model.decoder.loss(previous, target, model.encoder(sources), 0.1)
    padded, _ = label_smoothed_nll_loss(model(sources, previous).log_softmax(-1), target, 0.1, PAD)
    assert rows == [6, 8]
    assert_close(packed, padded)
    assert_close(*(torch.autograd.grad(loss, list(model.parameters())) for loss in (packed, padded)))
