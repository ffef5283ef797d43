"""Who speaks in a transcript."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

_TIME = r"[\[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?(?:\ ?[AP]M)?[\])]?"
_NAME = r"[A-Z][\w.'’-]*(?:\ (?:[A-Z][\w.'’-]*|\d{1,2}(?!:?\d))){0,4}"
# "ANN REID: ", "[00:12] Dr. Reid (chair): ", "Speaker 2 (00:12): ", or "Ann Reid 0:12" on a line of its own.
_LABEL = re.compile(
    rf"""\s*(?:{_TIME}\s+)? (?P<speaker>{_NAME}) (?:,\ [A-Z][A-Z ]{{1,40}} | \ \([^\W\d][^)]{{0,40}}\))?
    (?: (?:\s+{_TIME})? :(?:\s+|$) | \s+{_TIME}\s*$ )""",
    re.VERBOSE,
)
_FEWEST_TURNS = 6
# A report has a few lines that start with "Note:" or "Source:".
_LEAST_SHARE_OF_LINES = 0.2


def turns_of(lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    """For each line, who speaks and where the words start. In any other kind of text, that is nobody and 0."""
    labels = [_LABEL.match(line) for line in lines]
    uses = Counter(label["speaker"] for label in labels if label)
    turns = sum(count for count in uses.values() if count > 1)
    is_transcript = turns >= max(_FEWEST_TURNS, _LEAST_SHARE_OF_LINES * len(lines))
    # After "Ann: Yes.", a line without a name may be a narrator's. After a name on a line of its own, it is not.
    announced = ""
    for line, label in zip(lines, labels, strict=True):
        if label and is_transcript:
            announced = "" if line[label.end() :] else label["speaker"]
            yield label["speaker"], label.end()
        else:
            yield announced, 0
