"""No card is needed: torch's answers and nvidia-smi's are those that such machines give."""

import os

import pytest
import torch
from support import CUDA_13, H100, V100, pretend_cards, random_source, small_model
from torch.overrides import TorchFunctionMode

from bartgraphsumm import InputError
from bartgraphsumm.decoding.beam import beam_search
from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.model.cards import find_cards, has_kernels, visible_names

pytestmark = pytest.mark.usefixtures("unremembered_cards")


@pytest.mark.parametrize(
    ("capability", "built_for", "expected"),
    [
        ((7, 0), CUDA_13, False),
        ((8, 9), CUDA_13, True),
        ((7, 5), ["sm_70"], True),
        ((8, 0), ["sm_70", "sm_86"], False),
        ((12, 0), ["sm_90a"], False),
        ((12, 0), ["sm_90", "compute_90"], True),
    ],
)
def test_a_build_serves_later_cards_of_its_own_generation(capability, built_for, expected):
    assert has_kernels(capability, built_for) == expected


def test_a_v100_under_cuda_13_is_named_with_what_to_install(cli, monkeypatch, articles, tiny_bart):
    pretend_cards(monkeypatch, V100)
    arguments = "summarize", *articles, "--model", tiny_bart, "--max-len", 4
    assert cli(*arguments, "--device", "cuda").is_refusal("V100", "sm_70", "CUDA 12.6", "torch<2.11")
    outcome = cli(*arguments)
    assert (outcome.exit_code, outcome.stderr.count("warning: Running on the CPU: torch")) == (0, 1)
    assert "unused   GPU: " in cli("setup", "--check").stdout


def test_the_usable_card_of_two_is_chosen(monkeypatch):
    pretend_cards(monkeypatch, V100, H100)
    assert choose_device("auto") == torch.device("cuda", 1)
    with pytest.raises(InputError, match="has 1 GPUs"):
        choose_device("cuda:2")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4, GPU-abc")
    assert visible_names([1]) == "GPU-abc"


@pytest.mark.parametrize(
    ("answer", "cuda", "words"),
    [
        ("Tesla V100-SXM2-32GB, 535.183.01", "13.0", ("driver 535 is too old", "V100", "CUDA 12.6", "580")),
        ("Tesla T4, 470.82.01", "12.6", ("update the driver to 525",)),
        ("NVIDIA H100, 580.65.06", None, ("CPUs only", "H100")),
        ("NVIDIA H100, 580.65.06", "13.0", ("cannot start CUDA",)),
        ("Failed to initialize NVML: Driver/library version mismatch", "13.0", ("restart",)),
        ("No devices were found", "13.0", None),
    ],
)
def test_a_card_that_torch_does_not_see_is_explained(monkeypatch, tmp_path, answer, cuda, words):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{answer}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.version, "cuda", cuda)
    pretend_cards(monkeypatch)
    faults = list(find_cards().faults.values())
    assert all(word in faults[0] for word in words) if words else faults == []

    find_cards.cache_clear()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert find_cards().faults == {}


def test_no_attention_call_may_use_cudnn_and_the_setting_is_put_back():
    allowed = []

    class Watch(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            if function is torch.nn.functional.scaled_dot_product_attention:
                allowed.append(torch.backends.cuda.cudnn_sdp_enabled())
            return function(*args, **(kwargs or {}))

    with Watch():
        beam_search(small_model(), [random_source(20, 1)], Search(beam=2, min_len=2, max_len=3))
    assert set(allowed) == {False}
    assert torch.backends.cuda.cudnn_sdp_enabled()
