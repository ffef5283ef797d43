"""The separate claims of a long sentence."""

import re
from collections.abc import Iterator, Sequence

from bartgraphsumm_english.grammar.parsing import Parse, Word
from bartgraphsumm_english.grammar.phrases import follows_pause, phrase_end, phrase_start
from bartgraphsumm_english.grammar.verbs import SUBJECTS, subject_word
from bartgraphsumm_english.spans import within

_SHORTEST_SENTENCE = 14
_SHORTEST_CLAIM = 3
_VERBS = ("VERB", "AUX")
# Clauses that open with one of these are stated as facts of their own.
_JOINERS = ("while", "whereas", "although", "though")
_ADDING = ("and", "but", "yet")
_LOOSE_ENDS = re.compile(r"^[\s,;:—–-]+|(?:[\s,;:.—–-]|\b(?:and|but|yet|so)\b)+$")
_DOUBLED_COMMAS = re.compile(r"\s*,(?:\s*,)+")


def split_claims(parse: Parse, start: int, end: int) -> list[str]:
    """Two or more claims that together say what the sentence at these offsets says. None if it cannot be split."""
    sentence = within(parse.words, start, end)
    root = _root_of(sentence) if len(sentence) >= _SHORTEST_SENTENCE else None
    if root is None or root.pos not in _VERBS:
        return []
    openings = {root: ""} | dict(_clauses(parse, root, sentence))
    own: dict[Word, list[Word]] = {verb: [] for verb in openings}
    for word in sentence:
        own[next(each for each in (word, *word.ancestors()) if each in own)].append(word)
    in_order = sorted(own, key=lambda verb: own[verb][0].start)
    claims = [_claim(verb, openings[verb], own[verb]) for verb in in_order]
    if len(claims) < 2 or any(len(claim.split()) < _SHORTEST_CLAIM for claim in claims):
        return []
    return claims


def _root_of(sentence: Sequence[Word]) -> Word | None:
    """None where the parser takes these words for several sentences, or for a part of one."""
    words = set(sentence)
    root, *others = (word for word in sentence if word.head not in words)
    is_whole = root.head is None and sentence[0].index <= root.first and root.last <= sentence[-1].index
    return root if is_whole and not others else None


def _clauses(parse: Parse, root: Word, sentence: Sequence[Word]) -> Iterator[tuple[Word, str]]:
    """The verb of each clause that can stand alone, and the words that it must borrow to do so."""
    stated = [root]
    for verb in stated:
        for child in verb.children:
            if child.pos in _VERBS and (opening := _opening(parse, verb, child)) is not None:
                stated.append(child)
                yield child, opening
    for word in sentence:
        if word.dep == "relcl" and word.head and _is_side_remark(parse, word, stated):
            yield word, _noun_phrase(parse, word.head)


def _opening(parse: Parse, verb: Word, clause: Word) -> str | None:
    has_subject = clause.dependent(*SUBJECTS, "expl") is not None
    is_joined = clause.dep == "advcl" and any(mark.lower in _JOINERS for mark in clause.dependents("mark"))
    is_before_semicolon = clause.dep == "ccomp" and parse.lower_at(clause.last + 1) == ";"
    is_added = clause.dep == "conj" and any(word.lower in _ADDING for word in verb.dependents("cc"))
    if has_subject:
        return "" if is_added or is_joined or is_before_semicolon else None
    subject = subject_word(clause)
    if not is_added or subject is None or verb.dependent("neg"):
        return None
    shares_auxiliaries = clause.tag == verb.tag and not clause.dependent("aux", "auxpass")
    auxiliaries = verb.dependents("aux", "auxpass") if shares_auxiliaries else []
    if clause.tag in ("VB", "VBG") and not auxiliaries and not clause.dependent("aux"):
        return None
    return " ".join([_noun_phrase(parse, subject), *(word.text for word in auxiliaries)])


def _is_side_remark(parse: Parse, clause: Word, stated: Sequence[Word]) -> bool:
    """As in "Lee, who is 54, left". After an object, "which" may mean the whole clause before it."""
    subject, noun = clause.dependent(*SUBJECTS), clause.head
    if subject is None or noun is None or subject.index != clause.first or not follows_pause(parse, clause):
        return False
    is_reported = any(word.dep == "ccomp" and word not in stated for word in clause.ancestors())
    return not is_reported and (subject.lower == "who" or (subject.lower == "which" and noun.dep in SUBJECTS))


def _noun_phrase(parse: Parse, noun: Word) -> str:
    return parse.slice(phrase_start(parse, noun), phrase_end(parse, noun))


def _claim(verb: Word, opening: str, words: list[Word]) -> str:
    is_glue = words[0].lower in _JOINERS or (verb.dep == "relcl" and words[0].dep in SUBJECTS)
    kept = words[1:] if is_glue and verb.head else words
    text = opening
    for before, word in zip([None, *kept], kept, strict=False):
        text += word.text if before and before.end == word.start else f" {word.text}"
    text = _LOOSE_ENDS.sub("", _DOUBLED_COMMAS.sub("", text))
    return f"{text[:1].upper()}{text[1:]}."
