"""Batches of sources of like length, with results in the order of the input."""

from collections.abc import Callable, Iterator
from itertools import islice

from bartgraphsumm.model.tokens import Source

_BATCHES_SORTED_TOGETHER = 8
# Sources that differ by less keep their order, so that results come out early.
_LIKE_LENGTH = 128


def in_batches(sources: Iterator[Source], size: int, decode: Callable[[list[Source]], list[str]]) -> Iterator[str]:
    while pool := list(islice(sources, size * _BATCHES_SORTED_TOGETHER)):
        longest = max(map(len, pool))
        by_length = sorted(range(len(pool)), key=lambda index: (longest - len(pool[index])) // _LIKE_LENGTH)
        batch_of = {index: by_length[rank - rank % size :][:size] for rank, index in enumerate(by_length)}
        results: dict[int, str] = {}
        for index in range(len(pool)):
            if index not in results:
                results |= zip(batch_of[index], decode([pool[member] for member in batch_of[index]]), strict=True)
            yield results[index]
