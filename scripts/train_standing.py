"""Teach the check to see sources disagree: fit the ranking of rival passages, and train the adapter that reads them.

    python -m scripts.train_standing data/disagreements train.jsonl.gz
    python -m scripts.train_standing data/disagreements train.jsonl.gz --second-pass

The clusters are real ones, with "documents" and a "summary". Few of their sentences are replaced or disputed,
so all are taught as neither, which keeps the adapter from seeing conflicts in ordinary news.
`scripts.train_support` makes the third and last pass.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.decoding.precision import has_fast_bfloat16
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import standing_alone
from bartgraphsumm.faithfulness.fitted import Regression
from bartgraphsumm.faithfulness.matching import Index, Match, read_passages
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.rivals import Account, Rivals
from bartgraphsumm.faithfulness.standing import LABELS, WEIGHTS, StandingNetwork, pointing
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.hub_models import load_tokenizer
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import count_words
from scripts.disagreement_stories import Claim, Story, stories_in
from scripts.fit_checker import regression, store

REAL_CLUSTERS = 130
WORDS_OF_REAL_CLUSTER = 1200
WORDS_OF_REAL_CLAIM = range(6, 36)
LEAST_CHANCE_OF_RIVAL = 0.03
BATCH_SIZE = 8
FIRST_RATE, LATER_RATE = 8e-4, 5e-4
WARMUP_STEPS = 20
STEPS_OF_SECOND_PASS = 550


@dataclass(frozen=True)
class Example:
    """A claim that some passages of its `premise` oppose needs the `account` that says where they are."""

    claim: Claim
    premise: str
    account: Account | None = None


def real_stories(path: Path) -> Iterator[Story]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            documents = list(numbered_documents(Cluster.of_texts("", record["documents"]), True).values())
            if len(documents) > 1 and sum(count_words(each.text) for each in documents) <= WORDS_OF_REAL_CLUSTER:
                own = [sentence.text for document in documents for sentence in document.sentences[:6]]
                texts = [*random.sample(own, 2), *split_sentences(record["summary"])[:3]]
                claims = [
                    Claim(text, ("stands", "false")) for text in texts if count_words(text) in WORDS_OF_REAL_CLAIM
                ]
                yield Story(documents, claims)


def matched(story: Story, meaning: Meaning) -> Iterator[tuple[Claim, Rivals, Match]]:
    texts = [text for document in story.documents for text in standing_alone(document, names_pronouns=False)]
    index = Index(read_passages(texts, meaning))
    rivals = Rivals(story.documents, index)
    for claim, passage in zip(story.claims, read_passages([each.text for each in story.claims], meaning), strict=True):
        yield claim, rivals, index.match(passage)


def are_against(claim: Claim, places: list[Place]) -> list[bool]:
    return [any(map(place.overlaps, claim.against)) for place in places]


def fit_rivals(claims: list[tuple[Claim, Rivals, Match]]) -> Regression:
    opposed = [(claim, rivals, rivals.features(match)) for claim, rivals, match in claims if claim.against]
    rows = np.concatenate([np.stack(list(features.values()), axis=1) for _, _, features in opposed])
    labels = [label for claim, rivals, _ in opposed for label in are_against(claim, rivals.places)]
    model = LogisticRegression(solver="newton-cholesky").fit(rows, labels)
    return regression(opposed[0][2], model.coef_[0], model.intercept_[0], LEAST_CHANCE_OF_RIVAL)


def account_examples(claims: Iterable[tuple[Claim, Rivals, Match]], ranking: Regression) -> Iterator[Example]:
    for claim, rivals, match in claims:
        account = rivals.account(match, ranking)
        # Where the passage that decides was not found, the label cannot be learnt.
        if any(are_against(claim, account.places)) or not claim.against:
            yield Example(claim, account.text, account)


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Of roughly like length, which saves padding, but mixed enough that no batch is one story's."""
    ordered = sorted(examples, key=lambda each: len(each.premise + each.claim.text) * random.uniform(0.93, 1.07))
    batches = [ordered[start : start + BATCH_SIZE] for start in range(0, len(ordered), BATCH_SIZE)]
    return random.sample(batches, len(batches))


def loss_of(example: Example, output: Tensor, offsets: list[tuple[int, int]]) -> Tensor:
    columns = [LABELS.index(label) for label in example.claim.labels]
    loss = -output[0, :-1].log_softmax(dim=0)[columns].logsumexp(dim=0)
    if example.account and example.claim.against:
        wanted = torch.tensor(are_against(example.claim, example.account.places)).float()
        loss = loss + functional.binary_cross_entropy_with_logits(pointing(output, offsets, example.account), wanted)
    return loss


def train(
    batches: list[list[Example]], is_first_pass: bool, steps_done: int, device: torch.device
) -> Iterator[tuple[Example, Tensor]]:
    """Yields each example with the logits that it got before it was learnt from."""
    classifier = Entailment(CHECK_MODEL, str(device)).model.network
    network, tokenizer = StandingNetwork(classifier), load_tokenizer(CHECK_MODEL, split_special_tokens=True)
    # It starts as the entailment model, with "contradicted" for both kinds of conflict.
    with torch.no_grad():
        network.head.weight[:-1] = classifier.classifier.weight[[0, 1, 2, 2]] / 2
    if steps_done or not is_first_pass:
        network.load_state_dict(load_file(WEIGHTS), strict=False)
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), FIRST_RATE if is_first_pass else LATER_RATE, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARMUP_STEPS, 1, 2 * (1 - (steps_done + step) / len(batches)))
    )
    for step, batch in enumerate(track(batches[steps_done:], "Training"), steps_done + 1):
        pairs = [(each.premise, each.claim.text) for each in batch]
        tokens = tokenizer(pairs, padding=True, return_offsets_mapping=True)
        offsets = tokens.pop("offset_mapping")
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            (outputs,) = network(**tokens.convert_to_tensors("pt").to(device))
        torch.stack(list(map(loss_of, batch, outputs.float().cpu(), offsets))).mean().backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 50 == 0 or step == len(batches):
            save_file({name: weight.detach().half().cpu() for name, weight in trained.items()}, WEIGHTS)
            print(f"Saved after {step} of {len(batches)} steps.", flush=True)
        yield from zip(batch, outputs[:, 0, :-1].detach().float().cpu(), strict=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stories", type=Path)
    parser.add_argument("clusters", type=Path)
    parser.add_argument("--second-pass", action="store_true", help="go on from the adapter, on varied stories")
    parser.add_argument("--steps-done", type=int, default=0, help="resume a pass that was last saved at this step")
    parser.add_argument("--device", type=torch.device, default="cpu")
    options = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    stories = [
        story for path in sorted(options.stories.glob("*.txt")) for story in stories_in(path, options.second_pass)
    ]
    first = REAL_CLUSTERS * options.second_pass
    stories += islice(real_stories(options.clusters), first, first + REAL_CLUSTERS)
    meaning = Meaning(str(options.device))
    claims = [each for story in track(stories, "Matching") for each in matched(story, meaning)]
    ranking = fit_rivals(claims)
    store({"rivals": ranking})
    batches = batches_of(list(account_examples(claims, ranking)))
    if options.second_pass:
        del batches[STEPS_OF_SECOND_PASS:]
    list(train(batches, not options.second_pass, options.steps_done, options.device))


if __name__ == "__main__":
    main()
