import os

import pytest
import torch
from support import TINY_SHAPE
from torch.testing import assert_close
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, LEDConfig, LEDForConditionalGeneration

from bartgraphsumm import Summarizer
from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.checkpoints.stored import Checkpoint
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import BOS, EOS, Source, Tokens

TEXT = "The ferry closed on Monday. Its captain said that the river was too high, and that she would wait for spring."
TARGET = torch.tensor([[EOS, BOS, 133, 15169, 1367]])


def our_logits(model, ids, marks=()):
    loaded = load_pretrained(str(model))
    return Bart.from_weights(loaded.config, loaded.weights, "")([Source(Tokens(ids, marks))], TARGET)


def their_logits(model, ids, marks=None):
    extra = {"global_attention_mask": torch.tensor([[int(at in marks) for at in range(len(ids))]])} if marks else {}
    theirs = AutoModelForSeq2SeqLM.from_pretrained(model, dtype=torch.float32)
    return theirs(torch.tensor([ids]), decoder_input_ids=TARGET, **extra).logits[..., :50264]


def ends_at_twelve(written, scores):
    return scores.where(torch.arange(scores.shape[1]) == EOS, -torch.inf) if written.shape[1] >= 13 else scores


@pytest.fixture
def ids(vocabulary):
    return [BOS, *vocabulary.encode(TEXT), EOS]


@pytest.mark.parametrize("arch", ["bart_base", "bart_base_long"])
def test_converted_bart_base_gives_transformers_logits(cli, tmp_path, ids, arch):
    assert cli("convert", "facebook/bart-base", "-o", tmp_path / "start.pt", "--arch", arch).exit_code == 0
    ours = our_logits(tmp_path / "start.pt", ids, [6, len(ids) - 1])
    assert_close(ours, their_logits("facebook/bart-base", ids), atol=1e-4, rtol=0)
    (tmp_path / "start.pt").unlink()


def test_a_warm_start_tiles_positions_and_copies_projections(cli, tiny_bart, tmp_path):
    cli("convert", tiny_bart, "-o", tmp_path / "a.pt", "--arch", "bart_tiny_long_graph", "--graph-start", "copy")
    weights = Checkpoint.load(tmp_path / "a.pt").weights
    positions = weights["encoder.embed_positions.weight"][2:]
    assert torch.equal(positions, positions[:1024].repeat(4, 1))
    plain = weights["encoder.layers.0.self_attn.k_proj.weight"]
    assert torch.equal(weights["encoder.layers.0.self_attn.k_proj_global.weight"], plain)
    assert torch.equal(weights["encoder.graph_layer.0.self_attn.k_proj.weight"], plain)


def test_led_with_a_window_per_layer_gives_transformers_logits(cli, tmp_path, ids):
    config = LEDConfig(**TINY_SHAPE, attention_window=[4, 16], max_encoder_position_embeddings=16384, init_std=0.2)
    LEDForConditionalGeneration(config).save_pretrained(tmp_path / "led")
    cli("convert", tmp_path / "led", "-o", tmp_path / "led.pt", "--arch", "led_tiny")
    for model in ("led", "led.pt"):
        assert_close(
            our_logits(tmp_path / model, ids, [0]), their_logits(tmp_path / "led", ids, [0]), atol=1e-4, rtol=0
        )


@pytest.mark.parametrize("arch", [["bart_tiny"], ["bart_tiny_long", "--window", 8], ["led_tiny", "--window", 8]])
def test_an_export_loads_and_decodes_alike_in_transformers(cli, tiny_bart, tmp_path, arch):
    cli("convert", tiny_bart, "-o", tmp_path / "a.pt", "--arch", *arch)
    assert cli("export", tmp_path / "a.pt", "-o", tmp_path / "out").exit_code == 0
    tokenizer, text = AutoTokenizer.from_pretrained(tmp_path / "out"), TEXT.partition(". ")[2]
    inputs = tokenizer(text, return_tensors="pt")
    ids = inputs.input_ids[0].tolist()
    marks = {"bart_tiny": None, "bart_tiny_long": [len(ids) - 1], "led_tiny": [0]}[arch[0]]
    assert_close(
        our_logits(tmp_path / "a.pt", ids, marks or ()), their_logits(tmp_path / "out", ids, marks), atol=1e-4, rtol=0
    )
    if marks:
        inputs["global_attention_mask"] = inputs.input_ids == ids[marks[0]]
    # Where transformers forces the end it counts it as certain, so these hypotheses end on their own.
    limits = {"min_length": 13, "max_length": 30, "logits_processor": [ends_at_twelve]}
    written = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "out").generate(**inputs, **limits)
    theirs = tokenizer.decode(written[0], skip_special_tokens=True, clean_up_tokenization_spaces=False).split()
    for model in ("a.pt", "out"):
        assert Summarizer.load(tmp_path / model).summarize(text, min_len=12, max_len=12).split() == theirs


def test_a_checkpoint_that_would_run_code_is_refused(cli, articles, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    torch.save({"model": Trap()}, tmp_path / "trap.pt")
    assert cli("summarize", *articles, "--model", tmp_path / "trap.pt").is_refusal("never run")
    assert not (tmp_path / "sprung").exists()


def test_wrong_cut_and_incomplete_checkpoints_each_get_one_line(cli, tiny_bart, articles, tmp_path):
    path = tmp_path / "a.pt"
    assert cli("convert", tiny_bart, "-o", path, "--arch", "bart_base_long").is_refusal("width 64", "width 768")
    cli("convert", tiny_bart, "-o", path, "--arch", "bart_tiny_long")
    (tmp_path / "cut.pt").write_bytes(path.read_bytes()[:5000])
    checkpoint = Checkpoint.load(path)
    checkpoint.weights["extra"] = checkpoint.weights.pop("encoder.layers.0.fc1.bias")
    checkpoint.save(tmp_path / "keys.pt")
    torch.save({"weight": torch.zeros(1)}, tmp_path / "other.pt")
    for name, cause in (
        ("cut", "damaged"),
        ("keys", "1 missing"),
        ("keys", "1 unknown"),
        ("other", "neither"),
        ("no", "no such"),
    ):
        assert cli("summarize", *articles, "--model", tmp_path / f"{name}.pt").is_refusal(f"{name}.pt", cause)
