"""Where a text quotes, and whether a summary's quotations stand in the source word for word."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from bartgraphsumm.faithfulness.marks import Mark

Stretch = tuple[int, int]

_DOUBLE_MARK = re.compile(r"``|''|[\"“”«»\n]")
# Not the apostrophe of "'s", "'em" or "'90s".
_SINGLE_OPENING = r"(?<![^\s(\[:—–-])['‘](?!(?:s|t|re|ve|ll|d|m|n|em|til|\d\ds?)\b)(?=\w)"
_SINGLE_INSIDE = rf"(?:(?!{_SINGLE_OPENING}).){{1,800}}?"
# The mark in "the boys' room" closes a quotation only where no other does.
_SINGLE = re.compile(rf"{_SINGLE_OPENING}({_SINGLE_INSIDE}(?<![\ss])|{_SINGLE_INSIDE}(?<=s))['’](?!\w)")
_LEFT_OUT = re.compile(r"\. ?\. ?\.|…|\[[^\]]{0,200}\]|\([^)]{0,200}\)")
_WRITTEN = re.compile(r"(?i)\b(?:writ(?:es?|ten|ing)|wrote|report(?:s|ed)?|not(?:es|ed)|per|according to|reads?)\b")
_ARTICLE = re.compile(r"(?i)^\s*(?:the|an?) ")
# Fewer words in lower case are as often a title, a term or a sneer as someone's speech.
_SHORTEST_SPEECH = 3


def quoted_stretches(text: str) -> list[Stretch]:
    """What lies between quotation marks, in order. One that is never closed ends with its line."""
    doubles = list(_double_quoted(text))
    singles = [match.span(1) for match in _SINGLE.finditer(text) if not stretch_at(doubles, match.start(1))]
    kept: list[Stretch] = []
    for start, end in sorted([*doubles, *singles]):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept


def stretch_at(stretches: Sequence[Stretch], offset: int) -> Stretch | None:
    at = bisect_right(stretches, offset, key=lambda stretch: stretch[0]) - 1
    return stretches[at] if at >= 0 and offset < stretches[at][1] else None


def _double_quoted(text: str) -> Iterator[Stretch]:
    start = None
    for mark in _DOUBLE_MARK.finditer(text):
        opens = _opens(mark, is_inside=start is not None)
        # A speech of several paragraphs opens again without closing.
        if start is not None:
            yield start, mark.start()
        start = mark.end() if opens else None
    if start is not None:
        yield start, len(text)


def _opens(mark: re.Match[str], is_inside: bool) -> bool:
    if mark[0] not in ('"', "''"):
        return mark[0] in ("``", "“", "«")
    before, after = mark.string[max(mark.start() - 1, 0) : mark.start()], mark.string[mark.end() : mark.end() + 1]
    if before.isdigit():
        # Inches, or the end of a quotation.
        return False
    is_free_before, is_free_after = not before.strip(" \n([—–"), not after.strip(" \n.,;:)]—–")
    return not is_inside if is_free_before == is_free_after else is_free_before


class SourceQuotations:
    """With `marks_speech`, the documents are prose, in which what people say stands between quotation marks."""

    def __init__(self, documents: Sequence[str], marks_speech: bool) -> None:
        self._everything = "\n".join(map(_letters, documents))
        # Joined, so that a speech that "she said" interrupts is found whole.
        speech = ["".join(_letters(text[start:end]) for start, end in quoted_stretches(text)) for text in documents]
        # A transcript has no quotation marks, and all of it is speech.
        self._speech = "\n".join(
            quoted if quoted and marks_speech else _letters(text)
            for quoted, text in zip(speech, documents, strict=True)
        )

    def marks(self, sentence: str, quoted: Sequence[Stretch]) -> Iterator[Mark]:
        for start, end in quoted:
            words = _ARTICLE.sub("", sentence[start:end])
            pieces = [_letters(piece) for piece in _LEFT_OUT.split(words)]
            if all(piece in self._speech for piece in pieces):
                continue
            is_speech = sum(word.islower() for word in words.split()) >= _SHORTEST_SPEECH
            if not all(piece in self._everything or piece in self._speech for piece in pieces):
                yield Mark("quotation", start, end, "No source has these quoted words.")
            elif is_speech and not _WRITTEN.search(sentence[:start] + sentence[end:]):
                yield Mark("quotation", start, end, "The source has these words, but quotes nobody as saying them.")


def _letters(text: str) -> str:
    """Without case, accents, punctuation and spaces, in which faithful copies differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
