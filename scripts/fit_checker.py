"""Fit the ranking of supports to people's labels, and report on it by cross-validation grouped by source.

    python scripts/fit_checker.py evidence.jsonl

A line of the file is {"documents", "sentences": [{"text", "evidence": [source sentence]}]}.
"""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from bartgraphsumm import faithfulness
from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.faithfulness.fitted import Regression
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.supports import chosen_by
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.progress import track
from bartgraphsumm_english.terms import terms_of
from bartgraphsumm_english.words import one_line

FITTED = Path(faithfulness.__file__).with_name("fitted.json")
FOLDS = GroupKFold(5)
SUPPORT_THRESHOLD = 0.26
# Sentences from another story show how often chance words are taken for support.
STRANGERS = 3


def sources_of(record: dict, meaning: Meaning | None) -> Sources:
    return Sources(
        list(numbered_documents(Cluster.of_texts("", record["documents"]), should_clean=True).values()), meaning
    )


def is_same_sentence(one: str, other: str) -> bool:
    """Splitters differ, so one may hold the other, but not be twice as long."""
    short, long = sorted((re.sub(r"[^a-z0-9]", "", text.lower()) for text in (one, other)), key=len)
    return short in long and len(long) <= 2 * len(short)


def strangers_to(sources: Sources, others: list[dict]) -> list[str]:
    """Of other stories' sentences, those that happen to share most with one of these."""

    def shared(text: str) -> float:
        terms = set(terms_of(text))
        return max(len(terms.intersection(each.terms)) for each in sources.index.passages) / (len(terms) + 5)

    texts = [one_line(each["text"]) for record in others for each in record["sentences"]]
    return sorted(texts, key=shared, reverse=True)[:STRANGERS]


def fit_supports(records: list[dict], meaning: Meaning | None) -> Regression:
    # For each summary sentence: its features, and which source sentence is which of its labelled ones.
    features, hits, groups = [], [], []
    for number, record in enumerate(track(records, "Tracing")):
        sources = sources_of(record, meaning)
        texts = list(map(sources.text_at, sources.sentences))
        for trace in sources.trace(one_line(" ".join(each["text"] for each in record["sentences"]))):
            for gold in record["sentences"]:
                if trace.match and is_same_sentence(trace.text, gold["text"]):
                    features.append(trace.features)
                    hits.append(np.array([[is_same_sentence(a, b) for b in gold["evidence"]] for a in texts]))
                    groups.append(number)
        for trace in sources.trace("\n".join(strangers_to(sources, records[:number] + records[number + 1 :]))):
            if trace.match:
                features.append(trace.features)
                hits.append(np.zeros((len(texts), 0), dtype=bool))
                groups.append(number)

    def fit(among: np.ndarray) -> Regression:
        chosen = [at for at in among if hits[at].shape[1]]
        rows = np.concatenate([np.stack(list(features[at].values()), axis=1) for at in chosen])
        labels = np.concatenate([hits[at].any(axis=1) for at in chosen])
        scales = rows.std(axis=0)
        model = LogisticRegression(solver="newton-cholesky").fit(rows / scales, labels)
        return regression(features[0], model.coef_[0] / scales, model.intercept_[0], SUPPORT_THRESHOLD)

    precise, found, strangers = [], 0, []
    for train, test in FOLDS.split(groups, groups=groups):
        model = fit(train)
        for at in test:
            shown = hits[at][chosen_by(model, features[at], has_meaning=bool(meaning))]
            if shown.shape[1]:
                precise += shown.any(axis=1).tolist()
                found += shown.any(axis=0).sum()
            else:
                strangers.append(len(shown) > 0)
    precision = 100 * np.mean(precise)
    recall = 100 * found / sum(len(each["evidence"]) for record in records for each in record["sentences"])
    print(f"F1 {2 * precision * recall / (precision + recall):.1f}, precision {precision:.1f}, recall {recall:.1f}")
    print(f"{sum(strangers)} of {len(strangers)} sentences from another story get a support")
    return fit(np.arange(len(features)))


def regression(names: dict, weights: np.ndarray, bias: float, threshold: float) -> Regression:
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return Regression(rounded, round(float(bias), 4), threshold)


def store(models: dict[str, Regression]) -> None:
    stored = json.loads(FITTED.read_text(encoding="utf-8"))
    with open_output(FITTED) as stream:
        print(json.dumps(stored | {name: asdict(model) for name, model in models.items()}, indent=1), file=stream)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    options = parser.parse_args()
    claim(FITTED)
    with options.labels.open(encoding="utf-8") as file:
        records = list(map(json.loads, file))
    store({"supports": fit_supports(records, Meaning()), "supports_by_words": fit_supports(records, None)})


if __name__ == "__main__":
    main()
