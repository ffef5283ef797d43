from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close
from torch.utils._python_dispatch import TorchDispatchMode

from bartgraphsumm.model.attention import FullAttention, WindowAttention
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.model.tokens import Tokens
from bartgraphsumm.model.windows import WindowPlan

CONFIG = replace(ARCHITECTURES["bart_tiny_long"], dim=16, heads=2, attention_dropout=0.0)
CPU = torch.device("cpu")


def may_attend(query, key, window, dilation, marks):
    return (abs(query - key) <= window // 2 * dilation and (query - key) % dilation == 0) or key in marks


def dense(layer, states, window, dilation, marks):
    def mix(names, mask):
        q, k, v = (getattr(layer, name)(states).unflatten(1, (layer.heads, -1)).transpose(0, 1) for name in names)
        scores = (q @ k.mT / q.shape[-1] ** 0.5).masked_fill(~mask, -torch.inf)
        return (scores.softmax(-1) @ v).transpose(0, 1).flatten(1)

    places = range(len(states))
    mask = torch.tensor([[may_attend(query, key, window, dilation, marks) for key in places] for query in places])
    local = mix(("q_proj", "k_proj", "v_proj"), mask)
    everywhere = mix(("q_proj_global", "k_proj_global", "v_proj_global"), torch.ones_like(mask))
    return layer.out_proj(everywhere.where(torch.tensor([at in marks for at in places])[:, None], local))


@st.composite
def examples(draw):
    length = draw(st.integers(1, 110))
    return Tokens([4] * length, sorted(draw(st.sets(st.integers(0, length - 1), max_size=7))))


@pytest.fixture(scope="class", params=[True, False], ids=["blockwise", "all blocks at once"])
def each_route(request):
    """A GPU, half precision and attention dropout take the second."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bartgraphsumm.model.attention.has_flash_attention", lambda: request.param)
        yield


@pytest.mark.usefixtures("each_route")
@given(st.lists(examples(), min_size=1, max_size=3), st.sampled_from([2, 4, 10, 64, 256]), st.integers(1, 3))
def test_values_and_gradients_equal_a_dense_mask(batch, window, dilation):
    torch.manual_seed(0)
    layer = WindowAttention(CONFIG).double()
    states = torch.randn(sum(map(len, batch)), CONFIG.dim, dtype=torch.double, requires_grad=True)
    fast = layer(states, WindowPlan(batch, window, dilation, CPU))
    parts = zip(states.split(list(map(len, batch))), batch, strict=True)
    plain = torch.cat([dense(layer, part, window, dilation, tokens.global_positions) for part, tokens in parts])
    assert_close(fast, plain)
    inputs, upstream = [states, *layer.parameters()], torch.randn_like(fast)
    assert_close(*(torch.autograd.grad(each, inputs, upstream, materialize_grads=True) for each in (fast, plain)))


@pytest.mark.parametrize("marks", [[], [0], list(range(3, 64, 5))])
def test_equals_the_led_layer(marks):
    from transformers import LEDConfig
    from transformers.models.led.modeling_led import LEDEncoderAttention

    from bartgraphsumm.checkpoints.led import to_led

    layer, prefix = WindowAttention(CONFIG), "encoder.layers.0.self_attn."
    led = LEDEncoderAttention(LEDConfig(d_model=16, encoder_attention_heads=2, attention_window=[16]), 0).eval()
    led.load_state_dict({k.removeprefix(prefix): v for k, v in to_led(layer.state_dict(prefix=prefix)).items()})
    states, mask = torch.randn(64, 16), torch.tensor([[float(at in marks) for at in range(64)]])
    theirs = led(
        states[None], mask, is_index_masked=mask < 0, is_index_global_attn=mask > 0, is_global_attn=bool(marks)
    )
    assert_close(layer(states, WindowPlan([Tokens([4] * 64, marks)], 16, 1, CPU)), theirs[0][0])


def test_no_tensor_grows_with_the_square_of_the_length():
    sizes = []

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, operation, types, arguments=(), options=None):
            result = operation(*arguments, **options or {})
            sizes.append(result.numel() if isinstance(result, torch.Tensor) else 0)
            return result

    layer = WindowAttention(replace(CONFIG, attention_dropout=0.1))
    with Watch():
        layer(torch.randn(4096, 16), WindowPlan([Tokens([4] * 4096, [0, 9])], 32, 1, CPU)).sum().backward()
    assert max(sizes) < 4096 * 200


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_stays_close_with_ragged_global_tokens(dtype):
    layer, states = WindowAttention(CONFIG), torch.randn(90, 16)
    plan = WindowPlan([Tokens([4] * 50, [1, 2, 3, 4, 40]), Tokens([4] * 40)], 8, 1, CPU)
    exact = layer(states, plan)
    assert_close(layer.to(dtype)(states.to(dtype), plan).float(), exact, atol=0.03, rtol=0)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 9)), min_size=1, max_size=5), st.booleans())
def test_runs_side_by_side_attend_as_they_do_one_by_one(runs, causal):
    query_counts, key_counts = zip(*[(3, 4), *runs], strict=True)
    if causal:
        query_counts = key_counts
    torch.manual_seed(0)
    layer = FullAttention(CONFIG)
    inputs = [torch.randn(sum(each), CONFIG.dim, requires_grad=True) for each in (query_counts, key_counts, key_counts)]

    def result_and_gradients(attend):
        result = attend(*inputs, query_counts, key_counts, causal)
        return result, torch.autograd.grad(result.square().sum(), inputs)

    assert_close(result_and_gradients(layer.attend_side_by_side), result_and_gradients(layer.attend_within))
