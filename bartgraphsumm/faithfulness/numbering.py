"""The numbers of a summary that claim nothing: those of a list's items, citation marks, and an outline's labels."""

import re
from collections.abc import Iterator

from bartgraphsumm_english.sentences import sentence_spans

# As in "[1]", "[2, 3]", "[^4]", "[Source 2]" and "【1†ap】". A year in brackets is a claim.
CITATION_MARK = re.compile(
    r"\[(?:\^|(?i:sources?|doc|document) ?)?\d{1,3}(?: ?[,;–-] ?\d{1,3})*\]|【\d[\d:]*(?:†[^【】\n]{0,80})?】"
)
_MARKS_AND_STOP = re.compile(rf" ?(?:{CITATION_MARK.pattern})(?:,? ?(?:{CITATION_MARK.pattern}))*(?P<stop>[.,;:!?]?)")
# What opens a line of an outline, as in "[Scene 12A]", "[4:36]" and "[p. iv]".
_OUTLINE_LABEL = re.compile(r"\[(?:Cast|Scene(?: \S{1,12}|: [^\]\n]{1,60})?|\d{1,2}(?::\d\d){1,2}|p\. \S{1,12})\]")
_ITEM_NUMBER = re.compile(r"(?:\d{1,3}\.|\(?\d{1,3}\))[ \t]+(?=\S)")
# What is left of a list's line breaks once the summary is one line.
_FIRST_ITEM = re.compile(r"(?:^|(?<=:) )1\.$")
_SECOND_ITEM = re.compile(r"\s2\.\s")
# As in "It lacks (1) money and (2) time".
_COUNTING_OFF = re.compile(r"(?<= )\(?\d\)(?= )")


def unnumbered_spans(summary: str) -> Iterator[tuple[int, int]]:
    """Offsets of its sentences, without their items' numbers. A list may run on within a line."""
    is_list = False
    previous_end, next_item = 0, 1
    for start, end in sentence_spans(summary):
        if not previous_end or "\n" in summary[previous_end:start]:
            is_list, next_item = bool(_ITEM_NUMBER.match(summary, start)), 1
        number = _ITEM_NUMBER.match(summary, start) if is_list else None
        words_start = number.end() if number else start
        previous_end = end
        if (first := _FIRST_ITEM.search(summary[start:end])) and _SECOND_ITEM.search(summary, end):
            is_list, next_item, end = True, 2, start + first.start()
        elif next_item > 1 and f" {summary[start:end]}".endswith(f" {next_item}.") and summary[end : end + 1] == " ":
            next_item, end = next_item + 1, end - len(f" {next_item}.")
        if words_start < end:
            yield words_start, end


def without_citation_marks(sentence: str) -> str:
    """Blanks take their place, which keeps the words' offsets. A stop after a mark moves up to its word."""
    sentence = _OUTLINE_LABEL.sub(lambda label: " " * len(label[0]), sentence)
    if [each.strip("()") for each in _COUNTING_OFF.findall(sentence)][:2] == ["1", "2"]:
        sentence = _COUNTING_OFF.sub(lambda number: " " * len(number[0]), sentence)
    return _MARKS_AND_STOP.sub(lambda marks: marks["stop"].ljust(len(marks[0])), sentence)
