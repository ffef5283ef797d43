"""Whether the words of a label name someone, as "Ann Reid" does and "Next steps" does not."""

import re

from bartgraphsumm_english.first_names import FIRST_NAME_GENDERS
from bartgraphsumm_english.hyphens import word_list
from bartgraphsumm_english.lexicon import FUNCTION_WORDS, NAME_PARTICLES, ORDINALS, PERSON_NOUNS, TITLES, WEEKDAYS
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import LETTERS

_MOST_WORDS_OF_NAME = 6
_MOST_WORDS_OF_USER_NAME = 3

# A phone number has more digits than a date.
ADDRESS = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+|\+?\(?(?:\d[ ()‑-]{0,3}){8,}\d|@\w+")
_SIGN_OF_WORD = re.compile(r"[^\W_]")
# As in "al-Hassan", "d'Arcy" and "iPhone".
_PREFIX = re.compile(r"^(?:[a-z]{1,3}[-'’]|[a-z](?=[A-Z]))")
# As in "McAllister", "O'Neill" and "J. R. Patel". One initial may as well letter a section.
_SIGN_OF_SURNAME = re.compile(r"\b(?:Mc|O['’]|[A-Z]\. [A-Z]\. )[A-Z][a-z]")
_NICKNAME = re.compile(r' ["“]\w+["”](?= )')
_SHORTENED_END = re.compile(r"\b(?:[A-Z]|Jr|Sr|Esq|Inc|Ltd)\.$")
_NUMBER = re.compile(r"#?\d{1,3}[A-Za-z]{0,2}")
_NO_PART_OF_NAME = re.compile(r"[!?;\"“”=<>{}]|\b(?:19|20)\d\d\b|\d{6}_|[a-z]{5}\. ")

_PARTICLE_WORDS = "af ap bint binti das degli dei della den des di do dos du e el ibn las le los op ten ter y zu"
_PARTICLES = NAME_PARTICLES.union(_PARTICLE_WORDS.split())
JOINERS = frozenset(("of", "for", "the", "and"))
# Small words that are also names, or that stand for speakers.
_NAMING_WORDS = frozenset(("a", "all", "an", "both", "can", "everyone", "may", "me", "will", "you"))
_PART_WORDS = """
announcer answer audience buyer caller chair client customer facilitator guest interviewee interviewer landlord me
moderator narrator operator panelist participant patient presenter question respondent seller tenant unidentified
unknown user voice you
"""
PARTS_IN_TALK = (PERSON_NOUNS | TITLES).union(_PART_WORDS.split())
_LETTERS_OF_PARTS = (["q"], ["a"], ["b"])
_FIELD_WORDS = """
absent abstract achievements action actions added address advantages age agenda aim amount answered apologies appendix
article attachment attendees author background bcc benefit benefits birth caption category cause caution cc changed
changes chapter city code comment comments conclusion cons contact context copyright correction cost country credit
critical date day deadline dear debug decision decisions definition description details disadvantages disclaimer due
duration duties edit education effect email employer error example examples exercise expected experience fact fatal fax
features figure file files finding findings fix fixed fixes from fyi goal hint id image impact important info
ingredients input issue item items keywords licence license link location mail meaning method methods mobile more motion
name nb next no note notes notice number objective occupation option outcome output overview owner page part
participants phone photo photograph place plan point points postcode pps present price priority problem profile pros ps
purpose quantity quote rating re read reason recommendation reference references related reminder removed required
resolved responsibilities result results returns risk role rule scope section see sent size skills solution source
sources speakers status step steps subject summary symptoms table tags task tel telephone term thing time tip title to
today todo tomorrow topic total trace transcript type update updated url usage value venue verdict version video warn
warning watch website week what when where who why yesterday
"""
_FIELDS = frozenset((*_FIELD_WORDS.split(), *WEEKDAYS, *ORDINALS, "finally"))
_ALSO_SURNAMES = frozenset(("day", "link", "page", "place", "price", "read", "rule", "see", "to"))


def is_written_as_name(text: str) -> bool:
    """Whether it is like "Ilse van Torren", "Lee, Ann", "COP #2" or "王伟": no word but a particle is in lower case."""
    text = _NICKNAME.sub("", text)
    words = [word for word in text.split() if _SIGN_OF_WORD.search(word)]
    if sum(word not in _PARTICLES for word in words) > _MOST_WORDS_OF_NAME:
        return False
    own = [_PREFIX.sub("", word) for word in words if word not in _PARTICLES and word not in JOINERS]
    if not own or _NO_PART_OF_NAME.search(text) or text.count(",") > 1:
        return False
    if words[0] in JOINERS or words[-1] in JOINERS or _NUMBER.fullmatch(own[0]):
        return False
    return all(_NUMBER.fullmatch(word) or _opens_as_name(word) for word in own)


def may_be_name(text: str) -> bool:
    """Whether it is a name, an address or a user's name such as "ann_k", rather than the start of a sentence."""
    if ADDRESS.fullmatch(text):
        return True
    if is_written_as_name(text):
        return _small_words_of(text) <= _NAMING_WORDS | JOINERS | _PARTICLES or _has_first_name(text)
    is_short = len(text.split()) <= _MOST_WORDS_OF_USER_NAME
    return is_short and _small_words_of(text) <= _NAMING_WORDS - {"a", "an"} and not _NO_PART_OF_NAME.search(text)


def is_sentence(line: str) -> bool:
    """Whether it ends as one. The full stop of "Karen S." or "Bill Turner Jr." belongs to the name."""
    return ends_sentence(line) and not (_SHORTENED_END.search(line) and is_written_as_name(line) and may_be_name(line))


def is_field(text: str) -> bool:
    """Whether a label is like "Note", "Step 2" or "Date of birth", which name what follows and not who says it."""
    words = LETTERS.findall(text.lower().partition(" of ")[0])
    if not words or words[-1] not in _FIELDS or _has_first_name(text) or ADDRESS.fullmatch(text):
        return False
    return len(words) == 1 or words[-1] not in _ALSO_SURNAMES


def has_title(text: str) -> bool:
    """Whether it is like "Mr. Olm", "The Chairman" or "Interviewer"."""
    words = LETTERS.findall(text.lower())
    return not PARTS_IN_TALK.isdisjoint(words[:1] + words[-1:])


def names_someone(text: str) -> bool:
    """Whether it has a common first name, a plain surname, an address, or a part in a talk such as "SPEAKER_01"."""
    is_part = LETTERS.findall(text.lower()) in _LETTERS_OF_PARTS or has_title(text)
    return is_part or _has_first_name(text) or bool(ADDRESS.fullmatch(text) or _SIGN_OF_SURNAME.search(text))


def is_person(text: str) -> bool:
    """Whether it names someone, or has a word that is neither English nor in capitals, as a surname has."""
    return names_someone(text) or (not text.isupper() and is_no_english(text))


def is_full_name(text: str) -> bool:
    """Whether it is a person's name of several words, and not a phrase in capitals such as "Good News"."""
    return " " in text and is_written_as_name(text) and (names_someone(text) or is_no_english(text))


def is_rare_name(text: str) -> bool:
    """Whether it is like "Dov" or "VARROW", which may be a person or a product. "libc", "WaE" and "X-Id" are not."""
    return text.isalpha() and (text.istitle() or text.upper() == text) and is_no_english(text)


def is_no_english(text: str) -> bool:
    """Whether the word list lacks a word of it, as it does most names and few of a glossary's terms."""
    return any(word not in word_list() for word in LETTERS.findall(text.lower()))


def _opens_as_name(word: str) -> bool:
    letter = next(filter(str.isalnum, word), "")
    return letter.isalpha() and not letter.islower()


def _small_words_of(text: str) -> frozenset[str]:
    """Those such as "the" and "we", in lower case. An initial is none."""
    words = (LETTERS.search(word) for word in text.lower().split() if len(word.rstrip(".")) > 1)
    return FUNCTION_WORDS.intersection(word[0] for word in words if word)


def _has_first_name(text: str) -> bool:
    """Whether it opens with one, or has one after its comma."""
    parts = (LETTERS.search(part) for part in text.lower().split(","))
    return any(word and word[0] in FIRST_NAME_GENDERS for word in parts)
