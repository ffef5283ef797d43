"""Where lines and sentences end, by rule, for the steps that must not depend on a parser."""

import re
from itertools import pairwise

from graph_construction.lexicon import ABBREVIATIONS

_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]\s*")
_SENTENCE_END = re.compile(r"""(?<![\w.])([\w.]*?)([.!?…])["'”’)\]]*(?=\s+["'`“‘(\[]*(\w))""")
_FINAL_MARKS = tuple(".!?…:\"'”’)")


def line_spans(text: str) -> list[tuple[int, int]]:
    """Offsets of each line that has text. A hard-wrapped line runs on into the next."""
    breaks = [match.start() for match in _LINE_BREAK.finditer(text) if not _is_wrap(text, match)]
    return _stripped_spans(text, [0, *breaks, len(text)])


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Offsets of each sentence. No sentence crosses the end of a line."""
    spans = []
    for start, end in line_spans(text):
        is_cased = not text[start:end].islower()
        ends = [match.end() for match in _SENTENCE_END.finditer(text, start, end) if _ends_sentence(match, is_cased)]
        spans += _stripped_spans(text, [start, *ends, end])
    return spans


def _is_wrap(text: str, line_break: re.Match[str]) -> bool:
    if line_break[0].strip(" \t") not in ("\n", "\r\n"):
        return False
    line_end = text[max(0, line_break.start() - 8) : line_break.start()].rstrip()
    runs_on = line_end.endswith(",") or text[line_break.end() : line_break.end() + 1].islower()
    return runs_on and not line_end.endswith(_FINAL_MARKS)


def _ends_sentence(match: re.Match[str], is_cased: bool) -> bool:
    word, mark, next_letter = match.groups()
    if is_cased and next_letter.islower():
        return False
    is_initial = word.rpartition(".")[2].isalpha() and len(word.rpartition(".")[2]) == 1
    return mark != "." or not (is_initial or word.lower() in ABBREVIATIONS)


def _stripped_spans(text: str, cuts: list[int]) -> list[tuple[int, int]]:
    pieces = ((start, text[start:end]) for start, end in pairwise(cuts))
    return [
        (start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()))
        for start, piece in pieces
        if piece.strip()
    ]
