"""Batches of inputs of like length, with results in the order of the input."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Inputs that differ by fewer tokens keep their order, so that results come out early.
_LIKE_LENGTH = 128


def in_batches(
    items: Sequence[Item], batches: Sequence[Sequence[int]], decode: Callable[[list[Item]], Sequence[Result]]
) -> Iterator[Result]:
    """Each item's result, in order. A batch, a list of the items' places, is decoded when its first is wanted."""
    batch_of = {place: batch for batch in batches for place in batch}
    results: dict[int, Result] = {}
    for place in range(len(items)):
        if place not in results:
            batch = batch_of[place]
            results.update(zip(batch, decode([items[member] for member in batch]), strict=True))
        yield results.pop(place)


def batches_by_length(lengths: dict[int, int], size: int) -> list[list[int]]:
    """The keys of `lengths` in batches of at most `size`, the longest first."""
    longest = max(lengths.values(), default=0)
    places = sorted(lengths, key=lambda place: (longest - lengths[place]) // _LIKE_LENGTH)
    return [places[start : start + size] for start in range(0, len(places), size)]
