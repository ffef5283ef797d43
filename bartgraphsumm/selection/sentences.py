"""A cluster's sentences, and what each needs if it is to stand alone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum

from bartgraphsumm.selection.concepts import WORD
from bartgraphsumm.selection.furniture import dateline_length, is_caption_line, is_furniture
from bartgraphsumm.selection.quotations import closed, split_quoted
from bartgraphsumm.text.places import Place
from bartgraphsumm.text.prose import count_words, is_finished, words_of
from bartgraphsumm.text.stemmer import stem
from graph_construction.lexicon import CLAUSE_WORDS, FUNCTION_WORDS, PERSON_NOUNS
from graph_construction.sentences import sentence_spans

# Past this, a quotation is too long to take whole, or its closing mark was lost.
_LONGEST_QUOTATION = 90
_FEWEST_WORDS = 5
# A sentence this short with nothing like a verb is a caption or an address.
_LONGEST_LABEL = 10
# The fewest words around a quotation that can say who speaks.
_ATTRIBUTION_WORDS = 2

_LINE = re.compile(r".+")
_OWN_VOICE = re.compile(r"(?<!War )\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us|[Yy]our?)\b(?![.-]\w|\. [A-Z])")
# Two sentences run together, a cut teaser, or markup.
_DAMAGE = re.compile(
    r"""[a-z]["”]\ ["“][A-Z] | [a-z]{2}[.!?]["”]?[A-Z][a-z] | (?:\.\.\.|…)(?:\ [A-Z]|\W{0,3}$) | _\w | \w_ | [<>{}]""",
    re.VERBOSE,
)
_PERSONAL_PRONOUN = re.compile(r"\b(?:he|she|his|her|him)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"""\W*(?:(?:but|and|yet|so|now|then|still|however),?\ )?
    (?: they | their | its | these | those | such | that | both | neither | others | another | instead | otherwise
      | the\ (?:latter|other|same) | (?:some|many|most|all|one|none|each)\ of\ (?:them|those|these)
      | this(?!\ (?:week|month|year|morning|summer|fall|winter|spring))
      | it(?!(?:['’]s|\ is|\ was)\ (?:not\ (?:yet\ |immediately\ )?clear|unclear|unknown)) )\b
    | .*",?\ (?:they|it)\ \w+""",
    re.IGNORECASE | re.VERBOSE,
)
# Often capitalized, and no one's name.
NOT_NAMES = FUNCTION_WORDS.union(
    words_of("""monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december last later earlier asked once today yesterday meanwhile""")
)


class Kind(Enum):
    STORY = "story"
    # A headline, a question, the writer's own voice, a broken quotation: fit for a summary only if little else is.
    ROUGH = "rough"
    FURNITURE = "furniture"


@dataclass(frozen=True)
class Sentence:
    """A sentence, or those that share one quotation.

    text: what stands at `place`, with a closing mark if its quotation runs on.
    needs_previous: its pronoun's antecedent or its speaker is in the sentence before.
    quoted_share: how much of it is within quotation marks.
    """

    place: Place
    text: str
    kind: Kind
    needs_previous: bool = False
    quoted_share: float = 0


def sentences_of(documents: Mapping[int, str]) -> Iterator[Sentence]:
    """Each sentence that has words, without its dateline. `documents` go by their places in the cluster."""
    for number, document in documents.items():
        for line in _LINE.finditer(document):
            yield from _sentences_in(line, number)


def _sentences_in(line: re.Match[str], document: int) -> Iterator[Sentence]:
    is_caption = is_caption_line(line[0])
    is_in_quotation = False
    for start, end in _spans(line[0]):
        text = line[0][start:end]
        if not WORD.search(text):
            continue
        place = Place(document, line.start() + start, line.start() + end)
        narration, lacking = split_quoted(text)
        quoted_share = 1 - len(narration) / len(text)
        if is_caption or is_furniture(text):
            yield Sentence(place, text, Kind.FURNITURE)
        elif is_in_quotation or lacking is None or _is_rough(text, narration):
            yield Sentence(place, text, Kind.ROUGH, quoted_share=quoted_share)
        else:
            yield Sentence(place, closed(text, lacking), Kind.STORY, _needs_previous(narration), quoted_share)
        if lacking != "" or narration != text:
            is_in_quotation = bool(lacking)


def _spans(line: str) -> Iterator[tuple[int, int]]:
    """The line's sentences, with those of one quotation joined."""
    skipped = dateline_length(line)
    spans = [(start + skipped, end + skipped) for start, end in sentence_spans(line[skipped:])]
    first = 0
    while first < len(spans):
        last = _last_of_quotation(line, spans, first)
        start, end = spans[first][0], spans[last][1]
        yield start + dateline_length(line[start:end]), end
        first = last + 1


def _last_of_quotation(line: str, spans: list[tuple[int, int]], first: int) -> int:
    for last in range(first, len(spans)):
        text = line[spans[first][0] : spans[last][1]]
        _, lacking = split_quoted(text)
        if lacking is None or count_words(text) > _LONGEST_QUOTATION:
            return first
        if not lacking:
            return last
    return len(spans) - 1


def _is_rough(text: str, narration: str) -> bool:
    """`narration` is the text without what it quotes."""
    return (
        count_words(text) < _FEWEST_WORDS
        or not is_finished(text)
        or text.isupper()
        or (count_words(text) <= _LONGEST_LABEL and not any(map(_may_be_verb, WORD.findall(text))))
        or text.count("(") != text.count(")")
        or narration.endswith("?")
        or bool(_OWN_VOICE.search(narration) or _DAMAGE.search(text))
    )


def _may_be_verb(word: str) -> bool:
    """An auxiliary, or an inflected word: the stemmer knows irregular forms too."""
    is_inflected = word.islower() and stem(word) != word and not word.endswith("ing")
    return is_inflected or word in CLAUSE_WORDS


def _needs_previous(narration: str) -> bool:
    if len(words_of(narration)) < _ATTRIBUTION_WORDS or _POINTS_BACK.match(narration):
        return True
    pronoun = _PERSONAL_PRONOUN.search(narration)
    return pronoun is not None and not _mentions_someone(narration[: pronoun.start()])


def _mentions_someone(text: str) -> bool:
    for word in re.findall(r"\w+", text):
        lower = word.lower()
        if lower in PERSON_NOUNS or (word[0].isupper() and lower not in NOT_NAMES):
            return True
    return False
