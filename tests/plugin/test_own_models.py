import re

import pytest
import torch
from support import TRAINING, program, weights_in

from bartgraphsumm.checkpoints import variants
from bartgraphsumm.checkpoints.stored import Checkpoint
from bartgraphsumm.corpus.corpora import read_summaries

USER_DIR = """
import torch
from bartgraphsumm import register_variant
from bartgraphsumm.model.encoder import EncoderLayer

class Scaled(EncoderLayer):
    def __init__(self, config):
        super().__init__(config)
        self.scale = torch.nn.Parameter(torch.full((config.dim,), -3.0))

    def forward(self, states, plan):
        return super().forward(states, plan) * self.scale

@register_variant("scaled", like="bart_tiny_long_graph")
def scale(model):
    model.encoder.layers[1] = Scaled(model.config)
"""
FOR_FAIRSEQ = """
import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, FairseqEncoder, FairseqEncoderDecoderModel
from fairseq.models import register_model, register_model_architecture
from fairseq.models.lstm import LSTMDecoder
from bartgraphsumm.plugin.model import LongBart

@register_model_architecture("long_bart", "narrow")
def narrow(args):
    args.window, args.decoder_layers = 8, 1
    ARCH_CONFIG_REGISTRY["bart_tiny_long"](args)

@register_model("wider")
class Wider(LongBart):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.encoder.layernorm_embedding = torch.nn.Sequential(torch.nn.Linear(64, 64), torch.nn.LayerNorm(64))

@register_model_architecture("wider", "wider_tiny")
def wider_tiny(args):
    args.like = "bart_tiny_long_graph"

class BagOfFacts(FairseqEncoder):
    def __init__(self, dictionary):
        super().__init__(dictionary)
        self.bag = torch.nn.EmbeddingBag(len(dictionary), 8, padding_idx=dictionary.pad())

    def forward(self, src_tokens, src_lengths, graph_tokens, graph_lengths):
        assert (graph_tokens == self.dictionary.index("<sub>")).any()
        state = self.bag(graph_tokens)[None]
        return state, state, state, src_tokens.T[:1] < 0

    def reorder_encoder_out(self, encoder_out, new_order):
        return tuple(each.index_select(1, new_order) for each in encoder_out)

@register_model("facts")
class Facts(FairseqEncoderDecoderModel):
    reads_graph = True

    @classmethod
    def build_model(cls, args, task):
        decoder = LSTMDecoder(task.target_dictionary, 8, 8, 8, encoder_output_units=8)
        return cls(BagOfFacts(task.source_dictionary), decoder)

    def forward(self, prev_output_tokens, **source):
        return self.decoder(prev_output_tokens, encoder_out=self.encoder(**source))

register_model_architecture("facts", "facts")(lambda args: None)
"""
SEARCH = "--beam", 2, "--min-len", 4, "--lenpen", 2


@pytest.fixture
def train_and_decode(prepared, tmp_path):
    """With the stock commands and a user-dir of this code. It returns the training's log and the summaries."""

    def run(code, *flags):
        (tmp_path / "mine").mkdir()
        (tmp_path / "mine/__init__.py").write_text(code)
        own = prepared, "--user-dir", tmp_path / "mine", "--task", "long_summarization"
        steps = "--batch-size", 2, "--max-update", 2, "--save-dir", tmp_path
        log = program("fairseq-train", *own, *TRAINING, *steps, *flags).stdout
        decoding = "--cpu", "--max-len-b", 8, "--no-repeat-ngram-size", 3, "--results-path", tmp_path
        program("fairseq-generate", *own, "--path", tmp_path / "checkpoint_last.pt", *SEARCH, *decoding)
        return log, read_summaries(tmp_path / "generate-test.txt")

    return run


@pytest.mark.slow
def test_a_variant_starts_warm_trains_its_own_layer_and_decodes_alike_everywhere(
    cli, train_and_decode, tiny_bart, prepared, tmp_path, monkeypatch
):
    start, last = tmp_path / "start.pt", tmp_path / "checkpoint_last.pt"
    cli("convert", tiny_bart, "--arch", "bart_tiny_long_graph", "-o", start)
    log, summaries = train_and_decode(USER_DIR, "--arch", "scaled", "--finetune-from-model", start, "--lora-rank", 2)
    assert "1 weights are not in the starting model" in log
    before, after = Checkpoint.load(start).weights, weights_in(tmp_path)
    assert all(torch.equal(tensor, after[name]) for name, tensor in before.items())
    assert (after["encoder.layers.1.scale"] != -3).any()

    monkeypatch.setattr(variants, "VARIANTS", {})
    decoding = "generate", prepared, "--model", last, *SEARCH, "--max-len", 8
    assert cli(*decoding).is_refusal("scaled", "--user-dir")
    assert cli("--user-dir", tmp_path / "mine", *decoding).stdout.splitlines() == summaries
    assert cli("ablate", last, "--data", prepared, "--loss-only").exit_code == 0
    assert cli("export", last, "-o", tmp_path / "out").is_refusal("code of its own")
    assert cli("convert", last, "--arch", "bart_tiny_long", "-o", tmp_path / "b.pt").is_refusal("code of its own")


def test_a_users_shape_of_our_model_opens_without_the_user_dir(cli, train_and_decode, prepared, tmp_path):
    _, summaries = train_and_decode(FOR_FAIRSEQ, "--arch", "narrow")
    last = tmp_path / "checkpoint_last.pt"
    config = Checkpoint.load(last).description.config
    assert (config.window, config.decoder_layers) == (8, 1)
    assert cli("generate", prepared, "--model", last, *SEARCH, "--max-len", 8).stdout.splitlines() == summaries


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "--arch wider_tiny",
        "--arch facts --disable-validation",
        "--arch lstm --encoder-embed-dim 8 --decoder-embed-dim 8 --decoder-out-embed-dim 8 "
        "--lr-scheduler polynomial_decay",
    ],
)
def test_any_model_class_trains_validates_by_rouge_and_decodes(cli, train_and_decode, prepared, tmp_path, flags):
    log, summaries = train_and_decode(FOR_FAIRSEQ, *flags.split(), "--eval-rouge", '{"min_len": 2, "max_len": 6}')
    assert bool(re.search(r"valid .* rouge \d", log)) != ("--disable-validation" in flags)
    assert len(summaries) == 3
    assert all(summaries)
    assert cli("generate", prepared, "--model", tmp_path / "checkpoint_last.pt").is_refusal("fairseq-generate")


def test_a_user_dir_is_a_package_with_a_name_of_its_own(cli, tmp_path):
    (tmp_path / "json").mkdir()
    assert cli("--user-dir", tmp_path / "json", "user-dir").is_refusal("__init__.py")
    (tmp_path / "json/__init__.py").touch()
    assert cli("--user-dir", tmp_path / "json", "user-dir").is_refusal("rename")
