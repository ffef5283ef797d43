"""Blind rating pages for the paper's two human evaluations, and the key that unblinds them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.report.building import chosen_clusters
from bartgraphsumm.report.pages import write_page
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.outputs import open_output
from bartgraphsumm.runtime.settings import require_choice
from graph_construction.sentences import split_sentences

FORMAT_VERSION = 1
ANSWERS: dict[str, dict[str, tuple[str, ...]]] = {
    "pairwise": {"informative": ("A", "B", "neither"), "coherent": ("A", "B", "neither")},
    "consistency": {"consistent": ("yes", "no")},
}
# What a rater sees, and what the key says of it.
Item = tuple[dict[str, Any], dict[str, Any]]


def create_study(
    task: str,
    clusters: Sequence[Cluster],
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]] | None,
    sample: int,
    seed: int,
    page: Path,
    key: Path,
) -> int:
    """Returns the number of items."""
    require_choice("--task", task, ANSWERS)
    chosen = chosen_clusters(len(clusters), sample, seed)
    # The seed alone must not give the sides away.
    random = Random(fingerprint([seed, systems]))
    if task == "pairwise":
        if len(systems) != 2 or references is None:
            raise InputError("A pairwise study needs two systems, and references to show (--references)")
        sides = [list(systems)[:: (-1) ** turn] for turn in range(len(chosen))]
        random.shuffle(sides)
        items = [
            _pair(clusters[at], at, order, systems, references[at]) for at, order in zip(chosen, sides, strict=True)
        ]
    else:
        items = [item for at in chosen for item in _sentences(clusters[at], at, systems, random)]
    if not items:
        raise InputError("The sampled summaries are empty, so there is nothing to rate")
    random.shuffle(items)
    shown, hidden = zip(*items, strict=True)
    study: dict[str, Any] = {"format": FORMAT_VERSION, "study": fingerprint([task, shown, hidden]), "task": task}
    if key.exists() and study["study"] not in key.read_text(errors="replace"):
        raise InputError(f"{key} is another study's key, without which its ratings are lost; give --key a new name")
    with open_output(key) as stream:
        print(json.dumps(study | {"systems": list(systems), "items": hidden}, indent=1), file=stream)
    documents = {at: documents_of(clusters[at], True) for at in chosen if task == "consistency"}
    write_page("rating", "Rate summaries", study | {"items": shown, "documents": documents}, page)
    return len(items)


def _pair(
    cluster: Cluster, at: int, order: list[str], systems: Mapping[str, Sequence[str]], references: Sequence[str]
) -> Item:
    shown = {"A": systems[order[0]][at], "B": systems[order[1]][at], "reference": references[0]}
    return shown, {"cluster": cluster.id, "A": order[0], "B": order[1]}


def _sentences(cluster: Cluster, at: int, systems: Mapping[str, Sequence[str]], random: Random) -> list[Item]:
    """One sentence of each system's summary, with the source sentences closest to it."""
    sources, items = Sources(documents_of(cluster, True)), []
    for name, summaries in systems.items():
        if claims := sources.claims(summaries[at]):
            number = random.randrange(len(claims))
            shown = {"cluster": at, "summary": split_sentences(summaries[at]), "sentence": number}
            shown["supports"] = list(map(asdict, claims[number].supports))
            items.append((shown, {"cluster": cluster.id, "system": name, "sentence": number}))
    return items
