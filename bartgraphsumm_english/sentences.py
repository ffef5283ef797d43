"""Sentence boundaries by rule, so that the input recipe and ROUGE need no parser and never change with one."""

import re
from collections.abc import Iterator

from bartgraphsumm_english.pieces import piece_spans

# Followed by a name or a number, so a capital after them says nothing.
_NEVER_FINAL_WORDS = """
mr mrs ms messrs dr prof rev fr sen sens rep reps gov govs gen lt col maj capt sgt cpl pvt pfc spc adm cmdr det
supt insp atty hon pres st mt ft vs v e.g i.e approx int ext int./ext ext./int int/ext ext/int i/e cf viz mme mlle
asst rt suppl
"""
_BEFORE_NUMBER_WORDS = """
no nos vol vols fig figs eq eqs sec ch chap para ref refs ca est p pp jan feb mar apr jun jul aug sep sept oct nov dec
art cir tel
"""
# These may also close a sentence ("... in the U.S. The next day"), which the next word has to show.
_SOMETIMES_FINAL_WORDS = """
jr sr inc corp co ltd bros dept ave blvd rd etc ala ariz calif colo conn fla ga ill ind kan ky md mich minn mo neb
nev okla ore pa tenn tex va vt wash wis wyo al eds ibid cit univ assn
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
CLOSING_MARKS = "\"'”’)]»"
_WORD = re.compile(r"\S+")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
# As in "Fig. 2" and "Fig. S1".
_NUMBER = re.compile(r"[A-Z]?\d")
_LEADING_LETTERS = re.compile(r"\w*")
# A last word, with its closing marks and those of its notes.
_LONGEST_ENDING = 80
# The marks of notes after a full stop, as in "1961.[1]", "1961.[citation needed]", "1961.¹" and "frost.12,13".
_NOTE_MARKS = re.compile(
    r"""(?:(?<=[.!?]) | (?<=[.!?]["'”’)]))
        (?: \ ?\[\^?\d[\d,;\ –-]{0,20}\](?::\ ?\d[\d–-]*)? | \[\^?[a-zA-Z][\w\ ?]{0,24}\] | \(\d{1,3}\)
          | [⁰¹²³⁴-⁹]+(?:[,˒–⁻-][⁰¹²³⁴-⁹]+)* | [*†‡]+ )+
    | (?:(?<=[a-z]{4}[.!?]) | (?<=[a-z][.!?][”)])) \d{1,3}(?:[,–-]\d{1,3})*(?!\S)""",
    re.VERBOSE,
)
# Scraped pages lose the space between paragraphs: "driving.But in". The match ends where the space was.
_LOST_SPACE = re.compile(
    r"""(?:[\w)%]{2}|\.[A-Za-z]) [.!?] ["'”’)\]]*
    (?= ["“‘(]? (?:[A-Z][A-Za-z]|[AI](?:$|['’,])) )
    (?! (?i:com|org|net|gov|edu|co|uk|io|tv|js|pdf|docx?|txt|jpe?g|png|exe)\b | \w+(?:\.[a-z]|\() )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"[/\\@=_]|www\.")

# Speech that was written down without full stops is taken in pieces, which a model can read and a summary can hold.
_MOST_WORDS = 150
_MOST_WORDS_WITHOUT_A_MARK = 45
_MOST_CHARACTERS = 2000
_MARK = re.compile(r"[.,;:!?][\"'”’)]?(?:\s|$)")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Character offsets of each sentence, end exclusive. A line break always ends a sentence."""
    is_cased = text != text.lower()
    text = _with_notes_as_brackets(text)
    spans = []
    start = end = 0
    previous = ""
    for word_start, word_end in _word_spans(text):
        word = text[word_start:word_end]
        if not previous:
            start = word_start
        elif "\n" in text[end:word_start] or (not previous.isalpha() and _is_boundary(previous, word, is_cased)):
            spans.append((start, end))
            start = word_start
        previous, end = word, word_end
    if previous:
        spans.append((start, end))
    return spans


def paragraph_sentence_spans(paragraph: str, is_wrapped: bool = True) -> Iterator[tuple[int, int]]:
    """Offsets of a block's sentences, which cross its line breaks if it `is_wrapped`. An endless one is cut up."""
    # A space in place of each line break keeps the offsets.
    for start, end in sentence_spans(paragraph.replace("\n", " ") if is_wrapped else paragraph):
        most_words = _MOST_WORDS if _MARK.search(paragraph, start, end - 1) else _MOST_WORDS_WITHOUT_A_MARK
        if end - start > _MOST_CHARACTERS or len(paragraph[start:end].split()) > most_words:
            yield from piece_spans(paragraph, start, end)
        else:
            yield start, end


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def ends_sentence(text: str) -> bool:
    """Whether a text ends with a full stop or the like, and not with that of "Mr."."""
    words = _with_notes_as_brackets(text.rstrip()[-_LONGEST_ENDING:]).split()
    return bool(words) and _is_boundary(words[-1], "The", is_cased=True)


def _with_notes_as_brackets(text: str) -> str:
    """A note's mark belongs to the sentence before it, as a closing bracket does. The offsets stay."""
    return _NOTE_MARKS.sub(lambda marks: "]" * len(marks[0]), text)


def _word_spans(text: str) -> Iterator[tuple[int, int]]:
    """Offsets of what stands between spaces, counting those that a scraper lost."""
    counted_to = quotation_marks = 0
    for word in _WORD.finditer(text):
        start, end = word.span()
        # Most words are letters alone, which is far quicker to see.
        if not word[0].isalpha() and _LOST_SPACE.search(word[0]) and not _ADDRESS.search(word[0]):
            for lost in _LOST_SPACE.finditer(text, start, end):
                cut = lost.end()
                line_start = text.rfind("\n", counted_to, cut)
                if line_start >= 0:
                    counted_to, quotation_marks = line_start, 0
                quotation_marks += text.count('"', counted_to, cut)
                counted_to = cut
                # A straight quotation mark that closes nothing opens the next sentence.
                if text[cut - 1] == '"' and quotation_marks % 2:
                    cut -= 1
                yield start, cut
                start = cut
        yield start, end


def _is_boundary(word: str, next_word: str, is_cased: bool) -> bool:
    ending = word.rstrip(CLOSING_MARKS)
    if not ending.endswith((".", "!", "?", "…")):
        return False
    following = next_word.lstrip(_OPENING_MARKS)
    if following[:1] in tuple(".,;:!?" + CLOSING_MARKS) or (is_cased and following[:1].islower()):
        return False
    if not word.endswith("."):
        return True
    stem = word[:-1].lstrip(_OPENING_MARKS).lower()
    if stem in _NEVER_FINAL or _is_title_after_hyphen(word) or (stem in _BEFORE_NUMBER and _NUMBER.match(following)):
        return False
    if stem in _SOMETIMES_FINAL or _INITIALS.fullmatch(stem):
        letters = _LEADING_LETTERS.match(following)
        return letters is not None and letters[0] in _OPENERS and not following.endswith(".")
    return True


def _is_title_after_hyphen(word: str) -> bool:
    """As in "then-Sen." and "Minneapolis-St."."""
    last = word[:-1].rpartition("-")[2]
    return len(last) > 1 and last.istitle() and last.lower() in _NEVER_FINAL
