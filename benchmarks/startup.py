"""One cluster, from the start of the process to the printed summary, against a transformers script."""

import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from bartgraphsumm.inputs.vocabulary import Vocabulary
from benchmarks.decoding import corpus_batch
from benchmarks.harness import machine

TOKENS = 200
PEER = f"""
import sys
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
name = "facebook/bart-large-cnn"
tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=True)
model = AutoModelForSeq2SeqLM.from_pretrained(name, local_files_only=True)
inputs = tokenizer(open(sys.argv[1]).read(), truncation=True, max_length=1024, return_tensors="pt")
ids = model.generate(**inputs, min_length={TOKENS + 1}, max_length={TOKENS + 2})[0]
print(tokenizer.decode(ids, skip_special_tokens=True))
"""


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--rounds", type=int, default=3)
    options = arguments.parse_args()
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cluster.txt")
        path.write_text(Vocabulary.load().decode(corpus_batch(options.corpus, 1)[0]))
        ours = [
            "-m",
            "bartgraphsumm",
            "summarize",
            path,
            "--model",
            "facebook/bart-large-cnn",
            f"--min-len={TOKENS}",
            f"--max-len={TOKENS}",
        ]
        commands = {"transformers": ["-c", PEER, path], "float32": ours, "auto": [*ours, "--dtype=auto"]}
        times: dict[str, list[float]] = {name: [] for name in commands}
        words = {}
        for _ in range(options.rounds):
            for name, command in commands.items():
                started = time.perf_counter()
                words[name] = set(
                    subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout.split()
                )
                times[name].append(time.perf_counter() - started)
    peer = median(times.pop("transformers"))
    for name, each in times.items():
        shared = len(words[name] & words["transformers"]) / len(words[name])
        mine = median(each)
        print(f"{name}: {peer / mine:.2f}x ({mine:.1f} s against {peer:.1f} s; {shared:.0%} of words shared)")


if __name__ == "__main__":
    main()
