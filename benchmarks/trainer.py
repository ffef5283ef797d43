"""`fairseq-train` from start to saved checkpoint, against a bare loop of the same steps on the same examples."""

import math
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import torch

import bartgraphsumm
from bartgraphsumm.checkpoints.conversion import convert
from bartgraphsumm.checkpoints.pretrained import load_pretrained
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.inputs.prepared import Prepared, prepare
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, PAD
from benchmarks.harness import Job, compare, machine, parser

ARCHITECTURE, SMOOTHING = "bart_base_long", 0.1
# With no dropout and a rate of 0, the mean loss does not depend on the order, and every step still does all its work.
FLAGS = f"""--task long_summarization --arch {ARCHITECTURE} --criterion label_smoothed_cross_entropy
--label-smoothing {SMOOTHING} --optimizer fused_adam --lr 0 --clip-norm 0.1 --dropout 0 --attention-dropout 0
--batch-size 1 --max-epoch 1 --disable-validation --no-epoch-checkpoints --log-format simple
--distributed-world-size 1"""


def fairseq_train(folder: Path, device: str) -> Job:
    """The job returns the loss in bits, and the seconds from the first batch to the last."""
    program = Path(sys.executable).with_name("fairseq-train")
    plugin = "--user-dir", Path(bartgraphsumm.__file__).parent
    command = [program, folder / "bin", *plugin, *FLAGS.split(), "--finetune-from-model", folder / "start.pt"]

    def job() -> tuple[float, float]:
        with tempfile.TemporaryDirectory(dir=folder) as saved:
            place = ["--save-dir", saved, *["--cpu"] * (device == "cpu")]
            log = subprocess.run([*command, *place], capture_output=True, text=True, check=True).stdout
        first, last = (_time_of(log, event) for event in ("Start iterating", "Preparing to save checkpoint"))
        return float(re.findall(r"\| train \| epoch 001 \| loss (\S+)", log)[0]), (last - first).total_seconds()

    return job


def _time_of(log: str, event: str) -> datetime:
    return datetime.fromisoformat(next(line for line in log.splitlines() if event in line).partition(" |")[0])


def bare_loop(folder: Path, device: str) -> Job:
    start, prepared = load_pretrained(str(folder / "start.pt")), Prepared.load(folder / "bin")
    model = Bart(replace(start.config, dropout=0.0, attention_dropout=0.0)).to(device)
    model.load_state_dict(start.weights)
    optimizer = torch.optim.AdamW(model.parameters(), 0.0, fused=True)
    places, targets = range(prepared.counts["train"]), prepared.fields("train")["target"]

    def job() -> float:
        total, tokens = 0.0, 0
        for place, source in zip(places, prepared.sources("train", places), strict=True):
            ids = targets[place]
            previous, target = torch.tensor([[[EOS, *ids[:-1]]], [[PAD, *ids[1:]]]], device=device)
            loss, _ = model.decoder.loss(previous, target, model.encoder([source]), SMOOTHING)
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            total, tokens = total + loss.item(), tokens + len(ids) - 1
        return total / tokens / math.log(2)

    return job


def main() -> None:
    arguments = parser(__doc__, rounds=1)
    arguments.add_argument("data", type=Path, help="a corpus, of which the validation split is trained on")
    options = arguments.parse_args()
    print(machine(options.device))
    with tempfile.TemporaryDirectory() as name:
        folder, split = Path(name), find_splits(options.data)["valid"]
        count = prepare({"train": split}, folder / "bin", Recipe(graph_input="none"), Vocabulary.load()).counts["train"]
        convert("facebook/bart-base", folder / "start.pt", ARCHITECTURE, {})
        builders = {build.__name__: partial(build, folder, options.device) for build in (fairseq_train, bare_loop)}
        whole, bare = compare(builders, options.rounds, warm_up=False).values()
    loss, in_loop = whole.output
    assert abs(loss - bare.output) < 0.002, (loss, bare.output)
    print(f"{count} examples at {count / bare.seconds:.2f} a second in the bare loop, with the same loss")
    print(f"fairseq-train: {bare.seconds / in_loop:.0%} of that from its first batch to its last")
    print(
        f"{bare.seconds / whole.seconds:.0%} with the {whole.seconds - in_loop:.0f} s that it takes to start and save"
    )


if __name__ == "__main__":
    main()
