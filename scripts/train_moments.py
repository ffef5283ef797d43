"""Teach the selector of moments, and report its average precision on the texts that were held out.

    python -m scripts.train_moments --films DATA... --meetings DATA --reports FOLDER

It fits the skimmers and then the encoder's adapter, to the marks in data/moments. Each DATA is a folder of splits.
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.metrics import average_precision_score
from torch import Tensor
from torch.nn import functional

from bartgraphsumm import moments
from bartgraphsumm.corpus.given import as_cluster
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.moments.lines import Genre
from bartgraphsumm.moments.skimming import skim
from bartgraphsumm.runtime.default_models import MEANING_MODEL
from bartgraphsumm.runtime.hub_models import load_tokenizer
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.summarize.outlines.reading import (
    TRUST_IN_SKIM,
    WEIGHTS,
    RoleNetwork,
    RoleReader,
    Window,
    role_logits,
    windows_of,
)
from scripts.fit_skimmers import fit_skimmer
from scripts.marked_lines import Marked, marked_in, written

SKIMMERS = Path(moments.__file__).with_name("skimmers.json")
ORIGIN = "Fitted by scripts/train_moments.py. summarize/outlines/roles.txt names the data, which are for research use"
# The second pass is for the model-written texts. This share of the other texts keeps them from being forgotten.
SHARE_REREAD = 0.06
# Windows in which no line has a role teach little. The others make up for those that are left out.
SHARE_OF_PLAIN_WINDOWS = 0.5
WINDOWS_IN_A_BATCH = 10
LONGEST_WINDOW = 256
# At three times this, the encoder gives every token the same state.
RATE = 4e-4
WARMUP_STEPS = 60


@dataclass(frozen=True)
class Example:
    marked: Marked
    skimmed: np.ndarray
    window: Window

    @property
    def roles(self) -> np.ndarray:
        return self.marked.roles[self.window.numbers]

    @property
    def weight(self) -> float:
        return 1 if self.roles.any() else 1 / SHARE_OF_PLAIN_WINDOWS


def fit_skimmers(texts: Sequence[Marked]) -> list[tuple[Marked, np.ndarray]]:
    """Stores them, and returns each text with its logits."""
    stored, skimmed = {"origin": ORIGIN}, []
    for genre in Genre:
        own = [each for each in texts if each.text.genre is genre]
        skimmer, logits = fit_skimmer(own)
        stored[genre.value] = asdict(skimmer)
        skimmed += zip(own, logits, strict=True)
    SKIMMERS.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")
    return skimmed


def readings_of(marked: Marked, is_first_pass: bool) -> int:
    is_meeting = marked.text.genre is Genre.MEETING
    if is_first_pass:
        return 1 + is_meeting
    if marked.id.startswith("meetings-"):
        # Decisions of a few words, as in "Lisbon, then.", are the hardest to learn.
        return 4 if marked.id.startswith("meetings-terse") else 1
    return 2 if marked.id.startswith("reports-") else random.random() < SHARE_REREAD


def examples_of(skimmed: Sequence[tuple[Marked, np.ndarray]], is_first_pass: bool) -> Iterator[Example]:
    for marked, logits in skimmed:
        for _ in range(readings_of(marked, is_first_pass)):
            for window in windows_of(marked.text, logits, first_words=random.randint(20, 100)):
                example = Example(marked, logits, window)
                if example.roles.any() or random.random() < SHARE_OF_PLAIN_WINDOWS:
                    yield example


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Windows of like length share a batch, so that little padding is computed."""
    tokenizer = load_tokenizer(MEANING_MODEL)
    examples.sort(key=lambda each: len(tokenizer(each.window.text)["input_ids"]) + 4 * random.random())
    batches = [examples[at : at + WINDOWS_IN_A_BATCH] for at in range(0, len(examples), WINDOWS_IN_A_BATCH)]
    return random.sample(batches, len(batches))


def loss_of(example: Example, output: Tensor, offsets: list[tuple[int, int]]) -> Tensor:
    logits = role_logits(output, offsets, example.window, example.marked.text.genre, example.skimmed)
    return example.weight * functional.cross_entropy(logits, torch.tensor(example.roles), reduction="sum")


def first_biases(examples: Sequence[Example]) -> Tensor:
    """Those that give each role about its share of the lines, so that the encoder need not learn to be a constant."""
    biases = []
    for genre in Genre:
        own = [each for each in examples if each.marked.text.genre is genre]
        roles = np.concatenate([each.roles for each in own])
        weights = np.concatenate([np.full(len(each.roles), each.weight) for each in own])
        odds = np.exp(TRUST_IN_SKIM * np.concatenate([each.skimmed[each.window.numbers] for each in own]))
        biases += np.log(np.bincount(roles)[1:] / (odds * weights)[roles == 0].sum()).tolist()
    return torch.tensor(biases)


def train(batches: Sequence[Sequence[Example]], steps_done: int, is_first_pass: bool) -> None:
    network = RoleNetwork(Meaning("cpu").model.network)
    tokenizer = load_tokenizer(MEANING_MODEL, split_special_tokens=True)
    network.head.bias.data = first_biases([each for batch in batches for each in batch])
    if steps_done or not is_first_pass:
        network.load_state_dict(load_file(WEIGHTS), strict=False)
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), RATE, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARMUP_STEPS, 1, 1.4 * (1 - (steps_done + step) / len(batches)))
    )
    for step, batch in enumerate(track(batches[steps_done:], "Training"), steps_done + 1):
        texts = [each.window.text for each in batch]
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=LONGEST_WINDOW, return_offsets_mapping=True)
        offsets = tokens.pop("offset_mapping")
        (outputs,) = network(**tokens.convert_to_tensors("pt"))
        torch.stack(list(map(loss_of, batch, outputs, offsets))).mean().backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 100 == 0 or step == len(batches):
            save_file({name: weight.detach().half() for name, weight in trained.items()}, WEIGHTS)
            print(f"Saved after {step} of {len(batches)} steps.", flush=True)


def report(texts: Sequence[Marked]) -> None:
    reader = RoleReader("cpu")
    for genre in Genre:
        own = [each for each in texts if each.text.genre is genre and each.roles.any()]
        skimmed = fmean(average_precision_score(each.roles > 0, skim(each.text)) for each in own)
        read = fmean(average_precision_score(each.roles > 0, reader.chances(each.text).sum(axis=1)) for each in own)
        print(f"{len(own)} {genre.value}s: {skimmed:.2f} by the skimmer, {read:.2f} with the encoder")


def teach(texts: Sequence[Marked], steps_done: int, is_first_pass: bool) -> None:
    random.seed(1)
    torch.manual_seed(1)
    skimmed = fit_skimmers([each for each in texts if not each.is_held_out])
    train(batches_of(list(examples_of(skimmed, is_first_pass))), steps_done, is_first_pass)
    report([each for each in texts if each.is_held_out])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--films", type=Path, nargs="+", required=True)
    parser.add_argument("--meetings", type=Path, required=True)
    parser.add_argument("--reports", type=Path, required=True)
    parser.add_argument("--second-pass", action="store_true", help="go on, mostly on the model-written texts")
    parser.add_argument("--steps-done", type=int, default=0, help="resume a run that was last saved at this step")
    options = parser.parse_args()
    texts = [*written(Genre.MEETING), *written(Genre.REPORT)]
    for genre, folder in [*((Genre.FILM, each) for each in options.films), (Genre.MEETING, options.meetings)]:
        for name, split in find_splits(folder).items():
            texts += (
                replace(each, is_held_out=True) if name == "valid" else each
                for each in marked_in(genre, split.clusters())
            )
    texts += marked_in(
        Genre.REPORT, (replace(as_cluster(path), id=path.stem) for path in sorted(options.reports.iterdir()))
    )
    teach(texts, options.steps_done, not options.second_pass)


if __name__ == "__main__":
    main()
