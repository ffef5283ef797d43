"""Fit the checker's regressions to people's labels, and report on them by cross-validation grouped by source.

    python scripts/fit_checker.py supports evidence.jsonl
    python scripts/fit_checker.py verdicts faithfulness.jsonl

A line of the first file is {"documents", "sentences": [{"text", "evidence": [source sentence]}]}, and of the second
{"set", "documents", "summary", "faithful"}.
"""

import argparse
import json
import re
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from bartgraphsumm import faithfulness
from bartgraphsumm.corpus.cleaning import numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm.faithfulness.fitted import Regression
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.signals import Signals, gather_signals
from bartgraphsumm.faithfulness.supports import chosen_by, strongest
from bartgraphsumm.faithfulness.verdicts import verdict_on
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.outputs import claim, open_output
from bartgraphsumm.runtime.progress import track
from bartgraphsumm_english.terms import terms_of
from bartgraphsumm_english.words import one_line

FITTED = Path(faithfulness.__file__).with_name("fitted.json")
FOLDS = GroupKFold(5)
SUPPORT_THRESHOLD = 0.26
VERDICT_THRESHOLD = 0.5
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


def fit_verdicts(records: list[dict], meaning: Meaning, entailment: Entailment) -> Regression:
    by_source = defaultdict(list)
    for record in records:
        by_source[tuple(record["documents"])].append(record)
    records, groups, summaries, all_supports = [], [], [], []
    for number, group in enumerate(track(list(by_source.values()), "Checking")):
        sources = sources_of(group[0], meaning)
        for record in group:
            traces = [trace for trace in sources.trace(one_line(record["summary"])) if trace.match]
            summaries.append(gather_signals(sources, traces, entailment))
            supports = [
                strongest(each.trace.features, sources.sentences, True, each.is_clearly_entailed)
                for each in summaries[-1]
            ]
            all_supports.append(supports)
            records.append(record)
            groups.append(number)
    sets, labels = (np.array([record[key] for record in records]) for key in ("set", "faithful"))
    # Each set counts alike, and so do the faithful and the other summaries in it.
    importance = np.array(
        [1 / np.sum((sets == name) & (labels == label)) for name, label in zip(sets, labels, strict=True)]
    )
    importance /= importance.mean()

    def fit(chosen: np.ndarray) -> Regression:
        return fit_to_summaries([summaries[at] for at in chosen], labels[chosen], importance[chosen])

    passes, chances = np.zeros(len(records), dtype=bool), np.zeros(len(records))
    for train, test in FOLDS.split(groups, groups=groups):
        model = fit(train)
        for at in test:
            verdicts = [verdict_on(*pair, model) for pair in zip(summaries[at], all_supports[at], strict=True)]
            passes[at] = all(each.verdict == "supported" for each in verdicts)
            chances[at] = np.prod([each.probability for each in verdicts])
    report_accuracy(sets, labels, passes)
    report_calibration(labels, chances, importance)
    return fit(np.arange(len(records)))


def fit_to_summaries(summaries: list[list[Signals]], labels: np.ndarray, importance: np.ndarray) -> Regression:
    """People labelled whole summaries, and a summary is faithful if each of its sentences is."""
    features = [signals.features for summary in summaries for signals in summary]
    rows = np.array([[*each.values(), 1] for each in features])
    owners = np.repeat(np.arange(len(summaries)), [len(summary) for summary in summaries])

    def loss(weights: np.ndarray) -> float:
        log_faithful = np.bincount(owners, log_expit(rows @ weights), len(summaries)).clip(max=-1e-9)
        likelihoods = np.where(labels, log_faithful, np.log(-np.expm1(log_faithful)))
        return -importance @ likelihoods + 0.1 * weights[:-1] @ weights[:-1]

    *weights, bias = minimize(loss, np.zeros(rows.shape[1])).x
    return regression(features[0], weights, bias, VERDICT_THRESHOLD)


def report_accuracy(sets: np.ndarray, labels: np.ndarray, passes: np.ndarray) -> None:
    accuracies = []
    for name in sorted(set(sets)):
        passed, caught = 100 * passes[(sets == name) & labels].mean(), 100 * (~passes)[(sets == name) & ~labels].mean()
        accuracies.append((passed + caught) / 2)
        print(f"{name}: {accuracies[-1]:.1f} ({passed:.0f}% of the faithful pass, {caught:.0f}% of others are caught)")
    print(f"Balanced accuracy {np.mean(accuracies):.1f}")


def report_calibration(labels: np.ndarray, chances: np.ndarray, importance: np.ndarray) -> None:
    fifths = np.minimum(chances * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        inside = fifths == fifth
        given, true = (np.average(each[inside], weights=importance[inside]) for each in (chances, labels))
        print(f"{inside.sum()} summaries are given about {given:.0%}, and {true:.0%} of them are faithful")


def regression(names: dict, weights: np.ndarray, bias: float, threshold: float) -> Regression:
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return Regression(rounded, round(float(bias), 4), threshold)


def store(models: dict[str, Regression]) -> None:
    stored = json.loads(FITTED.read_text(encoding="utf-8"))
    with open_output(FITTED) as stream:
        print(json.dumps(stored | {name: asdict(model) for name, model in models.items()}, indent=1), file=stream)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("supports", "verdicts"))
    parser.add_argument("labels", type=Path)
    options = parser.parse_args()
    claim(FITTED)
    with options.labels.open(encoding="utf-8") as file:
        records = list(map(json.loads, file))
    if options.part == "supports":
        models = {"supports": fit_supports(records, Meaning()), "supports_by_words": fit_supports(records, None)}
    else:
        models = {"verdicts": fit_verdicts(records, Meaning(), Entailment(CHECK_MODEL))}
    store(models)


if __name__ == "__main__":
    main()
