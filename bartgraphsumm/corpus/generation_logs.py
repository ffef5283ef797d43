"""The summaries in what `fairseq-generate` prints, which comes in order of length."""

import re
from collections.abc import Sequence
from pathlib import Path

from bartgraphsumm.runtime.errors import InputError

_HYPOTHESIS = re.compile(r"([DH])-([0-9]{1,9})\t[^\t]*(?:\t(.*))?", re.DOTALL)


def summaries_in_log(lines: Sequence[str], path: Path) -> list[str] | None:
    """Each example's best hypothesis, in the order of the data. None if this is no such log."""
    found: dict[str, dict[int, str]] = {"D": {}, "H": {}}
    for match in filter(None, map(_HYPOTHESIS.fullmatch, lines)):
        found[match[1]].setdefault(int(match[2]), match[3] or "")
    # D- lines are detokenized; early versions of fairseq print only H- lines.
    if not (by_id := found["D"] or found["H"]):
        return None
    if (missing := next((index for index in range(len(by_id)) if index not in by_id), None)) is not None:
        raise InputError(f"{path}: fairseq-generate's log has no summary for example {missing}; was it cut short?")
    return [by_id[index] for index in range(len(by_id))]
