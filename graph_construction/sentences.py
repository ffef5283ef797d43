"""Sentence boundaries by rule, so that the input recipe and ROUGE need no parser and never change with one."""

import re

# Followed by a name or a number, so a capital after them says nothing.
_NEVER_FINAL_WORDS = """
mr mrs ms messrs dr prof rev fr sen sens rep reps gov govs gen lt col maj capt sgt cpl pvt pfc spc adm cmdr det
supt insp atty hon pres st mt ft vs v e.g i.e approx int ext int./ext ext./int int/ext ext/int i/e
"""
_BEFORE_NUMBER_WORDS = "no nos vol fig p pp jan feb mar apr jun jul aug sep sept oct nov dec"
# These may also close a sentence ("... in the U.S. The next day"), which the next word has to show.
_SOMETIMES_FINAL_WORDS = """
jr sr inc corp co ltd bros dept ave blvd rd etc ala ariz calif colo conn fla ga ill ind kan ky md mich minn mo neb
nev okla ore pa tenn tex va vt wash wis wyo
"""
_OPENER_WORDS = """
The A An It He She They We I You This That These Those There But And However In On At As If When While After Before
His Her Their Its Our My For So Now Then Yet Still Meanwhile Some Many What According
"""
_NEVER_FINAL = frozenset(_NEVER_FINAL_WORDS.split())
_BEFORE_NUMBER = frozenset(_BEFORE_NUMBER_WORDS.split())
_SOMETIMES_FINAL = frozenset(_SOMETIMES_FINAL_WORDS.split())
_OPENERS = frozenset(_OPENER_WORDS.split())

_OPENING_MARKS = "\"'`“‘([«"
_CLOSING_MARKS = "\"'”’)]»"
_WORD = re.compile(r"\S+")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
_LEADING_LETTERS = re.compile(r"\w*")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Character offsets of each sentence, end exclusive. A line break always ends a sentence."""
    is_cased = text != text.lower()
    spans = []
    start = 0
    previous = None
    for word in _WORD.finditer(text):
        if previous is None:
            start = word.start()
        elif "\n" in text[previous.end() : word.start()] or _is_boundary(previous[0], word[0], is_cased):
            spans.append((start, previous.end()))
            start = word.start()
        previous = word
    if previous is not None:
        spans.append((start, previous.end()))
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _is_boundary(word: str, next_word: str, is_cased: bool) -> bool:
    ending = word.rstrip(_CLOSING_MARKS)
    if not ending.endswith((".", "!", "?", "…")):
        return False
    following = next_word.lstrip(_OPENING_MARKS)
    if following[:1] in tuple(".,;:!?" + _CLOSING_MARKS) or (is_cased and following[:1].islower()):
        return False
    if not word.endswith("."):
        return True
    stem = word[:-1].lstrip(_OPENING_MARKS).lower()
    if stem in _NEVER_FINAL or (stem in _BEFORE_NUMBER and following[:1].isdigit()):
        return False
    if stem in _SOMETIMES_FINAL or _INITIALS.fullmatch(stem):
        letters = _LEADING_LETTERS.match(following)
        return letters is not None and letters[0] in _OPENERS and not following.endswith(".")
    return True
