"""Whole training steps with fused AdamW on both sides: against transformers' LED, and LoRA against PEFT."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.model.tuning import Tuning, narrow_frozen, tune
from benchmarks.harness import Job, Result, Row, compare, machine, parser
from benchmarks.models import base_config, global_mask, led_model, our_model, random_tokens, save_random_model

WINDOW, LONG_SOURCE, LONG_TARGET = 512, 4096, 256
LORA, LORA_SOURCE, LORA_TARGET = Tuning(lora_rank=8), 700, 250
CASES = ("led", "bitfit", "lora", "longest")
# From the decoder's input and the target, each [1, length], to the mean loss.
Loss = Callable[[Tensor, Tensor], Tensor]


def ours(length: int, device: str, dtype: str, checkpoint: bool = False, bitfit: bool = False) -> Job:
    model = our_model(base_config(WINDOW)).to(device)
    model.encoder.checkpoint_activations = model.decoder.checkpoint_activations = checkpoint
    tune(model, Tuning(bitfit=bitfit))
    return _job(model, device, dtype, LONG_TARGET, partial(_our_loss, model, Source(random_tokens(length))))


def led(length: int, device: str, dtype: str) -> Job:
    model, tokens = led_model(base_config(WINDOW)).to(device), random_tokens(length)
    inputs = {"input_ids": torch.tensor([tokens.ids]).to(device), "global_attention_mask": global_mask(tokens, device)}
    return _job(model, device, dtype, LONG_TARGET, partial(_their_loss, model, inputs))


def our_lora(name: str, device: str, dtype: str, frozen_dtype: str) -> Job:
    loaded = load_pretrained(name)
    # As in bart-large-cnn's own config.
    model = Bart.from_weights(replace(loaded.config, attention_dropout=0.0), loaded.weights, name)
    tune(model, LORA)
    narrow_frozen(model, frozen_dtype)
    # Nothing may keep the model's file mapped.
    for parameter in model.parameters():
        parameter.data = parameter.data.to(device, copy=True)
    return _job(model, device, dtype, LORA_TARGET, partial(_our_loss, model, Source(random_tokens(LORA_SOURCE))))


def peft_lora(name: str, device: str, dtype: str) -> Job:
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForSeq2SeqLM

    settings = LoraConfig(r=LORA.lora_rank, lora_alpha=LORA.lora_rank, target_modules=LORA.lora_targets)
    model = get_peft_model(AutoModelForSeq2SeqLM.from_pretrained(name, dtype=getattr(torch, dtype)), settings)
    inputs = {"input_ids": torch.tensor([random_tokens(LORA_SOURCE).ids]).to(device)}
    return _job(model.to(device), device, dtype, LORA_TARGET, partial(_their_loss, model, inputs))


def _our_loss(model: Bart, source: Source, previous: Tensor, target: Tensor) -> Tensor:
    return model.decoder.loss(previous, target, model.encoder([source]), smoothing=0.0)[0] / target.numel()


def _their_loss(model: nn.Module, inputs: dict[str, Tensor], previous: Tensor, target: Tensor) -> Tensor:
    return cross_entropy(model(**inputs, decoder_input_ids=previous, use_cache=False).logits[0].float(), target[0])


def _job(model: nn.Module, device: str, dtype: str, target_tokens: int, loss_of: Loss) -> Job:
    ids = torch.tensor([random_tokens(target_tokens + 1, seed=1).ids]).to(device)
    optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], 1e-5, fused=True)
    # The warm-up step has no dropout, so that the two losses can be compared.
    model.eval()

    def step() -> float:
        with torch.autocast(torch.device(device).type, torch.bfloat16, enabled=dtype == "bfloat16"):
            loss = loss_of(ids[:, :-1], ids[:, 1:])
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        model.train()
        return loss.item()

    return step


def _row(title: str, mine: Result, peer: Result, dtype: str) -> Row:
    difference = abs(mine.output - peer.output)
    assert difference < (1e-3 if dtype == "float32" else 1e-2) * peer.output, (mine.output, peer.output)
    return Row(f"{title}, {dtype}", mine, peer, f"losses within {difference:.0e}")


def long_rows(device: str, dtype: str, rounds: int, with_bitfit: bool = False) -> Iterator[Row]:
    case = LONG_SOURCE, device, dtype
    builders = {"ours": partial(ours, *case), "led": partial(led, *case)}
    if with_bitfit:
        builders["bitfit"] = partial(ours, *case, bitfit=True)
    results = compare(builders, rounds)
    yield _row(f"A step on {LONG_SOURCE} tokens, against LED", results["ours"], results["led"], dtype)
    if with_bitfit:
        yield _row("BitFit, against that step", results["bitfit"], results["ours"], dtype)


def lora_rows(name: str, device: str, dtype: str, rounds: int) -> Iterator[Row]:
    if not find_spec("peft"):
        print("LoRA is left out, since PEFT is not installed")
        return
    frozen_dtypes = ("float32", "float16") if dtype == "float32" else (dtype,)
    builders = {frozen: partial(our_lora, name, device, dtype, frozen) for frozen in frozen_dtypes}
    results = compare(builders | {"peft": partial(peft_lora, name, device, dtype)}, rounds)
    for frozen in frozen_dtypes:
        yield _row(f"A LoRA step with frozen {frozen}, against PEFT", results[frozen], results["peft"], dtype)


def main() -> None:
    arguments = parser(__doc__, rounds=3)
    arguments.add_argument("--dtype", choices=("float32", "bfloat16"), default="float32")
    arguments.add_argument("--case", choices=CASES, action="append")
    arguments.add_argument("--random", action="store_true", help="random weights in place of bart-large-cnn's")
    options = arguments.parse_args()
    place, cases = (options.device, options.dtype), options.case or CASES
    print(machine(options.device))
    if "led" in cases or "bitfit" in cases:
        print(*long_rows(*place, options.rounds, "bitfit" in cases), sep="\n", flush=True)
    if "lora" in cases:
        with tempfile.TemporaryDirectory() as folder:
            name = save_random_model(folder) if options.random else "facebook/bart-large-cnn"
            print(*lora_rows(name, *place, options.rounds), sep="\n", flush=True)
    if "longest" in cases:
        (longest,) = compare({"ours": partial(ours, 16384, *place, checkpoint=True)}, 1, warm_up=False).values()
        print(f"16384 tokens with activation checkpointing: {longest.seconds:.1f} s, {longest.megabytes} MB")


if __name__ == "__main__":
    main()
