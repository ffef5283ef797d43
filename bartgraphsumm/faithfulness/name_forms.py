"""The forms of one name: "Germany" and "German", "February" and "Feb.", "Britain" and "UK"."""

from bartgraphsumm_english.first_names import FIRST_NAME_GENDERS
from bartgraphsumm_english.lexicon import MONTHS, WEEKDAYS
from bartgraphsumm_english.stemmer import stem

_ENDINGS = "s a e i n o y an ia ic ain ans ese ian ish ism ist ity ium ians land"
_SHORTEST_ROOT = 4
# Those that no ending explains. The words of one name are run together.
_SAME = """
us usa america unitedstates, uk gb britain briton unitedkingdom, england english, france french,
spain spanish spaniard, wales welsh, ireland irish, scotland scottish scot, netherlands holland dutch,
denmark danish dane, poland polish, sweden swedish swede, finland finnish, norway norwegian, switzerland swiss,
greece greek, turkey turkish turk, portugal portuguese, cyprus cypriot, lebanon lebanese, afghanistan afghan,
thailand thai, philippines filipino, peru peruvian, arabia arab, saudiarabia saudi, united utd, saint st, mount mt,
fort ft, television tv, tuesday tues, thursday thurs,
september sept, alabama ala, arizona ariz, arkansas ark, california calif, colorado colo, connecticut conn, florida fla,
georgia ga, illinois ill, indiana ind, kansas kan, kentucky ky, louisiana la, maryland md, massachusetts mass,
michigan mich, minnesota minn, mississippi miss, missouri mo, montana mont, nebraska neb, nevada nev, oklahoma okla,
oregon ore, pennsylvania pa, tennessee tenn, vermont vt, virginia va, washington wash, wisconsin wis, wyoming wyo
"""
_GROUPS = [*(set(forms.split()) for forms in _SAME.split(",")), *({name, name[:3]} for name in (*MONTHS, *WEEKDAYS))]


def roots_of(word: str) -> set[str]:
    """Of a word in lower case. Two forms of one name have a root in common."""
    if word in FIRST_NAME_GENDERS:
        return {word}
    cut = {word.removesuffix(ending) for ending in _ENDINGS.split()}
    return {word, stem(word), *(root for root in cut if len(root) >= _SHORTEST_ROOT)}


def may_be_one_word(one: str, other: str) -> bool:
    """Whether either may be short for the other, as "euro" is for "european" and "bdr" for "bombardier"."""
    short, long = sorted((one, other), key=len)
    if len(short) >= _SHORTEST_ROOT and long.startswith(short):
        return short not in FIRST_NAME_GENDERS
    letters = iter(long)
    is_contraction = len(short) > 1 and set(short).isdisjoint("aeiouy") and (short[0], short[-1]) == (long[0], long[-1])
    return is_contraction and all(letter in letters for letter in short)


def other_forms(word: str) -> set[str]:
    """The abbreviations and irregular forms of a word in lower case."""
    roots = roots_of(word)
    return {form for forms in _GROUPS if not forms.isdisjoint(roots) for form in forms}
