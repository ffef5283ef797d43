"""The lines of a conversation or of a report, each with the sentence that it stands for."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping

from bartgraphsumm.moments.lines import Genre, Line, Lines
from bartgraphsumm.selection.grades import Grade
from bartgraphsumm.selection.sentences import Sentence, sentences_of
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.words import one_line

# A transcriber's note such as "{vocalsound}", and an "um" with its commas. "Uh-huh" is an answer.
_NOISE = re.compile(r"\{[a-z]+\}|(?:, ?| , )?(?<![\w'’-])(?:[Uu]m+|[Uu]h+|[Ee]rm)(?![\w'’-])(?: ?,)?")
_STUTTER = re.compile(r"(?i)\b((?:i|we|you|it|the|a|and|to|of|in|if|so|but|they)(?:'\w+)?)(?: \1(?![\w'’-]))+")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,.?!](?: |$)|'(?:s|re|m|ll|ve|d)\b)")


def lines_of(genre: Genre, documents: Mapping[int, Document]) -> tuple[Lines, list[Sentence]]:
    """Headings, tables, furniture and broken sentences are no lines, but whatever someone says is one."""
    starts = {number: [block.start for block in document.blocks] for number, document in documents.items()}
    turns: dict[tuple[int, int], int] = {}
    lines, sentences = [], []
    part, heading = 0, ""
    for sentence in sentences_of(documents, keeps_voice=True):
        place, speaker = sentence.place, sentence.frame.speaker
        if sentence.role is Role.HEADING:
            part, heading = part + 1, sentence.said
        text = one_line(sentence.text.removeprefix(f"{speaker}: "))
        if speaker:
            text = _without_noise(text)
        if has_words(text) and (speaker or sentence.grade in (Grade.STORY, Grade.ASIDE)):
            turn = turns.setdefault((place.document, bisect_right(starts[place.document], place.start)), len(turns))
            lines.append(Line(text, speaker, turn, part, heading))
            sentences.append(sentence)
    people = [speaker for speaker, _ in Counter(line.speaker for line in lines if line.speaker).most_common()]
    return Lines(genre, lines, people), sentences


def _without_noise(said: str) -> str:
    plain = _STUTTER.sub(r"\1", _SPACE_BEFORE_MARK.sub("", one_line(_NOISE.sub(" ", said)))).lstrip(",.?! ")
    return plain[:1].upper() + plain[1:] if said[:1].isupper() else plain
