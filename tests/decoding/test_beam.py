import itertools

import pytest
import torch
from support import random_source, small_model
from torch.testing import assert_close

from bartgraphsumm.decoding.batching import in_batches
from bartgraphsumm.decoding.beam import beam_search
from bartgraphsumm.decoding.packing import RowwiseInt8Linear
from bartgraphsumm.decoding.precision import place
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.model.tokens import BOS, EOS

SOURCES = [random_source(length, seed) for seed, length in enumerate((5, 60, 33, 12))]
CPU = torch.device("cpu")


@torch.no_grad()
def test_cached_steps_equal_a_full_pass_however_the_beams_branch():
    model, beam = small_model().double(), 3
    cache = model.decoder.start(model.encoder(SOURCES[:2]), beam)
    tokens = torch.full((2, beam, 1), EOS)
    for _ in range(100):
        logits, written = model.decoder.step(tokens[..., -1], cache), tokens
        parents = torch.randint(beam, (2, beam))
        cache.follow(parents)
        tokens = torch.cat([tokens.take_along_dim(parents[..., None], 1), torch.randint(4, 60, (2, beam, 1))], -1)
    for index in range(2):
        assert_close(logits[index], model([SOURCES[index]] * beam, written[index])[:, -1])
    assert cache.past.shape[-1] < 100 * beam / 1.5


@pytest.mark.parametrize("beam", [1, 8])
def test_the_sources_keys_are_kept_once_whatever_the_beam(beam):
    model = small_model()
    keys, values = model.decoder.start(model.encoder(SOURCES[1:2]), beam).layers[0].source
    assert keys.numel() == values.numel() == len(SOURCES[1]) * model.config.dim


def test_a_summary_is_the_same_in_any_batch_and_obeys_its_limits():
    model, search = place(small_model(), CPU, "float32"), Search(4, 6, 45, 1.0, 2)
    together = beam_search(model, SOURCES, search)
    assert together == [beam_search(model, [source], search)[0] for source in SOURCES]
    assert together == beam_search(model, SOURCES[::-1], search)[::-1]
    for tokens in together:
        assert (tokens[0], tokens.count(BOS), tokens[-1]) == (BOS, 1, EOS)
        assert 6 <= len(tokens) - 1 <= 45
        assert len(set(itertools.pairwise(tokens))) == len(tokens) - 1


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16", "int8", "auto"])
@torch.no_grad()
def test_each_number_type_stays_close_to_the_plain_model(dtype):
    def first_logits(model):
        return model.decoder.step(torch.full((4, 2), EOS), model.decoder.start(model.encoder(SOURCES), 2)).float()

    exact, placed = first_logits(small_model(spread=0.05)), first_logits(place(small_model(spread=0.05), CPU, dtype))
    assert (placed - exact).norm() / exact.norm() < (1e-5 if dtype == "float32" else 0.04)


@torch.no_grad()
def test_int8_keeps_a_quiet_token_exact_beside_a_loud_one():
    torch.manual_seed(0)
    linear, states = torch.nn.Linear(64, 48), torch.randn(2, 300, 64)
    states[0, 0] *= 1000
    states[1, 7] = 0
    exact = linear(states)
    assert ((RowwiseInt8Linear(linear)(states) - exact).norm(dim=-1) / exact.norm(dim=-1)).max() < 0.02


def test_batches_hold_like_lengths_and_results_keep_their_order():
    sources, batches = [random_source(length, 0) for length in (900, 10, 905, 12, 400)], []

    def decode(batch):
        batches.append([len(source.text) - 2 for source in batch])
        return [str(length) for length in batches[-1]]

    assert list(in_batches(iter(sources), 2, decode)) == ["900", "10", "905", "12", "400"]
    assert batches[0] == [900, 905]
