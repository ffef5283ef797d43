"""The units in which a summary is revised, and the source's own sentences that can stand in for one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from bartgraphsumm.selection.sentences import Kind, Sentence
from bartgraphsumm.text.places import Place

_LEANS_BACK = re.compile(r'"|(?:He|She|They|His|Her|Their|It|But|That|This|Those|Such|Thus|Instead|Still|Another)\b')
_OPENS_QUOTATION = re.compile(r'(?:^|\s)"[^"]*$')


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


Unit = TypeVar("Unit", bound=_HasText)


def passages_of(sentences: Iterable[Unit]) -> Iterator[list[Unit]]:
    """Single sentences, and the runs that one quotation spans. A quotation that never ends is left out."""
    passage: list[Unit] = []
    for sentence in sentences:
        passage.append(sentence)
        text = re.sub("[“”]", '"', text_of(passage))
        if not (text.count('"') % 2 and _OPENS_QUOTATION.search(text)):
            yield passage
            passage = []


def text_of(passage: Sequence[_HasText]) -> str:
    return " ".join(sentence.text for sentence in passage)


def leans_back(text: str) -> bool:
    """Whether it opens as if it needed the sentence before it."""
    return bool(_LEANS_BACK.match(text))


class StandIns:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = [sentence for sentence in sentences if sentence.kind is Kind.STORY]

    def at(self, places: Iterable[Place]) -> Iterator[Sentence]:
        """The sentences at these places that can stand alone."""
        for place in places:
            own = next((sentence for sentence in self.sentences if sentence.place.overlaps(place)), None)
            if own and not leans_back(own.text):
                yield own
