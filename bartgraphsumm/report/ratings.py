"""Raters' files, merged into the paper's tables."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bartgraphsumm.report.studies import ANSWERS, FORMAT_VERSION
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.runtime.settings import require_choice

# For each question, each item's answers.
Votes = dict[str, list[list[str]]]


def merge_ratings(key_path: Path, paths: Sequence[Path], rule: str | None) -> dict[str, Any]:
    """By `agreement` an answer counts if all raters of its item gave it; by `majority`, if over half did."""
    key = _read(key_path, {"task": str, "systems": list, "items": list}, "a study's key")
    require_choice(f"{key_path}: the task", key["task"], ANSWERS)
    is_pairwise = key["task"] == "pairwise"
    rule = rule or ("agreement" if is_pairwise else "majority")
    require_choice("--rule", rule, ("agreement", "majority"))
    votes, raters = _votes(key, paths)
    try:
        tables = {
            name: (_preferences if is_pairwise else _consistency)(key, each, rule) for name, each in votes.items()
        }
    except (KeyError, TypeError, IndexError):
        raise InputError(f"{key_path} is damaged") from None
    return {"task": key["task"], "rule": rule, "raters": raters, "items": len(key["items"]), "questions": tables}


def rating_rows(merged: dict[str, Any]) -> list[list[str]]:
    tables: list[dict[str, Any]] = list(merged["questions"].values())
    rows = [["", *merged["questions"]]]
    rows += [
        [name, *(_figure(table["percent"][name], ".1f", "%") for table in tables)] for name in tables[0]["percent"]
    ]
    rows += [
        [f"p, {name}", *(_figure(table["p_values"][name], ".3f") for table in tables)] for name in tables[0]["p_values"]
    ]
    rows.append(["Krippendorff's alpha", *(_figure(table["alpha"], ".2f") for table in tables)])
    return [*rows, ["items rated", *(str(table["rated"]) for table in tables)]]


def alpha(items: Sequence[Sequence[str]]) -> float | None:
    """Krippendorff's, for nominal answers. None where no two raters met, or nobody ever varied."""
    paired = [Counter(answers) for answers in items if len(answers) > 1]
    totals: Counter[str] = sum(paired, Counter())

    def disagreement(counts: Counter[str]) -> float:
        return (counts.total() ** 2 - sum(count**2 for count in counts.values())) / (counts.total() - 1)

    return 1 - sum(map(disagreement, paired)) / disagreement(totals) if len(totals) > 1 else None


def _preferences(key: dict[str, Any], votes: list[list[str]], rule: str) -> dict[str, Any]:
    from scipy.stats import binomtest

    rated = [
        [item[answer] if answer != "neither" else "" for answer in each]
        for item, each in zip(key["items"], votes, strict=True)
        if each
    ]
    wins = Counter(_decision(answers, rule) for answers in rated)
    first, second = key["systems"]
    shares = {
        f"{first} is better": wins[first],
        f"{second} is better": wins[second],
        "neither, or no agreement": wins[""],
    }
    decided = wins[first] + wins[second]
    return {
        "rated": len(rated),
        "percent": {name: 100 * count / len(rated) if rated else None for name, count in shares.items()},
        "p_values": {"sign test": float(binomtest(wins[first], decided).pvalue) if decided else None},
        "alpha": alpha(rated),
    }


def _consistency(key: dict[str, Any], votes: list[list[str]], rule: str) -> dict[str, Any]:
    from scipy.stats import fisher_exact

    counts = {name: [0, 0] for name in key["systems"]}
    for item, answers in zip(key["items"], votes, strict=True):
        counts[item["system"]][_decision(answers, rule) != "yes"] += bool(answers)
    first, *others = counts
    return {
        "rated": sum(map(bool, votes)),
        "percent": {name: 100 * yes / (yes + no) if yes + no else None for name, (yes, no) in counts.items()},
        "p_values": {
            f"{name} against {first}": float(fisher_exact([counts[first], counts[name]])[1]) for name in others
        },
        "alpha": alpha(votes),
    }


def _decision(answers: Sequence[str], rule: str) -> str:
    needed = len(answers) if rule == "agreement" else len(answers) // 2 + 1
    return next((answer for answer, count in Counter(answers).items() if count >= needed), "")


def _votes(key: dict[str, Any], paths: Sequence[Path]) -> tuple[Votes, list[str]]:
    questions = ANSWERS[key["task"]]
    votes: Votes = {question: [[] for _ in key["items"]] for question in questions}
    raters: dict[str, Path] = {}
    for path in paths:
        ratings = _read(path, {"rater": str, "answers": list}, "a rater's file")
        if ratings["study"] != key["study"] or len(ratings["answers"]) != len(key["items"]):
            raise InputError(f"{path} is from another study ({ratings['study']}, not {key['study']})")
        if (rater := " ".join(ratings["rater"].casefold().split())) in raters:
            raise InputError(f"The rater {ratings['rater']!r} is given twice, in {raters[rater]} and {path}")
        raters[rater] = path
        for number, answers in enumerate(ratings["answers"]):
            for question, answer in answers.items() if isinstance(answers, dict) else [("", answers)]:
                if answer not in questions.get(question, ()):
                    raise InputError(f"{path}: item {number + 1} has the impossible answer {answer!r}")
                votes[question][number].append(answer)
    return votes, list(raters)


def _read(path: Path, fields: dict[str, type], what: str) -> dict[str, Any]:
    try:
        content = json.loads(read_document(path))
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or not all(
        isinstance(content.get(k), kind) for k, kind in (fields | {"study": str}).items()
    ):
        raise InputError(f"{path} is not {what}")
    if content.get("format") != FORMAT_VERSION:
        raise InputError(f"{path} has study format {content.get('format')}; upgrade bartgraphsumm to open it")
    return content


def _figure(value: float | None, form: str, unit: str = "") -> str:
    return "-" if value is None else format(value, form) + unit
