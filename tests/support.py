import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import torch

from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.config import ARCHITECTURES
from bartgraphsumm.tokens import BOS, EOS, Source, Tokens

BIN = Path(sys.executable).parent
PLUGIN = ("--user-dir", Path(__file__).resolve().parent.parent / "bartgraphsumm", "--task", "long_summarization")
TINY_SHAPE = {"d_model": 64, "vocab_size": 50265} | {
    f"{side}_{name}": value
    for side in ("encoder", "decoder")
    for name, value in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 128))
}


def program(name, *arguments, check=True, **options):
    result = subprocess.run([BIN / name, *map(str, arguments)], capture_output=True, text=True, check=False, **options)
    assert not (check and result.returncode), result.stdout[-2000:] + result.stderr[-4000:]
    return result


def small_model(kind="long_graph", spread=0.3, **changes):
    torch.manual_seed(0)
    model = Bart(replace(ARCHITECTURES[f"bart_tiny_{kind}"], **{"vocabulary_size": 60, "window": 8, **changes}))
    for parameter in model.parameters():
        if parameter.ndim > 1:
            torch.nn.init.normal_(parameter, std=spread)
    return model.eval()


def random_source(length, seed):
    torch.manual_seed(seed)

    def tokens(count):
        ids = [BOS, *torch.randint(4, 60, (count,)).tolist(), EOS]
        return Tokens(ids, list(range(seed % 3, count, 7 + seed)), [0, count // 2 + 1])

    return Source(tokens(length), tokens(length // 2))
