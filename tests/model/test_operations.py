import os

import pytest
import torch
from support import program
from torch.nn import functional
from torch.testing import assert_close

from bartgraphsumm.model.cache import LayerCache
from bartgraphsumm.model.kernels import has_onednn
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.lookups import attention_by_lookups
from bartgraphsumm.model.operations import attention, dropout

NEEDS_ONEDNN = pytest.mark.skipif(not has_onednn(), reason="this torch has no oneDNN for this processor")


@pytest.mark.parametrize("sizes", [(128, 384), (384, 128)])
@pytest.mark.parametrize("has_gelu", [False, True])
@pytest.mark.parametrize("uses_onednn", [False, pytest.param(True, marks=NEEDS_ONEDNN)])
def test_linear_equals_pytorchs_in_values_and_gradients(sizes, has_gelu, uses_onednn, monkeypatch):
    monkeypatch.setattr("bartgraphsumm.model.linear.has_slow_mkl", lambda: uses_onednn)
    layer, states = Linear(*sizes), torch.randn(2, 70, sizes[0], requires_grad=True)
    ours = layer.of_gelu(states) if has_gelu else layer(states)
    outputs = ours, functional.linear(functional.gelu(states) if has_gelu else states, layer.weight, layer.bias)
    upstream = torch.randn_like(outputs[0])
    assert_close(*outputs)
    gradients = (torch.autograd.grad(each, [states, *layer.parameters()], upstream) for each in outputs)
    assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(333, 1001), 0.1)
    for lane in range(4):
        assert (dropped.flatten()[lane::4] == 0).float().mean() == pytest.approx(0.1, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize(("batch", "causal"), [(1, True), (1, False), (3, False)])
def test_attention_by_products_equals_the_fused_kernel(batch, causal):
    queries, keys, values = torch.randn(3, batch, 4, 800, 8)
    mask = None if causal else (torch.rand(batch, 1, 1, 800) > 0.3).float().log()
    fused = functional.scaled_dot_product_attention(queries, keys, values, mask, is_causal=causal)
    assert_close(attention(queries, keys, values, mask, 1e-9, causal), fused)


def test_attention_by_lookups_equals_the_fused_kernel_also_once_an_input_has_left():
    torch.manual_seed(0)
    queries, values = torch.randn(3, 4, 5, 16), torch.randn(3, 4, 70, 16).half()
    cache = LayerCache(torch.randn(3, 4, 16, 70).half().mT, values, torch.float32)
    cache.keep(torch.tensor([0, 2]))
    (keys, values), mask = cache.source, (torch.rand(2, 1, 1, 70) > 0.3).half().log()
    assert keys.mT.is_contiguous()
    fused = functional.scaled_dot_product_attention(queries[:2], keys.float(), values.float(), mask.float())
    assert_close(attention_by_lookups(queries[:2], keys, values, mask).float(), fused, atol=3e-3, rtol=0)


# If nothing sets MKL up first, about one fork in thirty differs.
FIRST_CALLS = """
import os, torch
import bartgraphsumm.model.bart

differing = 0
for _ in range(150):
    if (child := os.fork()) == 0:
        logits = torch.randn(200, 64) @ torch.randn(64, 1000) / 8
        os._exit(not torch.equal(logits.exp(), logits.exp()))
    differing += os.waitpid(child, 0)[1] != 0
print(differing)
"""


@pytest.mark.slow
def test_the_first_exponential_on_two_threads_equals_later_ones():
    assert program("python", "-c", FIRST_CALLS, env=os.environ | {"OMP_NUM_THREADS": "2"}).stdout == "0\n"
