"""Usage: store.py SAMPLE ARCHIVE.tar.xz

With a release on the path, stores one small file of each format, beside what that release read from it.
The tokenizer has no merges and the weights take three values, so the archive stays small.
"""

import json
import shutil
import string
import subprocess
import sys
import tarfile
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BartConfig, BartForConditionalGeneration

VOCABULARY_SIZE = 50264
LETTERS = set(string.ascii_letters)
CONFIG = """
data: corpus
recipe: {max_source_tokens: 200, max_graph_tokens: 96, max_target_tokens: 32}
model: {arch: bart_tiny_long_graph, start: start, window: 16, max_source_positions: 512, graph_start: copy}
train: {max_epoch: 1, lr: 1.0e-3, warmup_updates: 0, max_tokens: null, batch_size: 2, update_freq: 1, bitfit: true,
        precision: float32}
generate: {beam: 2, min_len: 12, max_len: 20, dtype: float32}
"""


def command(line):
    return subprocess.run(["bartgraphsumm", *line.split()], check=True, stdout=subprocess.PIPE, text=True).stdout


def write_start(folder):
    symbols = ["<s>", "<pad>", "</s>", "<unk>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    symbols += [f"<{number}>" for number in range(len(symbols), VOCABULARY_SIZE)]
    shape = {"d_model": 64, "vocab_size": VOCABULARY_SIZE}
    for side in ("encoder", "decoder"):
        shape |= {f"{side}_layers": 2, f"{side}_attention_heads": 4, f"{side}_ffn_dim": 128}
    torch.manual_seed(0)
    model = BartForConditionalGeneration(BartConfig(**shape))
    for parameter in model.parameters():
        if parameter.ndim > 1:
            parameter.data = torch.randint(-1, 2, parameter.shape) / 4
    # The model then writes only letters.
    model.model.shared.weight.data[[symbol not in LETTERS for symbol in symbols]] = 0
    model.save_pretrained(folder)
    Tokenizer(models.BPE({symbol: token for token, symbol in enumerate(symbols)}, [])).save(f"{folder}/tokenizer.json")


def write_ratings():
    key = json.loads(Path("study.key.json").read_text())
    for rater, sides in (("first", "AAB"), ("second", "ABB")):
        answers = [{"informative": side, "coherent": "neither"} for side in sides]
        ratings = {"format": 1, "study": key["study"], "rater": rater, "answers": answers}
        Path(f"ratings-{rater}.json").write_text(json.dumps(ratings))


def main(sample, archive):
    shutil.copytree(sample, "corpus")
    write_start("start")
    Path("experiment.yaml").write_text(CONFIG)
    command("run experiment.yaml --out run cache=stages")
    shutil.copytree("run", "finished", ignore=shutil.ignore_patterns("checkpoints"))
    shutil.copy("run/checkpoints/checkpoint_last.pt", "checkpoint.pt")
    command("prepare corpus -o prepared --like checkpoint.pt")
    command("summarize corpus/test.source --model checkpoint.pt --beam 2 --min-len 12 --max-len 20 -o test.hypo")
    command("annotate corpus/test.source -o annotations.jsonl")
    command("graph annotations.jsonl -o test.graph")
    command("summarize corpus/test.source --method lead --words 30 -o lead.jsonl")
    command("report corpus/test.source lead.jsonl --evidence evidence.json")
    systems = "lead=lead.jsonl written=corpus/test.target"
    command(f"study create corpus/test.source {systems} --references corpus/test.target -o study.html")
    write_ratings()
    Path("merged.json").write_text(
        command("study merge study.key.json ratings-first.json ratings-second.json --format json")
    )
    Path("gathered.csv").write_text(command("gather finished --format csv"))
    with tarfile.open(archive, "w:xz") as packed:
        for path in sorted(Path().iterdir()):
            if path.name not in ("start", "stages", "run", "study.html"):
                packed.add(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
