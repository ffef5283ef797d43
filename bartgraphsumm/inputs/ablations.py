"""The random parts of the paper's ablations. Each draw depends on the seed and the cluster's text alone."""

from collections.abc import Sequence
from random import Random

from graph_construction import Graph
from graph_construction.sentences import split_sentences


def seeded_by(seed: int, texts: Sequence[str]) -> Random:
    return Random("\n".join([str(seed), *texts]))


def remove_sentences(documents: Sequence[str], share: float, random: Random) -> list[str]:
    """The documents without a share of their sentences. At least one sentence stays."""
    sentences = [split_sentences(document) for document in documents]
    places = [(number, index) for number, each in enumerate(sentences) for index in range(len(each))]
    removed = set(random.sample(places, max(0, min(round(share * len(places)), len(places) - 1))))
    kept = (
        "\n".join(sentence for index, sentence in enumerate(each) if (number, index) not in removed)
        for number, each in enumerate(sentences)
    )
    return [document for document in kept if document]


def add_target_edges(line: str, target: Graph, share: float, random: Random) -> str:
    """An oracle: a share of the reference's edges goes first, where truncation cannot reach it."""
    chosen = sorted(random.sample(range(len(target.edges)), round(share * len(target.edges))))
    return f"{Graph(tuple(target.edges[index] for index in chosen)).linearize()} {line}".strip()
