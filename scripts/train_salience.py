"""Fits the weights of bartgraphsumm/summarize/selection/salience.py to a corpus's training split, and prints them."""

from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

from sklearn.linear_model import PoissonRegressor

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.summarize.selection.salience import WEIGHTS, Sentence, sentences_of, words_of

# A longer cluster weighs no more than one of so many sentences.
USUAL_SENTENCES = 60
LENGTH_OFFSET = 4


def shared_per_word(sentence: Sentence, reference: list[str]) -> float:
    words = words_of(sentence.text)
    shared = len(sentence.content.intersection(reference)) + len(set(pairwise(words)) & set(pairwise(reference)))
    return shared / (len(words) + LENGTH_OFFSET)


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    rows = []
    for cluster in find_splits(arguments.parse_args().data)["train"].clusters():
        sentences, reference = list(sentences_of(documents_of(cluster, True))), words_of(cluster.summary or "")
        for each in sentences:
            features = [float(each.features[name]) for name in WEIGHTS]
            rows.append((features, shared_per_word(each, reference), min(1, USUAL_SENTENCES / len(sentences))))
    model = PoissonRegressor(alpha=1e-4, max_iter=500).fit(*zip(*rows, strict=True))
    for name, weight in zip(WEIGHTS, model.coef_, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
