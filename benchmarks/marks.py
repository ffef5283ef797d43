"""How many seeded corruptions of faithful sentences the report marks, and how many faithful ones. Synthetic."""

import json
import re
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.faithfulness import NLI_MODEL
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import Sources
from graph_construction.english.parsing import load_pipeline

OUTLETS = ("TMZ", "Reuters", "the Washington Post", "NPR", "the Daily Mail", "Politico", "the Los Angeles Times")
AUXILIARY = re.compile(r"\b(is|are|was|were|has|have|had|will|would|did|does|can|could)\b(?!['’]| n[oe])")


def people(text: str) -> list[str]:
    return [entity.text for entity in load_pipeline("en_core_web_sm")(text).ents if entity.label_ == "PERSON"]


def corruptions(
    sentence: str, source: str, own: list[str], strangers: list[str], random: Random
) -> Iterator[tuple[str, str]]:
    if names := people(sentence):
        for kind, pool in (("a name from elsewhere", strangers), ("a name from the same cluster", own)):
            if others := [other for other in pool if not set(other.split()) & set(re.findall(r"\w+", sentence))]:
                yield kind, sentence.replace(names[0], random.choice(others), 1)
    if number := re.search(r"\b[0-9]+\b", sentence):
        yield (
            "a number",
            f"{sentence[: number.start()]}{int(number[0]) + random.randint(1, 9)}{sentence[number.end() :]}",
        )
    if AUXILIARY.search(sentence):
        yield "a negation", AUXILIARY.sub(r"\1 not", sentence, count=1)
    outlet = random.choice([each for each in OUTLETS if each.split()[-1] not in source] or ["the Daily Bugle"])
    yield "an outlet", f"{sentence.rstrip('.')}, {random.choice(('according to', 'reports'))} {outlet}."


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--paraphrases", type=Path, help='JSON Lines: {"id": a cluster, "sentence": faithful to it}')
    arguments.add_argument("--clusters", type=int, default=40)
    arguments.add_argument("--check", action="store_true")
    options = arguments.parse_args()
    random, model = Random(1), Entailment(NLI_MODEL, exact=False) if options.check else None
    records = list(map(json.loads, options.paraphrases.read_text().splitlines())) if options.paraphrases else []
    clusters = list(Corpus([options.corpus]))[: options.clusters]
    names = [people("\n".join(documents_of(cluster, True))[:4000]) for cluster in clusters]
    marked = defaultdict(list)
    for at, cluster in enumerate(clusters):
        sources = Sources(documents_of(cluster, True))
        whole = [
            text
            for text in map(sources.text_at, sources.sentences)
            if 10 <= len(text.split()) <= 35 and text[-1] == "."
        ]
        cases = [("faithful, copied", text) for text in random.sample(whole, min(1, len(whole)))]
        cases += [("faithful, paraphrased", each["sentence"]) for each in records if each["id"] == cluster.id]
        text = " ".join(sources.documents)
        cases += [case for _, each in cases for case in corruptions(each, text, names[at], names[at - 1], random)]
        for kind, sentence in cases:
            claims = sources.claims(sentence)
            # The NLI model has nothing to add to a sentence that is marked already.
            is_marked = any(claim.marks for claim in claims)
            is_doubted = is_marked or (
                model and any(each.verdict != "supported" for each in sources.checked(claims, model))
            )
            for name in (kind, "all faithful" if kind.startswith("faithful") else "all corrupted"):
                marked[name].append((is_marked, bool(is_doubted)))
    for kind, rows in sorted(marked.items()):
        plain, checked = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        print(f"{kind} ({len(rows)}): {plain:.0%} marked" + f", {checked:.0%} with --check" * options.check)


if __name__ == "__main__":
    main()
