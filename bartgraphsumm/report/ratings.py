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
_UNDECIDED = ""


def merge_ratings(key_path: Path, paths: Sequence[Path], rule: str | None) -> dict[str, Any]:
    """A study's results, from its key and its raters' files.

    By the rule `agreement` an answer counts if all raters of its item gave it; by `majority`, if over half did.
    """
    key = _read(key_path, {"task": str, "systems": list, "items": list}, "a study's key")
    require_choice(f"{key_path}: the task", key["task"], ANSWERS)
    is_pairwise = key["task"] == "pairwise"
    if not rule:
        rule = "agreement" if is_pairwise else "majority"
    require_choice("--rule", rule, ("agreement", "majority"))
    votes, raters = _collect_votes(key, paths)
    table_of = _preference_table if is_pairwise else _consistency_table
    try:
        tables = {question: table_of(key, answers, rule) for question, answers in votes.items()}
    except (KeyError, TypeError, IndexError):
        raise InputError(f"{key_path} is damaged") from None
    return {"task": key["task"], "rule": rule, "raters": raters, "items": len(key["items"]), "questions": tables}


def rating_rows(merged: dict[str, Any]) -> list[list[str]]:
    """The results of `merge_ratings` as a table, with a column for each question."""
    tables: list[dict[str, Any]] = list(merged["questions"].values())
    rows = [["", *merged["questions"]]]
    for name in tables[0]["percent"]:
        rows.append([name, *(_figure(table["percent"][name], ".1f", "%") for table in tables)])
    for name in tables[0]["p_values"]:
        rows.append([f"p, {name}", *(_figure(table["p_values"][name], ".3f") for table in tables)])
    rows.append(["Krippendorff's alpha", *(_figure(table["alpha"], ".2f") for table in tables)])
    rows.append(["items rated", *(str(table["rated"]) for table in tables)])
    return rows


def alpha(items: Sequence[Sequence[str]]) -> float | None:
    """Krippendorff's alpha for nominal answers. None where no two raters met, or nobody ever varied."""
    by_item = [Counter(answers) for answers in items if len(answers) > 1]
    overall: Counter[str] = sum(by_item, Counter())
    if len(overall) < 2:
        return None
    observed = sum(_disagreement(counts) for counts in by_item)
    return 1 - observed / _disagreement(overall)


def _disagreement(counts: Counter[str]) -> float:
    """The ordered pairs of answers that differ, over the number of others that each answer is paired with."""
    total = counts.total()
    differing_pairs = total**2 - sum(count**2 for count in counts.values())
    return differing_pairs / (total - 1)


def _preference_table(key: dict[str, Any], votes: list[list[str]], rule: str) -> dict[str, Any]:
    """How often each of two systems was preferred, for one question."""
    from scipy.stats import binomtest

    # For each rated item, the systems that its raters chose. The key says which one stood on each side.
    choices = []
    for item, sides in zip(key["items"], votes, strict=True):
        if sides:
            choices.append([_UNDECIDED if side == "neither" else item[side] for side in sides])
    wins = Counter(_decision(systems, rule) for systems in choices)
    first, second = key["systems"]
    decided = wins[first] + wins[second]
    return {
        "rated": len(choices),
        "percent": {
            f"{first} is better": _percent(wins[first], len(choices)),
            f"{second} is better": _percent(wins[second], len(choices)),
            "neither, or no agreement": _percent(wins[_UNDECIDED], len(choices)),
        },
        "p_values": {"sign test": float(binomtest(wins[first], decided).pvalue) if decided else None},
        "alpha": alpha(choices),
    }


def _consistency_table(key: dict[str, Any], votes: list[list[str]], rule: str) -> dict[str, Any]:
    """How often each system's sentences were found consistent with their sources."""
    from scipy.stats import fisher_exact

    consistent = dict.fromkeys(key["systems"], 0)
    rated = dict.fromkeys(key["systems"], 0)
    for item, answers in zip(key["items"], votes, strict=True):
        if answers:
            rated[item["system"]] += 1
            if _decision(answers, rule) == "yes":
                consistent[item["system"]] += 1
    yes_and_no = {name: [consistent[name], rated[name] - consistent[name]] for name in rated}
    first, *others = rated
    p_values = {}
    for name in others:
        _, p_value = fisher_exact([yes_and_no[first], yes_and_no[name]])
        p_values[f"{name} against {first}"] = float(p_value)
    return {
        "rated": sum(rated.values()),
        "percent": {name: _percent(consistent[name], rated[name]) for name in rated},
        "p_values": p_values,
        "alpha": alpha(votes),
    }


def _percent(count: int, total: int) -> float | None:
    return 100 * count / total if total else None


def _decision(answers: Sequence[str], rule: str) -> str:
    """The answer that counts for an item under the rule, if any does."""
    needed = len(answers) if rule == "agreement" else len(answers) // 2 + 1
    answer, count = Counter(answers).most_common(1)[0]
    return answer if count >= needed else _UNDECIDED


def _collect_votes(key: dict[str, Any], paths: Sequence[Path]) -> tuple[Votes, list[str]]:
    """The answers in all the raters' files, and the raters' names."""
    questions = ANSWERS[key["task"]]
    votes: Votes = {question: [[] for _ in key["items"]] for question in questions}
    raters: dict[str, Path] = {}
    for path in paths:
        ratings = _read(path, {"rater": str, "answers": list}, "a rater's file")
        if ratings["study"] != key["study"] or len(ratings["answers"]) != len(key["items"]):
            raise InputError(f"{path} is from another study ({ratings['study']}, not {key['study']})")
        rater = " ".join(ratings["rater"].casefold().split())
        if rater in raters:
            raise InputError(f"The rater {ratings['rater']!r} is given twice, in {raters[rater]} and {path}")
        raters[rater] = path
        for index, answers in enumerate(ratings["answers"]):
            _require_possible(answers, questions, f"{path}: item {index + 1}")
            for question, answer in answers.items():
                votes[question][index].append(answer)
    return votes, list(raters)


def _require_possible(answers: object, questions: dict[str, tuple[str, ...]], where: str) -> None:
    if not isinstance(answers, dict):
        raise InputError(f"{where} has the impossible answer {answers!r}")
    for question, answer in answers.items():
        if answer not in questions.get(question, ()):
            raise InputError(f"{where} has the impossible answer {answer!r}")


def _read(path: Path, fields: dict[str, type], what: str) -> dict[str, Any]:
    """One of a study's JSON files, which must have these fields with these types. `what` names it in messages."""
    try:
        content = json.loads(read_document(path))
    except (ValueError, RecursionError):
        content = None
    required = {**fields, "study": str}
    if not isinstance(content, dict) or not all(isinstance(content.get(name), kind) for name, kind in required.items()):
        raise InputError(f"{path} is not {what}")
    if content.get("format") != FORMAT_VERSION:
        raise InputError(f"{path} has study format {content.get('format')}; upgrade bartgraphsumm to open it")
    return content


def _figure(value: float | None, form: str, unit: str = "") -> str:
    return "-" if value is None else format(value, form) + unit
