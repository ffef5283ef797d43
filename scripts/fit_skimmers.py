"""The first half of the selector of moments: a regression over words, and a small network over that."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from bartgraphsumm.moments.features import Wording, features_of
from bartgraphsumm.moments.lines import Genre
from bartgraphsumm.moments.skimming import Skimmer, role_cues_of
from scripts.marked_lines import Marked

# A cue or a term of fewer texts would be one story's own.
FEWEST_TEXTS = 5
MOST_CUES = 9000
MOST_ROLE_CUES = 3000
MOST_TERMS = 3000
# Of the lines without a role, a sample is enough.
MOST_PLAIN_LINES = 150_000
FOLDS = GroupKFold(4)
DECIMALS = 3


def fit_skimmer(texts: Sequence[Marked]) -> tuple[Skimmer, list[np.ndarray]]:
    """Also each text's logits from words that were learnt on other texts, as a new text will have them."""
    wordings = [Wording(each.text) for each in texts]
    owners = np.repeat(np.arange(len(texts)), [len(each.roles) for each in texts])
    roles = np.concatenate([each.roles for each in texts])
    labels = roles > 0
    share = min(1, MOST_PLAIN_LINES / (~labels).sum())
    is_used = labels | (np.random.default_rng(0).random(len(labels)) < share)

    texts_with = Counter(cue for each in wordings for cue in set().union(*each.cues))
    cues = sorted(cue for cue, count in texts_with.items() if count >= FEWEST_TEXTS)
    matrix = CountVectorizer(analyzer=list, vocabulary=cues).transform(own for each in wordings for own in each.cues)
    first = _regression(matrix[is_used], labels[is_used])
    kept = np.sort(np.argsort(-abs(first.coef_[0]))[:MOST_CUES])
    by_words = np.zeros(len(labels))
    for train, test in FOLDS.split(labels, groups=owners):
        train = train[is_used[train]]
        by_words[test] = _regression(matrix[train], labels[train]).decision_function(matrix[test])
    final = _regression(matrix[is_used][:, kept], labels[is_used])

    terms = Counter(term for each in wordings for term in sorted(set().union(*each.terms))).most_common(MOST_TERMS)
    shares = {term: round(count / len(texts), DECIMALS) for term, count in terms if count >= FEWEST_TEXTS}
    features = np.concatenate(
        [features_of(each.text, wordings[at], by_words[owners == at], shares) for at, each in enumerate(texts)]
    )
    hidden, output = _network(features[is_used], labels[is_used])
    output[-1] += np.log(share)
    weights = dict(zip(["", *(cues[at] for at in kept)], [*final.intercept_, *final.coef_[0]], strict=True))
    skimmer = Skimmer(
        {cue: round(float(weight), DECIMALS) for cue, weight in weights.items()},
        shares,
        hidden.round(DECIMALS + 1).tolist(),
        output.round(DECIMALS + 1).tolist(),
        fit_roles(texts),
    )
    logits = np.maximum(features @ hidden[:-1] + hidden[-1], 0) @ output[:-1] + output[-1]
    return skimmer, [logits[owners == at] for at in range(len(texts))]


def fit_roles(texts: Sequence[Marked]) -> dict[str, list[float]]:
    marked = [
        (own, role) for each in texts for own, role in zip(role_cues_of(each.text), each.roles, strict=True) if role
    ]
    counts = Counter(cue for own, _ in marked for cue in sorted(own)).most_common(MOST_ROLE_CUES)
    cues = sorted(cue for cue, _ in counts)
    matrix = CountVectorizer(analyzer=list, vocabulary=cues).transform(own for own, _ in marked)
    is_film = texts[0].text.genre is Genre.FILM
    # A film's words say little of how much a line matters.
    regression = LogisticRegression(C=0.02 if is_film else 0.5, fit_intercept=False, max_iter=300)
    regression.fit(matrix, [role for _, role in marked])
    return dict(zip(cues, regression.coef_.T.round(DECIMALS - 1).tolist(), strict=True))


def _regression(matrix: np.ndarray, labels: np.ndarray) -> LogisticRegression:
    return LogisticRegression(C=0.1, solver="liblinear", tol=1e-3).fit(matrix, labels)


def _network(features: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its two layers, each with its bias last. The scaling of the features goes into the first."""
    means, scales = features.mean(axis=0), features.std(axis=0) + 1e-2
    network = MLPClassifier((24,), alpha=3000 / len(labels), learning_rate_init=0.002, random_state=0)
    scaled = (features - means) / scales
    for _ in range(12):
        network.partial_fit(scaled, labels, classes=[False, True])
    first = network.coefs_[0] / scales[:, None]
    hidden = np.vstack([first, network.intercepts_[0] - means @ first])
    return hidden, np.append(network.coefs_[1], network.intercepts_[1])
