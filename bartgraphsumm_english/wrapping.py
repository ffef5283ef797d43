"""Text that was wrapped at a fixed width, as in e-mail and in what is copied from a PDF."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.hyphens import line_before
from bartgraphsumm_english.labels import label_of
from bartgraphsumm_english.lexicon import DETERMINERS, PREPOSITIONS
from bartgraphsumm_english.sentences import ends_sentence

BULLET = re.compile(r"[•◦▪‣●■\uf0a7\uf0b7]|\(?[a-z]\) ")
# Unlike a bullet, these may also be where a sentence happens to be wrapped.
DASH_OR_NUMBER = re.compile(r"[*+·–-] |\(?\d{1,3}[.)] ")
UNDERLINE = re.compile(r"[-=_*~#]{3,}")
QUOTING = re.compile(r" *(?:> ?)+")
_LOWER_CASE_WORD = re.compile(r"[(\"“‘']?[a-zà-ÿ][a-zà-ÿ'’-]*(?:[ ,;!?)\"”—]|\.(?!\w)|$)")
_STOP_OF_CASED_TEXT = re.compile(r"[.?!][\"”’)]?\s*(?:[A-Z]|\Z)")
_DANGLING = DETERMINERS | PREPOSITIONS | {"and", "or", "but"}
_LINE_END = re.compile(r"\n")
# A form feed within a sentence ends one line, with the blank lines around it. This is far slower to seek.
_LINE_OR_PAGE_END = re.compile(r"(?<=[\w,-]) ?\n*\f\n*(?= *[a-z])|\n")
# No program wraps lines with these.
_PARAGRAPH_END = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")

_WIDTHS = range(25, 161)
# In a proportional font, full lines differ in their numbers of characters.
_SHORTEST_FULL_LINE = 0.9
_LONGEST_FULL_LINE = 1.3
# Wrapping leaves most lines unfinished, and about three in four of those before a word in lower case.
_LEAST_UNFINISHED_SHARE = 0.25
_LEAST_RUNNING_ON_SHARE = 0.3
_FEWEST_DOUBLE_SPACED_LINES = 4
# About a quarter of wrapped lines end in a word that needs another after it.
_LEAST_DANGLING_SHARE = 0.15
_LEAST_LOWER_CASE_SHARE = 0.7
_LONGEST_BOX = 6


class _Line(NamedTuple):
    start: int
    text: str


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """Offsets of each line that has text, without the space around it. A hard-wrapped line runs on into the next."""
    lines = _unquoted(_lines_in(text))
    wraps = _wraps(lines, _is_cased(text))
    if not wraps:
        # A ">" is a mail's quoting mark only in text that is wrapped, as mail is.
        lines = _lines_in(text)
    spans: list[tuple[int, int]] = []
    goes_on = False
    for line in lines:
        for start, end in _parts(line):
            if goes_on:
                start, _ = spans.pop()
            spans.append((start, end))
            goes_on = False
        if line.text.strip():
            goes_on = line in wraps
    return spans


def unwrapped(paragraph: str, spellings: Container[str]) -> str:
    """A paragraph on one line, with its broken words mended. `spellings` are those of the whole text."""
    first, *others = _lines_in(paragraph)
    lines = [text for line in (first, *_unquoted(others)) if (text := line.text.strip())]
    return "".join([*(line_before(line, next_line, spellings) for line, next_line in pairwise(lines)), *lines[-1:]])


def runs_on(line: str, next_line: str) -> bool:
    """Whether the words alone show that a sentence goes on in the next line."""
    if line.endswith("-") and line[-2:-1].isalpha():
        return True
    return bool(_LOWER_CASE_WORD.match(next_line)) and not BULLET.match(next_line) and not is_closed(line)


def is_closed(line: str) -> bool:
    """Whether a line ends a sentence, or announces what follows."""
    return line.endswith(":") or ends_sentence(line)


def dangles(line: str) -> bool:
    """Whether a line's last word needs another after it."""
    return line.rpartition(" ")[2] in _DANGLING


def starts_anew(line: str, next_line: str) -> bool:
    """Whether the next line is a list's item or a speaker's turn, however full this one is."""
    if BULLET.match(next_line) or BOX.match(next_line) or _ends_with_own_box(line, next_line):
        return True
    if not _opens_item_or_turn(next_line):
        return False
    return is_closed(line) or (_opens_item_or_turn(line) and not _has_colon_within_sentence(line, next_line))


def _has_colon_within_sentence(line: str, next_line: str) -> bool:
    """Whether the next line is like "Orrin: it is not safe", though the turn or item above opens with a capital."""
    label, next_label = label_of(line), label_of(next_line)
    if next_label is None or not _LOWER_CASE_WORD.match(next_line, next_label.length):
        return False
    return label is None or not _LOWER_CASE_WORD.match(line, label.length)


def _ends_with_own_box(line: str, next_line: str) -> bool:
    """A tick may also be an emoji within a sentence, which goes on in the next line."""
    boxes = [box for box in BOX.finditer(line, max(len(line) - _LONGEST_BOX, 0)) if box.end() == len(line)]
    if not boxes or boxes[0]["empty"] or len(line) not in _WIDTHS or BOX.search(next_line):
        return bool(boxes)
    is_prose = _STOP_OF_CASED_TEXT.search(next_line) or len(next_line) >= _SHORTEST_FULL_LINE * len(line)
    return not (is_prose and runs_on(line, next_line))


def _opens_item_or_turn(line: str) -> bool:
    label = label_of(line)
    return bool(DASH_OR_NUMBER.match(line)) or (label is not None and label.length < len(line))


def _lines_in(text: str) -> list[_Line]:
    lines, start = [], 0
    for line_end in (_LINE_OR_PAGE_END if "\f" in text else _LINE_END).finditer(text):
        lines.append(_Line(start, text[start : line_end.start()]))
        start = line_end.end()
    return [*lines, _Line(start, text[start:])]


def _unquoted(lines: Sequence[_Line]) -> list[_Line]:
    unquoted = []
    for line in lines:
        marks = QUOTING.match(line.text)
        unquoted.append(_Line(line.start + marks.end(), line.text[marks.end() :]) if marks else line)
    return unquoted


def _parts(line: _Line) -> Iterator[tuple[int, int]]:
    """Offsets of the text between a line's form feeds and the like. Most lines are one part."""
    start = line.start
    for part in _PARAGRAPH_END.split(line.text):
        if part.strip():
            yield start + len(part) - len(part.lstrip()), start + len(part.rstrip())
        start += len(part) + 1


def _is_cased(text: str) -> bool:
    """Whether capitals show where sentences start. A note in lower case may still have some, for names and "I"."""
    if text.islower() or text.isupper():
        return False
    firsts = [line[0] for line in text.split("\n") if line]
    return bool(_STOP_OF_CASED_TEXT.search(text)) or sum(map(str.islower, firsts)) < _LEAST_LOWER_CASE_SHARE * len(
        firsts
    )


def _wraps(lines: Sequence[_Line], is_cased: bool) -> set[_Line]:
    """The lines that go on in the next."""
    texts = [line.text.rstrip().expandtabs() for line in lines]
    is_double_spaced = not any(text and next_text for text, next_text in pairwise(texts))
    if is_double_spaced:
        kept = [number for number, (text, next_text) in enumerate(pairwise([*texts, ""])) if text or not next_text]
        lines, texts = [lines[number] for number in kept], [texts[number] for number in kept]
        if len(lines) < _FEWEST_DOUBLE_SPACED_LINES:
            return set()
    width = _width(texts, is_cased)
    if (is_double_spaced or not is_cased) and (width is None or _are_lines_of_note(texts)):
        return set()
    are_wrapped = []
    # One text may have several widths, as a paper has for its abstract and its columns.
    for _, group in groupby(texts, key=bool):
        run = list(group)
        run_width = width and min(width, _width(run, is_cased) or width)
        are_wrapped += [_is_wrap(text, next_text, run_width, is_cased) for text, next_text in pairwise([*run, ""])]
    rows = {line for line, following in pairwise(lines) if _is_row(line.text) and _is_row(following.text)}
    return {line for line, is_wrapped in zip(lines, are_wrapped, strict=True) if is_wrapped} - rows


def _are_lines_of_note(lines: Sequence[str]) -> bool:
    """Whether the writer ended these lines: they stop where a phrase does, and some had room for the next word."""
    unfinished = [
        (line, following) for line, following in pairwise(lines) if line and following and not is_closed(line)
    ]
    longest = max(len(line) for line, _ in unfinished)
    if all(_is_full(line, following, longest) for line, following in unfinished):
        return False
    return sum(dangles(line.lower()) for line, _ in unfinished) < _LEAST_DANGLING_SHARE * len(unfinished)


def _is_row(line: str) -> bool:
    """Spaces may be wide because a line is justified, and one tab may follow a number or a label."""
    return line.strip().count("\t") > 1 or line.count(" | ") > 1


def _width(lines: Sequence[str], is_cased: bool) -> float | None:
    """The length of a typical full line, or None if the text as a whole is not wrapped."""
    unfinished = [
        (line, next_line.lstrip())
        for line, next_line in pairwise(lines)
        if line and next_line and len(line) in _WIDTHS and not is_closed(line)
    ]
    if not unfinished or len(unfinished) < _LEAST_UNFINISHED_SHARE * sum(len(line) >= _WIDTHS.start for line in lines):
        return None
    # Headlines, one under another, are unfinished too.
    full = [line for line, next_line in unfinished if not is_cased or runs_on(line, next_line)]
    if len(full) < _LEAST_RUNNING_ON_SHARE * len(unfinished):
        return None
    return median(map(len, full))


def _opens_indented_paragraph(line: str, next_line: str) -> bool:
    """An item's later lines are indented too, so that they hang under its words."""
    own = line.lstrip()
    is_item = BULLET.match(own) or DASH_OR_NUMBER.match(own) or BOX.match(own)
    return not is_item and len(next_line) - len(next_line.lstrip()) > len(line) - len(own)


def _is_wrap(line: str, next_line: str, width: float | None, is_cased: bool) -> bool:
    following = next_line.lstrip()
    if not line or not following or UNDERLINE.fullmatch(following) or starts_anew(line.lstrip(), following):
        return False
    if is_cased and runs_on(line, following) and (width or len(line) in _WIDTHS):
        return True
    has_colon_in_sentence = line.endswith(":") and runs_on(line[:-1], following) and ends_sentence(following)
    if is_cased and has_colon_in_sentence and len(line) in _WIDTHS:
        return True
    if width is None:
        return False
    if is_closed(line) and (_opens_indented_paragraph(line, next_line) or len(line) > _LONGEST_FULL_LINE * width):
        return False
    return _is_full(line, following, width)


def _is_full(line: str, next_line: str, width: float) -> bool:
    return len(line) + 1 + len(next_line.split(maxsplit=1)[0]) >= _SHORTEST_FULL_LINE * width
