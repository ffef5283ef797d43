"""One attention layer of base size, forward and backward, against transformers' LED layer."""

from collections.abc import Callable, Iterator
from functools import partial

import torch
from torch import Tensor, nn

from bartgraphsumm.checkpoints.led import to_led
from bartgraphsumm.model.attention import FullAttention, WindowAttention
from bartgraphsumm.model.windows import WindowPlan
from benchmarks.harness import Job, Row, compare, machine, parser
from benchmarks.models import base_config, global_mask, led_config, random_tokens

CASES = ((4096, 128, 32), (4096, 512, 32), (8192, 1024, None))


def ours(length: int, window: int, global_every: int | None, device: str) -> Job:
    layer, tokens = _seeded_layer(window).to(device), random_tokens(length, global_every)
    # A model builds the plan once for all its layers; here one layer pays for it.
    return _job(layer, length, device, lambda states: layer(states, WindowPlan([tokens], window, 1, states.device)))


def full(length: int, device: str) -> Job:
    layer = FullAttention(base_config(2)).to(device)
    return _job(layer, length, device, lambda states: layer(states, [length]))


def led(length: int, window: int, global_every: int | None, device: str) -> Job:
    from transformers.models.led.modeling_led import LEDEncoderAttention

    prefix = "encoder.layers.0.self_attn."
    weights = to_led(_seeded_layer(window).state_dict(prefix=prefix))
    layer = LEDEncoderAttention(led_config(base_config(window)), 0).to(device)
    layer.load_state_dict({name.removeprefix(prefix): tensor for name, tensor in weights.items()})
    marks = global_mask(random_tokens(length, global_every), device)
    masks = {"attention_mask": marks, "is_index_masked": marks < 0, "is_index_global_attn": marks > 0}
    return _job(layer, length, device, lambda states: layer(states[None], **masks, is_global_attn=True)[0][0])


def _seeded_layer(window: int) -> WindowAttention:
    torch.manual_seed(0)
    return WindowAttention(base_config(window))


def _job(layer: nn.Module, length: int, device: str, forward: Callable[[Tensor], Tensor]) -> Job:
    torch.manual_seed(1)
    states, gradient = torch.randn(2, length, base_config(2).dim).to(device)

    def step() -> list[list[float]]:
        layer.zero_grad()
        inputs = states.detach().requires_grad_()
        output = forward(inputs)
        output.backward(gradient)
        return [tensor[::16, 0].tolist() for tensor in (output, inputs.grad) if tensor is not None]

    return step


def rows(device: str, rounds: int) -> Iterator[Row]:
    for length, window, global_every in CASES:
        builders = {build.__name__: partial(build, length, window, global_every, device) for build in (ours, led)}
        mine, peer = compare(builders, rounds).values()
        difference = (torch.tensor(mine.output) - torch.tensor(peer.output)).abs().max().item()
        assert difference < 1e-4, difference
        marks = f"a global token every {global_every}" if global_every else "one global token"
        yield Row(f"Attention on {length} tokens, window {window}, {marks}", mine, peer, f"within {difference:.0e}")


def main() -> None:
    options = parser(__doc__, rounds=5).parse_args()
    print(machine(options.device))
    for row in rows(options.device, options.rounds):
        print(row, flush=True)


if __name__ == "__main__":
    main()
