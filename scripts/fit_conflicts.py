"""Fit the two regressions that say whether a passage opposes a claim, and whether it replaces it.

    python -m scripts.fit_conflicts benchmarks/disagreements.jsonl val.jsonl.gz

It reads the `dev` stories, and real clusters with "documents" and a "summary", which are taken to have no conflict.
The adapter must have been taught on neither. Run it again whenever the adapter changes.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from bartgraphsumm.corpus.given import as_cluster
from bartgraphsumm.corpus.taken import documents_read
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.fitted import Regression
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.standing import Standing, Standings
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.progress import track
from scripts.disagreement_stories import Claim, Story
from scripts.fit_checker import regression, store
from scripts.labelled_sentences import records_in
from scripts.train_standing import matched, real_stories

REAL_CLUSTERS = 80
CONFLICTS = ("replaced", "disputed")
OF_CONFLICT = ("opposed", "false", "pointed_at", "contradicted", "may_oppose", "is_later")
OF_REPLACEMENT = ("replaced", "is_later")
# A conflict that is missed costs more than a false alarm, and the stories have few open disputes.
WEIGHT_OF_CONFLICT, WEIGHT_OF_DISPUTE = 1.5, 2


def dev_stories(path: Path) -> Iterator[Story]:
    for case in records_in([path]):
        if case["split"] == "dev":
            documents = documents_read(as_cluster(case["documents"]), True)
            yield Story(list(documents.values()), [Claim(each["text"], (each["label"],)) for each in case["claims"]])


def fit(cases: Sequence[tuple[Standing, bool]], names: Sequence[str], weights: dict[bool, float]) -> Regression:
    rows = [[standing.features[name] for name in names] for standing, _ in cases]
    model = LogisticRegression(class_weight=weights).fit(rows, [label for _, label in cases])
    return regression(dict.fromkeys(names), model.coef_[0], model.intercept_[0], 0.5)


def fit_both(judged: Sequence[tuple[Standing, str]]) -> dict[str, Regression]:
    """`judged` has the label of each claim."""
    opposed = [(standing, label) for standing, label in judged if standing.against]
    conflicts = [(standing, label in CONFLICTS) for standing, label in opposed]
    settled = [(standing, label == "replaced") for standing, label in opposed if label in CONFLICTS]
    return {
        "conflicts": fit(conflicts, OF_CONFLICT, {True: WEIGHT_OF_CONFLICT, False: 1}),
        "replacements": fit(settled, OF_REPLACEMENT, {True: 1, False: WEIGHT_OF_DISPUTE}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stories", type=Path)
    parser.add_argument("clusters", type=Path)
    options = parser.parse_args()
    random.seed(1)
    meaning, model = Meaning(), Standings(Entailment(CHECK_MODEL))
    stories = [*dev_stories(options.stories), *islice(real_stories(options.clusters), REAL_CLUSTERS)]
    judged = [
        (model.of([(rivals.account(match), claim.text)])[0], claim.labels[0])
        for story in track(stories, "Reading")
        for claim, rivals, match in matched(story, meaning)
    ]
    store(fit_both(judged))


if __name__ == "__main__":
    main()
