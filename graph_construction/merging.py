"""Which phrases of a cluster are one node: those alike by TF-IDF, unless something in them tells them apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from graph_construction.lexicon import (
    CLAUSE_WORDS,
    CONTRASTS,
    DETERMINERS,
    NAME_SUFFIXES,
    NEGATIONS,
    NUMBER_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
    PRONOUNS,
)
from graph_construction.names import Name, acronyms, bare_name, gender_of, is_name, is_personal_short_form, words_of

_MAX_NOUN_PHRASE_WORDS = 6
# Two statements share many words by topic alone, so this share of all their words has to be common.
_STATEMENT_OVERLAP = 0.75
_ROWS_AT_ONCE = 1024
_CANDIDATES_TRIED = 20
_UNWEIGHTED = DETERMINERS | POSSESSIVES | PREPOSITIONS | {"and"}


@dataclass(frozen=True)
class _Phrase:
    text: str
    words: Name
    content: frozenset[str]
    head: str
    is_name: bool
    is_statement: bool
    gender: str | None
    # Numbers, negations and words like "north", which two forms of one thing always share.
    marks: frozenset[str]


def merge(counts: Counter[str], threshold: float) -> dict[str, str]:
    """The name of each phrase's node.

    Frequent phrases go first. Each joins its closest group, and only if it fits every phrase there, so "Obama"
    cannot become a bridge from "Barack Obama" to "Michelle Obama".
    """
    phrases = [_analyse(text) for text, _ in sorted(counts.items(), key=lambda item: (-item[1], len(item[0].split())))]
    group_of: list[list[_Phrase]] = []
    for phrase, candidates in zip(phrases, _earlier_candidates(phrases, threshold), strict=True):
        groups = (group_of[at] for at in candidates)
        group = next((group for group in groups if all(_fits(phrase, member) for member in group)), [])
        group.append(phrase)
        group_of.append(group)
    names = {id(group): _name(group) for group in group_of if len(group) > 1}
    return {phrase.text: names.get(id(group), phrase.text) for phrase, group in zip(phrases, group_of, strict=True)}


def _analyse(text: str) -> _Phrase:
    spoken, named = words_of(text), is_name(text)
    words = bare_name(spoken) if named else tuple(word for word in spoken if word not in DETERMINERS)
    words = words or (text.lower(),)
    before_preposition = next((at for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words))
    marks = frozenset(
        "not" if word.endswith("n't") else word
        for word in words
        if word.endswith("n't")
        or any(map(str.isdigit, word))
        or any(word in kind for kind in (NUMBER_WORDS, NEGATIONS, CONTRASTS, NAME_SUFFIXES))
    )
    content = frozenset(words) - _UNWEIGHTED or frozenset(words)
    gender = gender_of(spoken) if named and len(spoken) > 1 else None
    return _Phrase(
        text, words, content, words[before_preposition - 1], named, not named and _is_statement(spoken), gender, marks
    )


def _is_statement(words: Name) -> bool:
    """Whether a phrase is more than a noun with its modifiers, judged without a parse."""
    opening = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    if not 0 < len(opening) <= _MAX_NOUN_PHRASE_WORDS or any(word in DETERMINERS | POSSESSIVES for word in opening[1:]):
        return True
    if any(word.endswith("ed") for word in opening[1:-1]):
        return True
    return "to" in words or any(
        word in CLAUSE_WORDS or (word in PRONOUNS and word not in POSSESSIVES) for word in words
    )


def _earlier_candidates(phrases: Sequence[_Phrase], threshold: float) -> Iterator[list[int]]:
    """For each phrase, the earlier ones that resemble it, closest first."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not phrases:
        return
    # scikit-learn's idf is never below 1, so a word that is everywhere still counts.
    vectors = TfidfVectorizer(analyzer=lambda phrase: sorted(phrase.content)).fit_transform(phrases)
    namesakes: dict[str, list[int]] = defaultdict(list)
    for first in range(0, len(phrases), _ROWS_AT_ONCE):
        block = (vectors[first : first + _ROWS_AT_ONCE] @ vectors[: first + _ROWS_AT_ONCE].T).tocsr()
        block.data = block.data.round(9)
        block.data[block.data < threshold] = 0
        block.eliminate_zeros()
        for at, (start, end) in enumerate(zip(block.indptr, block.indptr[1:], strict=False), first):
            similar = dict(zip(block.indices[start:end].tolist(), block.data[start:end].tolist(), strict=True))
            phrase = phrases[at]
            for key in (phrase.words[-1], *sorted(acronyms(phrase.words))) if phrase.is_name else ():
                tried = namesakes[key][:_CANDIDATES_TRIED]
                similar |= {other: 1.0 for other in tried if _is_short_form(phrase, phrases[other])}
                namesakes[key].append(at)
            earlier = sorted((-likeness, other) for other, likeness in similar.items() if other < at)
            yield [other for _, other in earlier[:_CANDIDATES_TRIED]]


def _is_short_form(one: _Phrase, other: _Phrase) -> bool:
    short, full = sorted((one, other), key=lambda phrase: len(phrase.words))
    if not (short.is_name and full.is_name):
        return False
    if short.text.split()[-1].isupper() and len(short.words) == 1 and short.words[0] in acronyms(full.words):
        return True
    return full.gender is not None and is_personal_short_form(short.words, full.words)


def _fits(one: _Phrase, other: _Phrase) -> bool:
    if one.marks != other.marks or (one.gender and other.gender and one.gender != other.gender):
        return False
    if _is_short_form(one, other):
        return True
    if one.is_statement or other.is_statement:
        names_agree = _capitalized(one) <= other.content and _capitalized(other) <= one.content
        return names_agree and len(one.content & other.content) >= _STATEMENT_OVERLAP * len(one.content | other.content)
    short, full = sorted((one, other), key=lambda phrase: len(phrase.content))
    is_list = "and" in full.words and "and" not in short.words
    return short.head == full.head and short.content <= full.content and not is_list


def _capitalized(phrase: _Phrase) -> frozenset[str]:
    return phrase.content.intersection(words_of(" ".join(word for word in phrase.text.split() if word[0].isupper())))


def _name(group: list[_Phrase]) -> str:
    """The fullest proper name, or else the most frequent phrase."""
    names = [phrase for phrase in group if phrase.is_name]
    # A known first name shows where the name starts, so "Mountaineer Ann Lee" loses to "Ann Lee".
    return min(names, key=lambda name: (not name.gender, -len(name.words), len(name.text)), default=group[0]).text
