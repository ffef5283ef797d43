"""When two names are forms of one name."""

import re

from graph_construction.first_names import FIRST_NAME_GENDERS
from graph_construction.lexicon import COMPANY_SUFFIXES, FEMALE_NOUNS, MALE_NOUNS, TITLES

Name = tuple[str, ...]

_WORD = re.compile(r"\w+(?:[-'’]\w\w+)*")
_UNSPOKEN = ("of", "and", "for", "the", "on", "in")
_NAME_JOINERS = ("of", "for", "the", "&", "de", "del", "da", "la", "van", "von", "der", "bin", "al")
_NOT_NAME_OPENERS = ("a", "an", "this", "that", "his", "her", "its", "their", "my", "our")


def words_of(text: str) -> Name:
    """ "U.S." is one word, and so is "O'Neill"; a possessive ending is none."""
    text = re.sub(r"['’]s\b", "", re.sub(r"(?<=\b\w)\.(?=\w\b)", "", text))
    return tuple(word.replace("’", "'") for word in _WORD.findall(text.lower()))


def bare_name(words: Name) -> Name:
    """Without an article, titles or a company's legal form."""
    start = max(
        (at + 1 for at, word in enumerate(words[:-1]) if word in TITLES and words[at + 1] not in _UNSPOKEN), default=0
    )
    words = words[start:]
    if len(words) > 1 and words[0] == "the":
        words = words[1:]
    return words[:-1] if len(words) > 1 and words[-1] in COMPANY_SUFFIXES else words


def gender_of(words: Name) -> str | None:
    for word in words[:-1] or words:
        if word in MALE_NOUNS or word in FEMALE_NOUNS:
            return "male" if word in MALE_NOUNS else "female"
    return FIRST_NAME_GENDERS.get(bare_name(words)[0]) if words else None


def is_personal_short_form(short: Name, full: Name) -> bool:
    """A first name, a surname, or both without the middle names."""
    if not 0 < len(short) < len(full):
        return False
    surname = full[-2] if full[-1] in ("jr", "sr") and short[-1] != full[-1] and len(short) == 1 else full[-1]
    if len(short) == 1:
        return short[0] in (full[0], surname)
    return short == full[-len(short) :] or short == (full[0], surname)


def acronyms(full: Name) -> set[str]:
    """ "Department of Justice" gives "doj" and "dj"."""
    if len(full) < 2:
        return set()
    spoken = [word for word in full if word not in _UNSPOKEN]
    return {"".join(word[0] for word in words) for words in (full, spoken) if len(words) > 1}


def is_name(text: str) -> bool:
    """Whether a phrase is a proper name and no more. A lone word that opens a sentence passes too."""
    words = text.split()[text[:4].lower() == "the " :]
    if not words or words[0].lower() in _NOT_NAME_OPENERS or re.search(r"['’]s? |,|-[a-z]+-[a-z]", text):
        return False
    return words[-1][0].isupper() and all(word[0].isupper() or word in _NAME_JOINERS for word in words)
