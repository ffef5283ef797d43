"""A cluster's documents as a model is shown them: whole, in parts, or around some places."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from bartgraphsumm.text.places import Place
from bartgraphsumm.text.tagging import tagged
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.sentences import sentence_spans
from bartgraphsumm_english.words import one_line

Item = TypeVar("Item")

# A longer block is cut at its sentences, and a longer sentence anywhere, so that each piece fits into any part.
_LONGEST_PIECE = 400
_LONGEST_HEADING = 100
_GAP = "[…]"


class Material:
    """`names` is by the documents' places in their cluster. Only what is `kept` is shown, if anything is."""

    def __init__(
        self,
        documents: Mapping[int, Document],
        names: Sequence[str],
        cost: Callable[[str], int],
        kept: Sequence[Place] | None = None,
    ) -> None:
        self.documents, self._names, self._cost = documents, names, cost
        blocks = (Place(number, each.start, each.end) for number, own in documents.items() for each in own.blocks)
        self.pieces = [piece for place in (blocks if kept is None else kept) for piece in self._cut(place)]

    def text_of(self, pieces: Sequence[Place]) -> str:
        """Each document in its tags, under its name and date. A gap is marked."""
        texts = []
        for number, group in groupby(pieces, lambda piece: piece.document):
            own = list(group)
            texts.append(self._head(number) + "".join(map(self._shown, [None, *own], own)))
        return tagged("document", texts)

    def in_parts(self, room: int) -> list[list[Place]]:
        """All the pieces, in runs of about equal length that each fit into so many tokens."""
        # A part that starts within a document repeats its name, the heading and the speaker.
        opening = max(self._cost(self.text_of([each])) - self._cost(self._words_of(each)) for each in self.pieces)
        return packed(self.pieces, self._costs, room - opening)

    def around(self, places: Sequence[Place], room: int) -> list[Place]:
        """The pieces that are nearest to these places and fit into so many tokens, in their own order."""
        centres = [at for place in places for at, piece in enumerate(self.pieces) if piece.overlaps(place)] or [0]
        reach = range(len(self.pieces))
        by_nearness = (at + step for distance in reach for at in centres for step in (distance, -distance))
        chosen: set[int] = set()
        for at in by_nearness:
            if at in reach and at not in chosen:
                room -= self._cost(self.text_of([self.pieces[at]])) if at in centres else self._costs[at]
                if room < 0:
                    break
                chosen.add(at)
        return [self.pieces[at] for at in sorted(chosen)]

    def quoted(self, place: Place) -> str:
        """A passage on one line, with its speaker, and its document if there are several."""
        words = one_line(self._label_before(place) + self._words_of(place))[:_LONGEST_PIECE]
        return f"({self._name(place.document)}) {words}" if len(self.documents) > 1 else words

    @cached_property
    def _costs(self) -> list[int]:
        """What each piece adds to the one before it."""
        return [
            self._cost(
                self._shown(before, piece) if before and before.document == piece.document else self.text_of([piece])
            )
            for before, piece in zip([None, *self.pieces], self.pieces, strict=False)
        ]

    def _cut(self, place: Place) -> Iterator[Place]:
        text = self._words_of(place)
        for start, end in sentence_spans(text) if len(text) > _LONGEST_PIECE else [(0, len(text))]:
            while start < end:
                stop = min(end, start + _LONGEST_PIECE)
                if stop < end and (space := text.rfind(" ", start + 1, stop)) > 0:
                    stop = space
                yield Place(place.document, place.start + start, place.start + stop)
                start = stop

    def _shown(self, before: Place | None, piece: Place) -> str:
        """A piece with whatever parts it from the one before."""
        block, words = self._block_of(piece), self._words_of(piece)
        between = self.documents[piece.document].text[before.end if before else 0 : piece.start]
        is_gap = bool(between.strip())
        if before and before.end > block.start:
            return (f" {_GAP} " if is_gap else between) + words
        lines = [""]
        if is_gap:
            lines += [_GAP, *self._heading_since(before, block, piece.document)]
        mark = "## " if block.role is Role.HEADING and not words.startswith("#") else "  " * block.depth
        return "\n".join([*lines, mark + self._label_before(piece) + words])

    def _heading_since(self, before: Place | None, block: Block, number: int) -> list[str]:
        """The heading that a block stands under, if a gap has swallowed it."""
        headings = self._headings[number]
        passed = bisect_right(headings, block.start, key=lambda each: each.start)
        if not passed or not (before.end if before else 0) <= headings[passed - 1].start < block.start:
            return []
        return [f"## {headings[passed - 1].text[:_LONGEST_HEADING].lstrip('# ')}"]

    @cached_property
    def _headings(self) -> dict[int, list[Block]]:
        return {at: [each for each in own.blocks if each.role is Role.HEADING] for at, own in self.documents.items()}

    def _head(self, number: int) -> str:
        date = self.documents[number].date
        return f"Name: {self._name(number)}\n" + (f"Date: {date}\n" if date else "")

    def _name(self, number: int) -> str:
        return one_line(self._names[number])[:_LONGEST_HEADING]

    def _label_before(self, place: Place) -> str:
        block = self._block_of(place)
        return block.text[: block.label_length] if place.start >= block.words_start else ""

    def _block_of(self, place: Place) -> Block:
        blocks = self.documents[place.document].blocks
        return blocks[max(0, bisect_right(blocks, place.start, key=lambda each: each.start) - 1)]

    def _words_of(self, place: Place) -> str:
        return self.documents[place.document].text[place.start : place.end]


def packed(items: Sequence[Item], costs: Sequence[int], room: int) -> list[list[Item]]:
    """The items in order, in runs of about equal cost. Only a run of one item may cost more than `room`."""
    even = sum(costs) / max(1, math.ceil(sum(costs) / max(room, 1)))
    runs: list[list[Item]] = []
    used = 0
    for item, cost in zip(items, costs, strict=True):
        if not runs or used >= even or used + cost > room:
            runs.append([])
            used = 0
        runs[-1].append(item)
        used += cost
    return runs
