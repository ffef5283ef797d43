"""The plain PyTorch model, behind the methods that fairseq calls."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import torch
from fairseq.models import BaseFairseqModel, FairseqIncrementalDecoder, register_model
from torch import Tensor

from bartgraphsumm.decoding.precision import choose_device, place
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.cache import BeamCache
from bartgraphsumm.model.config import SCOPES, ModelConfig
from bartgraphsumm.model.decoder import Decoder
from bartgraphsumm.model.encoder import Encoder, Memory
from bartgraphsumm.model.layers import embedding, initialize
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.model.tuning import FROZEN_DTYPES
from bartgraphsumm.plugin.errors import one_line_errors
from bartgraphsumm.plugin.kept_states import KeptStates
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


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _count(text: str) -> int | str:
    return int(text) if text.isdecimal() else text.lower()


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
        self, tokens: Tensor, encoder_out: Memory, incremental_state: dict[str, BeamCache] | None = None
    ) -> tuple[Tensor, None]:
        """Logits [rows, length, vocabulary] for `tokens` [rows, length]; when generating, only for the last one."""
        if incremental_state is None:
            return Decoder.forward(self, tokens, encoder_out), None
        if not incremental_state:
            beam = len(tokens) // len(encoder_out.lengths)
            incremental_state["cache"] = self.start(encoder_out, beam)
        cache = incremental_state["cache"]
        logits = self.step(tokens[:, -1].view(-1, cache.beam), cache)
        return logits.flatten(0, 1)[:, None], None

    def reorder_incremental_state_scripting(self, incremental_state: dict[str, BeamCache], new_order: Tensor) -> None:
        """Make each row continue the one that `new_order` [rows] names. Finished inputs are missing from it."""
        cache = incremental_state["cache"]
        rows = new_order.view(-1, cache.beam)
        if len(rows) < len(cache.past):
            cache.keep(rows[:, 0] // cache.beam)
        cache.follow(rows % cache.beam)


@register_model(MODEL_NAME)
class LongBart(BaseFairseqModel, Bart):
    """Unless it `is_random`, its weights are undefined until they are loaded.

    Attributes:
        before_loading: Turns the first stored weights that fairseq hands over into this model's.
        is_encoder_frozen: The encoder then has no dropout, so that each example has one output.
        kept_states: Where that output is kept.
    """

    def __init__(self, config: ModelConfig, autocast: bool = False, is_random: bool = True) -> None:
        torch.nn.Module.__init__(self)
        self._is_generation_fast = False
        self.config = config
        self.autocast = autocast
        self.decoding_dtype = ""
        self.before_loading: Callable[[dict[str, Tensor]], dict[str, Tensor]] | None = None
        self.is_encoder_frozen = False
        self.kept_states: KeptStates | None = None
        with nullcontext() if is_random else torch.device("meta"):
            embed_tokens = embedding(config.vocabulary_size, config.dim)
            self.encoder: GeneratingEncoder = GeneratingEncoder(config, embed_tokens)
            self.decoder: GeneratingDecoder = GeneratingDecoder(config, embed_tokens)
        if is_random:
            initialize(self)
        else:
            self.to_empty(device="cpu")
            self.decoder.output_projection.weight = embed_tokens.weight

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        for name, settings in CONFIG_FLAGS.items():
            parser.add_argument("--" + name.replace("_", "-"), **settings)
        parser.add_argument("--checkpoint-activations", action="store_true", help="recompute layers to save memory")
        parser.add_argument("--autocast-bf16", action="store_true", help="multiply in bfloat16, on a CPU or a GPU")
        parser.add_argument("--batches-per-update", type=int, help="in all processes together; sets --update-freq")
        parser.add_argument("--bitfit", action="store_true", help="train only the biases")
        parser.add_argument("--lora-rank", type=int, help="train only LoRA's factors, of this rank")
        parser.add_argument("--lora-alpha", type=float, help="scale their product by this over the rank (default 1)")
        parser.add_argument("--lora-targets", type=_names, help="the layers that get them (default q_proj,v_proj)")
        parser.add_argument("--freeze-layers", type=_count, help="train nothing in the lowest N layers, or `encoder`")
        parser.add_argument("--frozen-dtype", choices=FROZEN_DTYPES, help="hold the frozen matrices in this type")
        parser.add_argument("--noisy-tune", type=float, metavar="LAMBDA", help="add noise to the starting matrices")

    @classmethod
    def build_model(cls, args: Any, task: Any) -> "LongBart":
        with one_line_errors():
            raise InputError(f"{args.arch} needs --task long_summarization")

    def forward(  # type: ignore[override]
        self,
        sources: Sequence[Source],
        prev_output_tokens: Tensor,
        target: Tensor | None = None,
        smoothing: float = 0.0,
        **_: Any,
    ) -> tuple[Tensor, Tensor | None]:
        """The logits; or with a `target`, `Decoder.loss`. Distributed training wants both to come from here."""
        with torch.autocast(self.encoder.device.type, torch.bfloat16) if self.autocast else nullcontext():
            memory = self._encode(sources)
            if target is None:
                return self.decoder(prev_output_tokens, memory)
            return self.decoder.loss(prev_output_tokens, target, memory, smoothing)

    def _encode(self, sources: Sequence[Source]) -> Memory:
        if not self.is_encoder_frozen:
            return self.encoder(sources)
        self.encoder.eval()
        with torch.no_grad():
            return self.kept_states.memory_of(sources) if self.kept_states else self.encoder(sources)

    def load_state_dict(self, state_dict: Any, *arguments: Any, **options: Any) -> Any:
        if self.before_loading:
            state_dict, self.before_loading = self.before_loading(state_dict), None
        return super().load_state_dict(state_dict, *arguments, **options)

    @one_line_errors()
    def prepare_for_inference_(self, cfg: Any) -> None:
        super().prepare_for_inference_(cfg)
        device = choose_device(str(self.encoder.device))
        if self.decoding_dtype:
            place(self, device, self.decoding_dtype)

    def max_decoder_positions(self) -> int:
        return self.config.max_target_positions
