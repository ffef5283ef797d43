"""How often the check passes a fact that a later article or turn replaces, and how often one that is in force.

The stories and meetings in disagreements.jsonl are model-written and model-labelled. Tune on `dev` alone.
A replaced or disputed claim has the passage that opposes it under "against".
"""

import json
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from bartgraphsumm import cite

MEANINGS = {
    "replaced": "States a replaced fact as present",
    "present": "States a fact in force",
    "reported": "Tells a replaced fact as an earlier one",
    "control": "Only looks like a conflict",
    "disputed": "The sources conflict, and nothing settles it",
}


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="dev")
    split = arguments.parse_args().split
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    passes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    disputes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for case in map(json.loads, lines):
        if case["split"] != split:
            continue
        for claim in case["claims"]:
            sentences, group = cite(claim["text"], case["documents"]), (case["kind"], claim["label"])
            passes[group].append(all(each.verdict == "supported" for each in sentences))
            disputes[group].append(any(each.disputed_by for each in sentences))
    for (kind, label), values in sorted(passes.items()):
        disputed = fmean(disputes[kind, label])
        print(f"{kind}: {MEANINGS[label]}: {fmean(values):.0%} pass, {disputed:.0%} are disputed (n = {len(values)})")


if __name__ == "__main__":
    main()
