"""The summaries in what `fairseq-generate` prints, which comes in order of length."""

import re
from collections.abc import Sequence
from pathlib import Path

from bartgraphsumm.runtime.errors import InputError

# Such as "D-12", a tab, the score, a tab and the text.
_HYPOTHESIS = re.compile(r"(?P<kind>[DH])-(?P<example>[0-9]{1,9})\t[^\t]*(?:\t(?P<text>.*))?", re.DOTALL)


def summaries_in_log(lines: Sequence[str], path: Path) -> list[str] | None:
    """Each example's best hypothesis, in the order of the data. None if this is no such log."""
    # D- lines are detokenized; early versions of fairseq print only H- lines.
    best = _first_hypotheses(lines, "D") or _first_hypotheses(lines, "H")
    if not best:
        return None
    for example in range(len(best)):
        if example not in best:
            raise InputError(f"{path}: fairseq-generate's log has no summary for example {example}; was it cut short?")
    return [best[example] for example in range(len(best))]


def _first_hypotheses(lines: Sequence[str], kind: str) -> dict[int, str]:
    """By example, the text of its first line of this kind, which is its best."""
    texts: dict[int, str] = {}
    for line in lines:
        match = _HYPOTHESIS.fullmatch(line)
        if match and match["kind"] == kind:
            texts.setdefault(int(match["example"]), match["text"] or "")
    return texts
