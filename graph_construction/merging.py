"""Which phrases of a cluster are one node: those alike by TF-IDF, unless something in them tells them apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph_construction.lexicon import (
    CONTRASTS,
    DETERMINERS,
    NAME_SUFFIXES,
    NEGATIONS,
    NUMBER_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
)
from graph_construction.names import Name, acronyms, bare_name, gender_of, is_name, is_personal_short_form, words_of

# From this many words a phrase is a statement, whose last word says little about what it is.
_STATEMENT_WORDS = 6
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
    gender: str | None
    # Numbers, negations and words like "north", which two forms of one thing always share.
    marks: frozenset[str]


def merge(counts: Counter[str], threshold: float) -> dict[str, str]:
    """The name of each phrase's node.

    Frequent phrases go first. Each joins its closest group, and only if it fits every phrase there, so "Obama"
    cannot become a bridge from "Barack Obama" to "Michelle Obama".
    """
    phrases = [_analyse(text) for text, _ in counts.most_common()]
    group_of: list[list[_Phrase]] = []
    for phrase, candidates in zip(phrases, _earlier_candidates(phrases, threshold), strict=True):
        groups = (group_of[at] for at, likeness in candidates if _is_close(phrase, phrases[at], likeness, threshold))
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
    return _Phrase(text, words, content, words[before_preposition - 1], named, gender, marks)


def _earlier_candidates(phrases: Sequence[_Phrase], threshold: float) -> Iterator[list[tuple[int, float]]]:
    """For each phrase, the earlier ones that resemble it, with their similarity, closest first."""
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
            yield [(other, -likeness) for likeness, other in earlier[:_CANDIDATES_TRIED]]


def _is_short_form(one: _Phrase, other: _Phrase) -> bool:
    short, full = sorted((one, other), key=lambda phrase: len(phrase.words))
    if not (short.is_name and full.is_name):
        return False
    if short.text.split()[-1].isupper() and len(short.words) == 1 and short.words[0] in acronyms(full.words):
        return True
    return full.gender is not None and is_personal_short_form(short.words, full.words)


def _is_close(one: _Phrase, other: _Phrase, likeness: float, threshold: float) -> bool:
    # Two statements share many words by topic alone.
    return not _are_statements(one, other) or likeness >= (1 + threshold) / 2


def _are_statements(one: _Phrase, other: _Phrase) -> bool:
    return min(len(one.words), len(other.words)) >= _STATEMENT_WORDS


def _fits(one: _Phrase, other: _Phrase) -> bool:
    if one.marks != other.marks or (one.gender and other.gender and one.gender != other.gender):
        return False
    if _is_short_form(one, other):
        return True
    if _are_statements(one, other):
        return not (_capitalized(one) - other.content and _capitalized(other) - one.content)
    short, full = sorted((one, other), key=lambda phrase: len(phrase.content))
    is_list = "and" in full.words and "and" not in short.words
    return short.head == full.head and short.content <= full.content and not is_list


def _capitalized(phrase: _Phrase) -> frozenset[str]:
    return phrase.content.intersection(words_of(" ".join(word for word in phrase.text.split() if word[0].isupper())))


def _name(group: list[_Phrase]) -> str:
    """The fullest proper name, or else the most frequent phrase."""
    names = [phrase for phrase in group if phrase.is_name]
    return max(names, key=lambda phrase: len(phrase.words)).text if names else group[0].text
