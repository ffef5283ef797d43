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
        if not verbs:
            continue
        nearest = 0
        for word in quoted:
            while nearest + 1 < len(verbs) and _distance(verbs[nearest + 1], word) <= _distance(verbs[nearest], word):
                nearest += 1
            verb = verbs[nearest]
            # The parser often takes the speaker in "said Lee" for an object.
            speaker = subject_word(verb) or verb.dependent("dobj", "npadvmod")
            if speaker:
                speakers[word.index] = speaker
    return speakers


def _split_line(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """A line's quoted words, and the reporting verbs outside its quotations."""
    quoted, verbs = [], []
    is_inside = False
    for word in words:
        if word.text == '"':
            is_inside = not is_inside
        elif word.text in ("“", "``"):
            is_inside = True
        elif word.text in ("”", "''"):
            is_inside = False
        elif is_inside:
            quoted.append(word)
        elif word.pos == "VERB" and word.lemma in REPORTING_VERBS:
            verbs.append(word)
    return quoted, verbs


def _distance(verb: Word, word: Word) -> tuple[int, int]:
    return abs(verb.sentence - word.sentence), abs(verb.index - word.index)
