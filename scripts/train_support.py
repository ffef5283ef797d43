"""The adapter's last pass: teach it which sentences their sources support, and fit the regression of the verdicts.

    python -m scripts.train_support data train.jsonl.gz faithfulness.jsonl faithfulness_hard.jsonl

It goes on from `scripts.train_standing`, and takes the same clusters. The other files hold people's labels. A line
of them is {"set", "documents", "summary", "faithful"}, with the "spans" of the faults where those are known.
Run `scripts.fit_conflicts` after it.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from bartgraphsumm.faithfulness.fitted import Regression, fitted
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.signals import Signals
from bartgraphsumm.faithfulness.standing import chance_of_being_stated
from bartgraphsumm.runtime.progress import track
from scripts import labelled_sentences as labelled
from scripts.disagreement_stories import Claim, Story, article_stories_in, stories_in
from scripts.fit_checker import regression, store
from scripts.labelled_sentences import LabelledSentence
from scripts.train_standing import Example, account_examples, batches_of, matched, real_stories, train

# The shares and counts fit the pass into an hour on two cores.
SHARE_OF_TRUE_SENTENCES = 0.6
EASY_STORIES = 70
STORIES_READ_FOR_SUPPORT = 50
REAL_CLUSTERS = 60
STATED = ("stands", "replaced", "disputed")
# Most sentences of an unfaithful summary are true. This makes up for them, so that both kinds of summary count alike.
WEIGHT_OF_FALSE_SENTENCE = 2.5
VERDICT_THRESHOLD = 0.5


def stories_under(folder: Path, pattern: str = "*.txt", is_varied: bool = False) -> list[Story]:
    return [story for path in sorted(folder.glob(pattern)) for story in stories_in(path, is_varied)]


def written_sentences(data: Path, clusters: Path, meaning: Meaning) -> Iterator[LabelledSentence]:
    with gzip.open(clusters, "rt", encoding="utf-8") as file:
        articles = {labelled.key_of(text): text for record in map(json.loads, file) for text in record["documents"]}
    folder = data / "checking"
    stories = [story for path in sorted(folder.glob("news-*.txt")) for story in article_stories_in(path, articles)]
    stories += stories_under(folder, "tales-*.txt")
    stories += random.sample(stories_under(data / "disagreements" / "hard"), STORIES_READ_FOR_SUPPORT)
    return labelled.of_stories(stories, meaning)


def disagreements(data: Path, clusters: Path, meaning: Meaning) -> Iterator[Example]:
    folder = data / "disagreements"
    stories = stories_under(folder / "hard") + random.sample(stories_under(folder, is_varied=True), EASY_STORIES)
    stories += islice(real_stories(clusters), REAL_CLUSTERS)
    claims = [each for story in track(stories, "Matching") for each in matched(story, meaning)]
    return account_examples(claims, fitted("rivals"))


def fit_verdicts(judged: list[tuple[LabelledSentence, float]]) -> Regression:
    """`judged` has the chance that the adapter gave each of people's sentences."""
    features = [Signals(sentence.trace, chance).features for sentence, chance in judged]
    labels = [sentence.is_stated for sentence, _ in judged]
    weights = np.array([sentence.importance for sentence, _ in judged])
    weights *= np.where(labels, 1 / SHARE_OF_TRUE_SENTENCES, WEIGHT_OF_FALSE_SENTENCE)
    model = LogisticRegression().fit([list(each.values()) for each in features], labels, weights / weights.mean())
    return regression(features[0], model.coef_[0], model.intercept_[0], VERDICT_THRESHOLD)


def teach(
    sentences: list[LabelledSentence], others: list[Example], steps_done: int, device: torch.device
) -> list[tuple[LabelledSentence, float]]:
    """Returns what the adapter made of people's sentences in the second half of the pass, when each was new to it."""
    examples = [
        Example(Claim(each.trace.statement, STATED if each.is_stated else ("false",)), each.premise)
        for each in sentences
    ]
    of_people = {id(example): each for example, each in zip(examples, sentences, strict=True) if each.importance}
    seen = list(train(batches_of(examples + others), False, steps_done, device))
    late = seen[-(len(examples) + len(others)) // 2 :]
    return [(of_people[id(each)], chance_of_being_stated(logits)) for each, logits in late if id(each) in of_people]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("clusters", type=Path)
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument("--steps-done", type=int, default=0, help="resume a pass that was last saved at this step")
    parser.add_argument("--device", type=torch.device, default="cpu")
    options = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    meaning = Meaning(str(options.device))
    records = [each for each in labelled.records_in(options.labels) if not labelled.is_set_aside(each)]
    of_people = labelled.of_summaries(records, labelled.faults_in(options.data / "checking" / "faults.tsv"), meaning)
    sentences = [each for each in of_people if not each.is_stated or random.random() < SHARE_OF_TRUE_SENTENCES]
    sentences += written_sentences(options.data, options.clusters, meaning)
    others = list(disagreements(options.data, options.clusters, meaning))
    store({"verdicts": fit_verdicts(teach(sentences, others, options.steps_done, options.device))})


if __name__ == "__main__":
    main()
