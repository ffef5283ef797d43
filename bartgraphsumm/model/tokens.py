"""What the input recipe hands to the model: token ids and their marks, without padding."""

from collections.abc import Sequence
from dataclasses import dataclass

# fairseq's ids for <s>, <pad>, </s> and <unk>.
BOS = 0
PAD = 1
EOS = 2
UNK = 3
BART_VOCABULARY_SIZE = 50264
# <sub>, <obj>, <pred> and <cat> borrow the ids of four bytes that no assigned character uses in UTF-8.
MARKER_IDS = (50093, 50094, 50095, 50096)


@dataclass(frozen=True)
class Tokens:
    """Ids, the positions of those that attend globally, and the position where each document starts."""

    ids: Sequence[int]
    global_positions: Sequence[int] = ()
    document_starts: Sequence[int] = (0,)

    def __len__(self) -> int:
        return len(self.ids)

    def __add__(self, following: "Tokens") -> "Tokens":
        return Tokens(
            [*self.ids, *following.ids],
            [*self.global_positions, *(len(self) + position for position in following.global_positions)],
            [*self.document_starts, *(len(self) + position for position in following.document_starts)],
        )

    @property
    def document_lengths(self) -> list[int]:
        ends = [*self.document_starts[1:], len(self)]
        return [end - start for start, end in zip(self.document_starts, ends, strict=True)]


@dataclass(frozen=True)
class Source:
    """One cluster as a model reads it. `graph` feeds the graph encoder."""

    text: Tokens
    graph: Tokens | None = None

    def __len__(self) -> int:
        return len(self.text) + len(self.graph or ())

    @property
    def is_empty(self) -> bool:
        return all(token in (BOS, EOS) for token in self.text.ids)
