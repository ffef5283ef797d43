"""A whole training step of base size, with fused AdamW on both sides, against transformers' LED."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from bartgraphsumm.model.tokens import Source
from bartgraphsumm.model.tuning import train_only_biases
from benchmarks.harness import Job, compare, machine, parser, report
from benchmarks.models import base_config, global_mask, led_model, our_model, random_tokens

WINDOW, TARGET_TOKENS = 512, 256


def ours(length: int, device: str, dtype: str, checkpoint: bool = False, bitfit: bool = False) -> Job:
    model, source = our_model(base_config(WINDOW)).to(device), Source(random_tokens(length))
    model.encoder.checkpoint_activations = model.decoder.checkpoint_activations = checkpoint
    if bitfit:
        train_only_biases(model)
    return _job(model, device, dtype, lambda previous: model([source], previous))


def led(length: int, device: str, dtype: str) -> Job:
    model, tokens = led_model(base_config(WINDOW)).to(device), random_tokens(length)
    inputs = {"input_ids": torch.tensor([tokens.ids]).to(device), "global_attention_mask": global_mask(tokens, device)}
    return _job(model, device, dtype, lambda ids: model(**inputs, decoder_input_ids=ids, use_cache=False).logits)


def _job(model: nn.Module, device: str, dtype: str, forward: Callable[[Tensor], Tensor]) -> Job:
    target = torch.tensor([random_tokens(TARGET_TOKENS + 1, seed=1).ids]).to(device)
    optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], 1e-5, fused=True)
    # The warm-up step has no dropout, so that the two losses can be compared.
    model.eval()

    def step() -> float:
        with torch.autocast(torch.device(device).type, torch.bfloat16, enabled=dtype == "bfloat16"):
            loss = cross_entropy(forward(target[:, :-1])[0].float(), target[0, 1:])
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        model.train()
        return loss.item()

    return step


def main() -> None:
    arguments = parser(__doc__, rounds=3)
    arguments.add_argument("--dtype", choices=("float32", "bfloat16"), default="float32")
    arguments.add_argument("--case", choices=("led", "bitfit", "longest"), action="append")
    options = arguments.parse_args()
    place, cases = (options.device, options.dtype), options.case or ("led", "bitfit", "longest")
    print(machine(options.device), options.dtype, sep=", ")
    builders = {"ours": partial(ours, 4096, *place)}
    builders |= {"led": partial(led, 4096, *place)} if "led" in cases else {}
    builders |= {"bitfit": partial(ours, 4096, *place, bitfit=True)} if "bitfit" in cases else {}
    results = compare(builders, options.rounds) if len(builders) > 1 else {}
    for title, first, second in (("4096 tokens, against LED", "ours", "led"), ("BitFit", "bitfit", "ours")):
        if first in results and second in results:
            difference = abs(results[first].output - results[second].output)
            assert difference < (1e-3 if options.dtype == "float32" else 2e-2), difference
            report(title, results[first], results[second], f"losses within {difference:.0e}")
    if "longest" in cases:
        (longest,) = compare({"ours": partial(ours, 16384, *place, checkpoint=True)}, 1).values()
        print(f"16384 tokens with activation checkpointing: {longest.seconds:.1f} s, {longest.megabytes} MB")


if __name__ == "__main__":
    main()
