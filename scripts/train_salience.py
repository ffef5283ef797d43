"""Fits the weights of sentence salience to a corpus's training split, and writes them with their origin."""

import json
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

from sklearn.linear_model import PoissonRegressor

from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.summarize.selection.salience import Sentence, sentences_of
from bartgraphsumm.text.prose import words_of

# A longer cluster weighs no more than one of so many sentences.
USUAL_SENTENCES = 60
LENGTH_OFFSET = 4


def shared_per_word(sentence: Sentence, reference: list[str]) -> float:
    words = words_of(sentence.text)
    shared = len(sentence.content.intersection(reference)) + len(set(pairwise(words)) & set(pairwise(reference)))
    return shared / (len(words) + LENGTH_OFFSET)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--corpus", default="Multi-News (Fabbri et al., 2019)", help="What to call the data.")
    arguments = parser.parse_args()

    clusters = list(find_splits(arguments.data)["train"].clusters())
    sentences, targets, importances = [], [], []
    for cluster in clusters:
        own = list(sentences_of(numbered_documents(cluster, should_clean=True)))
        reference = words_of(cluster.summary or "")
        sentences += own
        targets += [shared_per_word(sentence, reference) for sentence in own]
        importances += [min(1, USUAL_SENTENCES / len(own)) for _ in own]
    features = [list(map(float, sentence.features.values())) for sentence in sentences]
    model = PoissonRegressor(alpha=1e-4, max_iter=500).fit(features, targets, importances)

    stored = {
        "fitted_on": f"{len(clusters)} training clusters of {arguments.corpus}",
        "command": f"python scripts/train_salience.py {arguments.data.name} {arguments.output.as_posix()}",
        "weights": {name: round(weight, 2) for name, weight in zip(sentences[0].features, model.coef_, strict=True)},
    }
    arguments.output.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
