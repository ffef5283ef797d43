"""Who says "I" in a quotation."""

from itertools import groupby

from graph_construction.english.clauses import subject_word
from graph_construction.english.parsing import Parse, Word
from graph_construction.lexicon import REPORTING_VERBS


def find_speakers(parse: Parse) -> dict[int, Word]:
    """For the index of each quoted word, the subject of the nearest "said" in its paragraph."""
    speakers = {}
    for _, line in groupby(parse.words, key=lambda word: word.line):
        quoted, verbs = _split_line(list(line))
        at = 0
        for word in quoted if verbs else ():
            while at + 1 < len(verbs) and _distance(verbs[at + 1], word) <= _distance(verbs[at], word):
                at += 1
            if speaker := subject_word(verbs[at]) or verbs[at].dependent("dobj", "npadvmod"):
                speakers[word.index] = speaker
    return speakers


def _split_line(words: list[Word]) -> tuple[list[Word], list[Word]]:
    quoted, verbs = [], []
    is_inside = False
    for word in words:
        if word.text in ('"', "“", "”", "``", "''"):
            is_inside = not is_inside if word.text == '"' else word.text in ("“", "``")
        elif is_inside:
            quoted.append(word)
        elif word.pos == "VERB" and word.lemma in REPORTING_VERBS:
            verbs.append(word)
    return quoted, verbs


def _distance(verb: Word, word: Word) -> tuple[int, int]:
    return abs(verb.sentence - word.sentence), abs(verb.index - word.index)
