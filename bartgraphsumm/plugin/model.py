"""The plain PyTorch model, behind the methods that fairseq calls."""

from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import torch
from fairseq.models import BaseFairseqModel, FairseqIncrementalDecoder, register_model
from torch import Tensor

from bartgraphsumm.decoding.precision import choose_device, place
from bartgraphsumm.model.cache import DecoderCache
from bartgraphsumm.model.config import SCOPES, ModelConfig
from bartgraphsumm.model.decoder import Decoder
from bartgraphsumm.model.encoder import Encoder, Memory
from bartgraphsumm.model.layers import embedding, initialize
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.model.tuning import with_noise
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.runtime.errors import InputError

MODEL_NAME = "long_bart"
# Flags named after ModelConfig's fields. Left out, each keeps the value of the checkpoint or the architecture.
CONFIG_FLAGS: dict[str, dict[str, Any]] = {
    "scope": {"choices": SCOPES, "help": "what a source token attends to"},
    "window": {"type": int, "help": "the whole span of the sliding window"},
    "dilation": {"type": int, "help": "attend to every d-th token, over d times the span"},
    "graph_layers": {"type": int, "help": "layers of the graph encoder"},
    "graph_join_layer": {"type": int, "help": "the text layer after which the graph joins"},
    "max_source_positions": {"type": int, "help": "rows of the encoder's position table"},
    "max_target_positions": {"type": int, "help": "rows of the decoder's position table"},
    "dropout": {"type": float, "help": "dropout on each sublayer's output"},
    "attention_dropout": {"type": float, "help": "dropout on attention weights; 0 is much faster on a CPU"},
    "activation_dropout": {"type": float, "help": "dropout inside the feed-forward layers"},
}


class GeneratingEncoder(Encoder):
    """The encoder, with the methods that fairseq's sequence generator calls."""

    def forward_torchscript(self, net_input: dict[str, Any]) -> Memory:
        return self(net_input["sources"])

    def reorder_encoder_out(self, memory: Memory, new_order: Tensor) -> Memory:
        # Only the first step reads it, to fill a cache that all beams share.
        return memory


class GeneratingDecoder(FairseqIncrementalDecoder, Decoder):
    """The decoder, with the methods that fairseq's sequence generator calls. That has a row for each input's beam."""

    def __init__(self, config: ModelConfig, embed_tokens: torch.nn.Embedding) -> None:
        Decoder.__init__(self, config, embed_tokens)
        self.onnx_trace = False
        self.adaptive_softmax = None

    def forward(  # type: ignore[override]
        self, tokens: Tensor, encoder_out: Memory, incremental_state: dict[str, DecoderCache] | None = None
    ) -> tuple[Tensor, None]:
        """Logits [rows, length, vocabulary] for `tokens` [rows, length]; when generating, only for the last one."""
        if incremental_state is None:
            return Decoder.forward(self, tokens, encoder_out), None
        if not incremental_state:
            beam = len(tokens) // len(encoder_out.states)
            incremental_state["cache"] = self.start(encoder_out, beam)
        cache = incremental_state["cache"]
        logits = self.step(tokens[:, -1].view(-1, cache.beam), cache)
        return logits.flatten(0, 1)[:, None], None

    def reorder_incremental_state_scripting(
        self, incremental_state: dict[str, DecoderCache], new_order: Tensor
    ) -> None:
        """Make each row continue the one that `new_order` [rows] names. Finished inputs are missing from it."""
        cache = incremental_state["cache"]
        rows = new_order.view(-1, cache.beam)
        if len(rows) < len(cache.past):
            cache.keep(rows[:, 0] // cache.beam)
        cache.follow(rows % cache.beam)


@register_model(MODEL_NAME)
class LongBart(BaseFairseqModel):
    def __init__(self, config: ModelConfig, autocast: bool = False) -> None:
        super().__init__()
        self.config = config
        self.autocast = autocast
        self.starting_noise: tuple[float, int] | None = None
        self.decoding_dtype = ""
        embed_tokens = embedding(config.vocabulary_size, config.dim)
        self.encoder = GeneratingEncoder(config, embed_tokens)
        self.decoder = GeneratingDecoder(config, embed_tokens)
        initialize(self)

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        for name, settings in CONFIG_FLAGS.items():
            parser.add_argument("--" + name.replace("_", "-"), **settings)
        parser.add_argument("--checkpoint-activations", action="store_true", help="recompute layers to save memory")
        parser.add_argument("--autocast-bf16", action="store_true", help="multiply in bfloat16, on a CPU or a GPU")
        parser.add_argument("--batches-per-update", type=int, help="in all processes together; sets --update-freq")
        parser.add_argument("--bitfit", action="store_true", help="train only the biases")
        parser.add_argument("--noisy-tune", type=float, metavar="LAMBDA", help="add noise to the starting matrices")

    @classmethod
    def build_model(cls, args: Any, task: Any) -> "LongBart":
        with one_line_errors():
            raise InputError(f"{args.arch} needs --task long_summarization")

    def forward(self, sources: Sequence[Source], prev_output_tokens: Tensor, **_: Any) -> tuple[Tensor, None]:
        with torch.autocast(self.encoder.device.type, torch.bfloat16) if self.autocast else nullcontext():
            return self.decoder(prev_output_tokens, self.encoder(sources))

    def load_state_dict(self, state_dict: dict[str, Tensor], *arguments: Any, **options: Any) -> Any:
        if self.starting_noise:
            scale, seed = self.starting_noise
            state_dict = with_noise(state_dict, scale, seed)
            self.starting_noise = None
        return super().load_state_dict(state_dict, *arguments, **options)

    @one_line_errors()
    def prepare_for_inference_(self, cfg: Any) -> None:
        super().prepare_for_inference_(cfg)
        device = choose_device(str(self.encoder.device))
        if self.decoding_dtype:
            place(self, device, self.decoding_dtype)

    def max_decoder_positions(self) -> int:
        return self.config.max_target_positions
