"""How near the encoder comes to the processor's matrix throughput, and a decoding step to its memory bandwidth."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import torch

from bartgraphsumm.decoding.precision import has_fast_bfloat16, place
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.model.linear import Linear
from bartgraphsumm.model.tokens import EOS, Source
from benchmarks.harness import machine
from benchmarks.models import random_tokens

CONFIG, LENGTH, BEAM = ARCHITECTURES["bart_large_baseline"], 1024, 4


def seconds(job: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds + 1):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return median(times[1:])


@torch.inference_mode()
def main() -> None:
    print(machine())
    cpu, dim, large = torch.device("cpu"), CONFIG.dim, torch.ones(2**28)
    bandwidth = large.nbytes / seconds(large.sum, 5)
    encoder_work = 2 * LENGTH * CONFIG.encoder_layers * dim * (4 * dim + 2 * CONFIG.ffn_dim + 2 * LENGTH)
    step_values = dim * (CONFIG.decoder_layers * (6 * dim + 2 * CONFIG.ffn_dim + 2 * LENGTH) + CONFIG.vocabulary_size)
    for name in ("float32", *["bfloat16"] * has_fast_bfloat16(cpu)):
        dtype, model = getattr(torch, name), place(Bart(CONFIG).eval(), cpu, name)
        product = partial(Linear(2048, 2048, dtype=dtype), torch.randn(2048, 2048, dtype=dtype))
        peak = 2 * 2048**3 / seconds(product, 9)
        encode = partial(model.encoder, [Source(random_tokens(LENGTH))])
        step = partial(model.decoder.step, torch.full((1, BEAM), EOS), model.decoder.start(encode(), BEAM))
        encoder_share = encoder_work / seconds(encode, 3) / peak
        step_share = step_values * dtype.itemsize / seconds(step, 30) / bandwidth
        print(f"{name}: the encoder reaches {encoder_share:.0%} of {peak / 1e9:.0f} GFLOP/s")
        print(f"{name}: a decoding step reaches {step_share:.0%} of {bandwidth / 1e9:.0f} GB/s")


if __name__ == "__main__":
    main()
