"""A device gives the CPU's results. These need only torch, so that they run on a bare GPU machine too."""

from copy import deepcopy
from dataclasses import replace

import torch
from torch import Tensor
from torch.testing import assert_close

from bartgraphsumm.decoding.beam import n_best
from bartgraphsumm.decoding.precision import has_fast_bfloat16, place
from bartgraphsumm.decoding.sampling import sample
from bartgraphsumm.decoding.settings import Sampling, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.model.tokens import BOS, EOS, PAD, Source, Tokens
from bartgraphsumm.model.tuning import Tuning, narrow_frozen, tune

_SOURCES = [
    Source(Tokens([BOS, *range(4, length), EOS], range(0, length - 2, 7)), Tokens([EOS, 9, 8, 7], [0]))
    for length in (12, 60, 41)
]
_TARGETS = torch.tensor([[EOS, BOS, 7, 8, 9, EOS], [EOS, BOS, 11, EOS, PAD, PAD], [EOS, BOS, 5, 6, EOS, PAD]])


def logits_and_gradients(device: str) -> None:
    for scope in ("window", "full", "document"):
        model = _model(scope=scope)
        moved = deepcopy(model).to(device)
        assert_close(moved(_SOURCES, _TARGETS.to(device)).cpu(), model(_SOURCES, _TARGETS), atol=1e-3, rtol=1e-3)
        assert _distance(_gradient(moved), _gradient(model)) < 1e-3


def lora_on_narrow_frozen_weights(device: str) -> None:
    model = _model()
    tune(model, Tuning(lora_rank=2, lora_targets=["all"]))
    narrow = deepcopy(model)
    narrow_frozen(narrow, "float16")
    assert _distance(_gradient(narrow.to(device)), _gradient(model)) < 0.01


def mixed_precision(device: str) -> None:
    dtype = torch.bfloat16 if device == "cpu" or has_fast_bfloat16(torch.device(device)) else torch.float16
    model = _model()
    assert _distance(_gradient(deepcopy(model).to(device), dtype), _gradient(model)) < 0.1


def searches_and_samples(device: str) -> None:
    def written(model: Bart) -> list[list[int]]:
        found = [n_best(model, _SOURCES, Search(beam, 2, 40)) for beam in (1, 3)]
        found.append(sample(model, _SOURCES, Search(2, 2, 10), Sampling(top_k=5)))
        return [each.ids for results in found for hypotheses in results for each in hypotheses]

    model = _model(spread=0.3).double()
    assert written(deepcopy(model).to(device)) == written(model)


@torch.inference_mode()
def the_fastest_number_type(device: str) -> None:
    def first_logits(model: Bart) -> Tensor:
        cache = model.decoder.start(model.encoder(_SOURCES), 2)
        return model.decoder.step(torch.full((len(_SOURCES), 2), EOS, device=model.decoder.device), cache).float().cpu()

    assert _distance(first_logits(place(_model(), torch.device(device), "auto")), first_logits(_model())) < 0.05


CHECKS = (
    logits_and_gradients,
    lora_on_narrow_frozen_weights,
    mixed_precision,
    searches_and_samples,
    the_fastest_number_type,
)


def _model(spread: float = 0.05, scope: str = "window") -> Bart:
    torch.manual_seed(0)
    model = Bart(replace(ARCHITECTURES["bart_tiny_long_graph"], vocabulary_size=60, window=8, scope=scope))
    for parameter in model.parameters():
        if parameter.ndim > 1:
            torch.nn.init.normal_(parameter, std=spread)
    return model.eval()


def _gradient(model: Bart, autocast: torch.dtype | None = None) -> Tensor:
    targets = _TARGETS.to(model.decoder.device)
    with torch.autocast(targets.device.type, autocast, enabled=autocast is not None):
        loss, _ = model.decoder.loss(targets[:, :-1], targets[:, 1:], model.encoder(_SOURCES), smoothing=0.1)
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    return torch.cat([each.flatten() for each in torch.autograd.grad(loss, trained)]).cpu()


def _distance(found: Tensor, expected: Tensor) -> float:
    return float((found - expected).norm() / expected.norm())
