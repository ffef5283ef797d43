"""Names and outlets in a summary that no source has, or that it spells otherwise."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from rapidfuzz import fuzz, process

from bartgraphsumm.faithfulness.credits import is_credited
from bartgraphsumm.faithfulness.marks import Hint, Mark
from bartgraphsumm.faithfulness.name_forms import may_be_one_word, other_forms, roots_of
from bartgraphsumm.inputs.vocabulary import Vocabulary
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.first_names import FIRST_NAME_GENDERS
from bartgraphsumm_english.grammar.parsing import Word
from bartgraphsumm_english.grammar.verbs import SUBJECTS
from bartgraphsumm_english.hyphens import word_list
from bartgraphsumm_english.lexicon import CAPITAL, FUNCTION_WORDS, TITLES
from bartgraphsumm_english.names import Name, acronyms, joined_names, name_words, names_in
from bartgraphsumm_english.spans import within
from bartgraphsumm_english.terms import without_accents

_CAPITALIZED_WORD = re.compile(rf"\b(?:{CAPITAL}['’])?{CAPITAL}[^\W\d_]+")
_NO_NAMES = TITLES | FUNCTION_WORDS
# The endings of "TVs" and "DIYers", and characters without width.
_NO_PART_OF_WORD = re.compile(r"(?<=[A-Z]{2})(?:s|ers?)\b|[\xad\u200b-\u200d\u2060\ufeff]")
_LOST_SPACE = re.compile(r"(?<=\w['’]s)(?=[A-Z])")
_ACRONYM_IN_BRACKETS = re.compile(r" \(([A-Z]{2,12})\)")
# In percent of their letters.
_NEARLY_SAME = 78
_SHORTEST_MISSPELT = 4
_LONGEST_ACRONYM = 12


class SourceNames:
    def __init__(self, documents: Sequence[Document]) -> None:
        words = [word for document in documents for word in _plain_words(document.text)]
        self._plain_text = f" {' '.join(words)} "
        self._roots = set().union(*map(roots_of, set(words)), *map(_acronyms_in, documents))
        # Many an abbreviation is a word too, as "us", "ill" and "sat" are, so it needs a capital if the text has any.
        named = {name.text for each in documents for name in each.names}
        self._named: set[str] = set()
        for own in map(_plain_words, named.union(each.text for each in documents if each.text.islower())):
            self._named.update(own, map("".join, pairwise(own)))
        self._roots.update(self._named, *map(other_forms, self._named))
        # For each word of a name, the words that follow it in a name, and "" if it ends one.
        self._followers: dict[str, set[str]] = defaultdict(set)
        for document in documents:
            for name in document.names:
                for word, follower in pairwise([*_CAPITALIZED_WORD.findall(name.text), ""]):
                    self._followers[word].add(follower)

    def doubts(self, summary: Document, start: int, end: int) -> Iterator[Mark | Hint]:
        """For the summary's sentence at these offsets. Marks count from its start."""
        sentence, words = summary.text[start:end], summary.parse.words
        names = names_in(sentence)
        for whole in joined_names(sentence, names):
            if self._has_acronym(whole.text) or self._is_spelled_out(sentence, whole) or self._is_cut(sentence, whole):
                continue
            parts = within(names, whole.start, whole.end)
            proper = [part for part in parts if _is_proper(part, within(words, start + part.start, start + part.end))]
            marks = [mark for part in proper if (mark := self._mark_on(part))]
            if is_credited(sentence, whole) and self._is_unknown_outlet(whole):
                reason = f"It credits “{whole.text}”, a name that no source has."
                yield Mark("attribution", whole.start, whole.end, reason)
            elif not marks or any(mark.kind == "spelling" for mark in marks):
                yield from marks
            elif self._may_be_alias(whole, within(words, start + whole.start, start + whole.end)):
                yield Hint("alias")
            else:
                yield from [self._unknown(whole)] if len(marks) == len(parts) else marks

    def _may_be_alias(self, name: Name, words: Sequence[Word]) -> bool:
        """Whether the sources may well say it otherwise: "Euro" for "European", or "NFL" for "American football"."""
        unknown = self._unknown_words(name.text, name.opens_sentence)
        nationalities = {word.lower for word in words if word.entity == "NORP"}
        only_describes = all(word in nationalities or _is_ordinary(word) for word in unknown)
        return only_describes or any(may_be_one_word(word, known) for word in unknown for known in self._named)

    def _is_spelled_out(self, sentence: str, name: Name) -> bool:
        """As in "the Centers for Disease Control and Prevention (CDC)", where the source has the short form."""
        short = _ACRONYM_IN_BRACKETS.match(sentence, name.end)
        return short is not None and short[1].lower() in self._named

    def _is_cut(self, sentence: str, name: Name) -> bool:
        """A writer that runs out of tokens may stop inside a name."""
        return name.end == len(sentence) and f" {' '.join(_plain_words(name.text))}" in self._plain_text

    def _is_unknown_outlet(self, name: Name) -> bool:
        words = [word for word in _plain_words(name.text.removeprefix("The ")) if word not in TITLES]
        if not words or self._has_phrase(words):
            return False
        # "New York" and "times" may both be there without the New York Times.
        is_by_chance = len(words) > 2 and not self._has_phrase(words[-2:])
        return is_by_chance or bool(self._unknown_words(name.text, name.opens_sentence))

    def _mark_on(self, name: Name) -> Mark | None:
        is_unknown = self._unknown_words(name.text, name.opens_sentence) and not self._has_acronym(name.text)
        spelling = self._spelling_of(name.text) if is_unknown else self._unmixed(name.text)
        if spelling:
            return Mark("spelling", name.start, name.end, f"The source has {spelling}, not {name.text}.")
        return self._unknown(name) if is_unknown else None

    def _unknown(self, name: Name) -> Mark:
        """It would mislead to say that no source has Wayne Rooney, where one says "Rooney"."""
        unknown, words = self._unknown_words(name.text, name.opens_sentence), name.text.split()
        new = [word for word in words if unknown.intersection(_plain_words(word))]
        part = f"the “{'” or “'.join(new)}” of " if 0 < len(new) < sum(not word.islower() for word in words) else ""
        return Mark("name", name.start, name.end, f"No source has {part}“{name.text}”.")

    def _spelling_of(self, name: str) -> str | None:
        """The source's name that differs from this one by a letter or two."""
        respelt = _CAPITALIZED_WORD.sub(lambda word: self._nearest_word(word[0]), name)
        last_words = _plain_words(respelt)[-2:]
        return respelt if self._has_phrase(last_words) and not self._unknown_words(respelt) else None

    def _nearest_word(self, word: str) -> str:
        if len(word) < _SHORTEST_MISSPELT or not self._unknown_words(word) or _is_ordinary(word.lower()):
            return word
        found = process.extractOne(word, list(self._followers), scorer=fuzz.ratio, score_cutoff=_NEARLY_SAME)
        return found[0] if found else word

    def _unmixed(self, name: str) -> str | None:
        """The source's own name, where this one doubles a word or gives one person's first name to another."""
        for first, last in pairwise(name.split()):
            followers = self._followers.get(first, {""})
            if last in followers or self._has_phrase(_plain_words(f"{first} {last}")) or not any(followers):
                continue
            is_mixed = first.lower() in FIRST_NAME_GENDERS and "" not in followers and last in self._followers
            has_middle_name = any(last in self._followers.get(follower, ()) for follower in followers)
            if first == last or (is_mixed and not has_middle_name):
                return f"{first} {max(followers)}"
        return None

    def _unknown_words(self, name: str, opens_sentence: bool = False) -> set[str]:
        words = _plain_words(" ".join(part for part in re.split(r"[ -]", name) if not part.islower()))
        if self._has_phrase(words):
            return set()
        # One text has "Super Bowl" where another has "Superbowl".
        excused = {word for pair in pairwise(words) if "".join(pair) in self._roots for word in pair}
        # And "T20" where another has "Twenty20".
        excused.update(word for word, after in pairwise(words) if after.isdigit() and word[0] + after in self._named)
        # Any word opens a sentence with a capital, so there only one that is no common word counts.
        if opens_sentence and words and _is_ordinary(words[0]):
            excused.add(words[0])
        doubted = set(words) - excused - _NO_NAMES
        return {word for word in doubted if len(word) > 2 and self._roots.isdisjoint(roots_of(word))}

    def _has_phrase(self, words: Sequence[str]) -> bool:
        # An address has the words run together.
        return f" {' '.join(words)} " in self._plain_text or (len(words) > 1 and "".join(words) in self._plain_text)

    def _has_acronym(self, name: str) -> bool:
        # Most pairs of initials are some word's too.
        return any(len(short) > 2 or short in self._named for short in acronyms(name_words(name)) & self._roots)


def _acronyms_in(document: Document) -> Iterator[str]:
    """The acronyms of each name, and of each of its endings: "the US Justice Department" gives "jd" too."""
    for name in {*document.names, *joined_names(document.text, document.names)}:
        words = name_words(name.text)[-_LONGEST_ACRONYM:]
        for start in range(len(words)):
            yield from acronyms(words[start:])


def _is_proper(name: Name, words: Sequence[Word]) -> bool:
    """Capitals alone make no name of "Yep", "Click" or "Key Points". `words` are the name's, parsed."""
    if any(word.text.isalpha() and word.lower not in word_list() for word in words):
        return True
    if name.opens_sentence and len(words) == 1 and words[0].dep not in (*SUBJECTS, "poss", "compound", "amod"):
        return False
    return any(word.entity or (word.pos == "PROPN" and not _is_ordinary(word.lower)) for word in words)


def _plain_words(text: str) -> list[str]:
    """The words in lower case and without accents, split at hyphens, apostrophes and digits."""
    words = name_words(without_accents(_NO_PART_OF_WORD.sub("", _LOST_SPACE.sub(" ", text))))
    return [part for word in words for part in re.findall(r"[^\W\d_]+|\d+", word)]


def _is_ordinary(word: str) -> bool:
    """Whether a word is common, and no name. BART's vocabulary has one token for each such word in lower case."""
    if word in FIRST_NAME_GENDERS:
        return False
    return len(_vocabulary().encode(" " + word)) == 1 or word.endswith(("ing", "ed", "ly"))


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary.load()
