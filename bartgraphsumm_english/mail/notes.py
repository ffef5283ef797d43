"""What the writer of a mail says above the one that she quotes or forwards."""

import re
from collections.abc import Sequence

from bartgraphsumm_english.first_names import FIRST_NAME_GENDERS
from bartgraphsumm_english.lexicon import CAPITAL, MONTHS, WEEKDAYS, any_of, has_negation
from bartgraphsumm_english.numbers import numbers_in
from bartgraphsumm_english.sentences import ends_sentence, split_sentences
from bartgraphsumm_english.terms import has_words, terms_in
from bartgraphsumm_english.words import count_words, one_line, words_of

_NAME = rf"{CAPITAL}[\w'’.-]{{0,30}}(?<!\w\w\.)(?: (?:van |von |de )?{CAPITAL}[\w'’.-]{{0,30}}(?<!\w\w\.)){{0,2}}"
SALUTATION = re.compile(r"(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: [\w.'’-]{1,30}){0,5} ?[,:!]?")
_GREETING = re.compile(rf"{SALUTATION.pattern}|{_NAME},")
CLOSING = re.compile(
    r"(?i:(?:with )?(?:(?:kind(?:est)?|best|warm(?:est)?|many|all the|yours) )?"
    r"(?:regards|wishes|thanks|thank you|best|cheers|sincerely|faithfully|truly|yours|warmly|love|take care)),?"
)
_SIGN_OFF = re.compile(rf"{CLOSING.pattern}[.!]?(?: {_NAME})?|[-–—]? ?{_NAME}")
_END_OF_MESSAGE = re.compile(r"(?i)\W?(?:eom|n/?t)\W?")
_POINTER = re.compile(
    r"""\b(?: fyi | fyr | for\ your\ (?:information|reference|records) | forward(?:ing|ed) | here(?:\ is|['’]s)\ what
    | (?:see|read|find|note)\ (?:\w+\ ){0,4}(?:below|inline|in-line) | looping | cc['’]?ing
    | (?:answers|comments|replies|responses)\ (?:are\ )?(?:below|inline|in-line|in\ red) )\b
    | ^(?:\+\ ?@?|adding\ |copying\ )(?-i:[A-Z])""",
    re.IGNORECASE | re.VERBOSE,
)
_CORRECTION = re.compile(
    r"""\b(?: wrong | incorrect | (?<!my\ )mistaken? | typo | correct(?:ions?|ed) | (?<!t\ )ignore | disregard
    | out.of.date | outdated | obsolete | supersed\w+ | no\ longer | instead | scratch\ that | withdrawn
    | (?:is|called)\ off(?!\ \w) | (?:not|isn['’]t|aren['’]t)\ (?:true|right|correct|accurate)
    | (?:has|have)\ (?:\w+\ ){0,2}(?:changed|since)
    | (?:moved|changed|rescheduled|put\ back|brought\ forward|gone\ up|gone\ down)\ to
    | (?:is|are|was|were|been)\ (?:now\ )?(?:cancell?ed|postponed|replaced|overtaken) )\b
    | ,\ not\ (?!sure) | ^no[,.]""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_STATEMENT = re.compile(
    r"(?:[\w'’]+(?:,| [-–—]) )?(?:please|can|could|would|let|do|don['’]t|not sure|no need|if|I|I['’]\w+)\b|.*\?$",
    re.IGNORECASE,
)
MONTH = re.compile(any_of(month.capitalize() for month in MONTHS))
WEEKDAY = re.compile(any_of(day.capitalize() for day in WEEKDAYS))
DATE = re.compile(rf"\d {MONTH.pattern}|{MONTH.pattern} \d")
MONEY = re.compile(r"[$£€] ?\d|\d (?:pounds|dollars|euros)\b")
POSTSCRIPT = re.compile(r"(?i)\W{0,2}(?:(?:p\.? ?){1,3}s|also|oh|btw|by the way|one more thing)\b")
_FEWEST_WORDS_OF_STATEMENT = 4


def is_greeting(line: str) -> bool:
    return bool(_GREETING.fullmatch(line)) and not is_sign_off(line)


def is_sign_off(line: str) -> bool:
    """Whether a line is like "Kind regards," or is a bare name. So is a bare "Yes"."""
    return bool(_SIGN_OFF.fullmatch(line))


def signature_in(paragraphs: Sequence[str]) -> int:
    """The number of the paragraph at which a letter is signed, or else the count of its paragraphs."""
    signed = [at for at in range(1, len(paragraphs)) if _signs(paragraphs[at], paragraphs[at - 1])]
    return signed[-1] - is_sign_off(paragraphs[signed[-1] - 1]) if signed else len(paragraphs)


def footer_of(paragraphs: Sequence[str]) -> list[int]:
    """The numbers of the paragraphs under a letter's signature that might stand under any of its writer's letters."""
    start = signature_in(paragraphs)
    if any(map(_POINTER.search, paragraphs[:start])) or any(map(is_sign_off, paragraphs[-1:])):
        return []
    below = enumerate(paragraphs[start:], start)
    return [at for at, text in below if not (POSTSCRIPT.match(text) or DATE.search(text) or MONEY.search(text))]


def _signs(line: str, above: str) -> bool:
    """With no "Regards," above it, only a known first name tells a signature from a heading."""
    if not is_sign_off(line) or CLOSING.fullmatch(line.rstrip(".!")):
        return False
    is_name = ends_sentence(above) and not FIRST_NAME_GENDERS.keys().isdisjoint(words_of(line)[:1])
    return is_name or any(map(CLOSING.fullmatch, (above.rstrip("!"), line.partition(",")[0])))


def says_nothing(note: Sequence[str]) -> bool:
    """Whether these paragraphs are no more than a greeting, a closing and a name."""
    lines = [one_line(line) for line in note if has_words(line)]
    return all(is_greeting(line) or is_sign_off(line) or _END_OF_MESSAGE.fullmatch(line) for line in lines)


def only_points(note: Sequence[str]) -> bool:
    """Whether these paragraphs say nothing, or no more than "See below" or "Adding Ann"."""
    sentences = _sentences_of(note)
    others = [each for each in sentences if not _POINTER.search(each)]
    if len(others) == len(sentences):
        return not sentences
    return all(is_greeting(each) or is_sign_off(each) for each in others)


def corrects(note: Sequence[str], forwarded: Sequence[str]) -> bool:
    """Whether a note calls the mail under it wrong, or denies something in it, or gives another figure for it."""
    text = " ".join(forwarded)
    terms, figures = terms_in(text), _figures_in(text)
    has_money = bool(MONEY.search(text))
    for sentence in _sentences_of(note):
        if _CORRECTION.search(sentence) and not sentence.endswith("?"):
            return True
        if count_words(sentence) < _FEWEST_WORDS_OF_STATEMENT or _NO_STATEMENT.match(sentence):
            continue
        shares_term = not terms.isdisjoint(terms_in(sentence))
        is_on_its_matter = shares_term or (has_money and MONEY.search(sentence)) or "now" in words_of(sentence)
        differs = any(old and new - old for old, new in zip(figures, _figures_in(sentence), strict=True))
        if is_on_its_matter and (differs or has_negation(sentence)):
            return True
    return False


def _sentences_of(paragraphs: Sequence[str]) -> list[str]:
    return [sentence for paragraph in paragraphs for sentence in split_sentences(one_line(paragraph))]


def _figures_in(text: str) -> list[set[object]]:
    """A text's numbers, its months and its weekdays."""
    return [{number.value for number in numbers_in(text)}, set(MONTH.findall(text)), set(WEEKDAY.findall(text))]
