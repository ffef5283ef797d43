"""Keys and values kept between decoding steps.

An input's beams are the query rows of one attention call. They share one copy of the source's keys, and one pool
of the keys of every token that any of them has written. A mask tells each beam which of the pool are its own
past, so following a beam to its parent moves a row of that mask and never the keys. Beams share most of their
past, so now and then the keys that none of them descends from are thrown out. A draft's tokens are rows in the
same way, and those that prove wrong are masked out.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from bartgraphsumm.model.transfers import sent_to

_FIRST_CAPACITY = 128
_COMPACT_EVERY = 16


class LayerCache:
    """One decoder layer's keys and values.

    `source` holds the source's, each [inputs, heads, source length, width]. The pool holds those of the written
    tokens, as [keys or values, inputs, heads, capacity, width].
    """

    def __init__(self, source_keys: Tensor, source_values: Tensor, dtype: torch.dtype) -> None:
        self.dtype = dtype
        self.source = (source_keys, source_values)
        inputs, heads, _, width = source_keys.shape
        self._pool = source_keys.new_empty(2, inputs, heads, _FIRST_CAPACITY, width, dtype=dtype)
        self._used = 0

    def extend(self, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """Add one step's [inputs, heads, rows, width], and return the whole pool as [inputs, heads, pooled, width]."""
        start = self._used
        self._used += keys.shape[2]
        while self._used > self._pool.shape[3]:
            self._pool = torch.cat([self._pool, torch.empty_like(self._pool)], dim=3)
        self._pool[0, :, :, start : self._used] = keys
        self._pool[1, :, :, start : self._used] = values
        return self._pool[0, :, :, : self._used], self._pool[1, :, :, : self._used]

    def keep(self, inputs: Tensor) -> None:
        """Drop every input but those that `inputs` [kept] names."""
        self.source = (self.source[0][inputs], self.source[1][inputs])
        self._pool = self._pool[:, inputs]

    def forget(self, count: int) -> None:
        """Drop the last keys of the pool."""
        self._used -= count

    def compact(self, places: Tensor) -> None:
        """Keep the pooled keys at `places` [inputs, count]."""
        self._used = places.shape[1]
        inputs = torch.arange(len(places), device=places.device)[:, None]
        self._pool[:, :, :, : self._used] = self._pool[:, inputs, :, places].permute(2, 0, 3, 1, 4)


class DecoderCache(ABC):
    """Each layer's cache, and what the rows of a step may see of it.

    `past` is [inputs, 1, rows, pooled]: zero where a pooled key is the row's own, else minus infinity.
    `source_mask` is [inputs, 1, 1, source length], or None if no source is padded.
    """

    def __init__(self, layers: list[LayerCache], source_lengths: Sequence[int], rows: int) -> None:
        keys = layers[0].source[0]
        self.layers = layers
        self.steps = 0
        self.past = keys.new_empty(len(keys), 1, rows, 0, dtype=layers[0].dtype)
        self.source_mask = None
        if min(source_lengths) < max(source_lengths):
            is_padding = torch.arange(max(source_lengths)) >= torch.tensor(source_lengths)[:, None]
            self.source_mask = torch.where(is_padding[:, None, None], -torch.inf, 0.0).to(keys)

    @abstractmethod
    def advance(self, rows: int) -> Tensor:
        """Begin a step, in which each row adds a key. Return the rows' positions, to broadcast to [inputs, rows]."""

    def keep(self, inputs: Tensor) -> None:
        """Drop every input but those that `inputs` [kept] names."""
        self.past = self.past[inputs]
        if self.source_mask is not None:
            self.source_mask = self.source_mask[inputs]
        for layer in self.layers:
            layer.keep(inputs)

    @abstractmethod
    def _most_live(self, is_live: Tensor) -> int:
        """The most keys that one input needs, of those that `is_live` [inputs, pooled] marks."""

    def _compact_if_due(self) -> None:
        """Throw out the pooled keys that no row descends from, as far as the input with most live keys allows."""
        if self.steps % _COMPACT_EVERY:
            return
        is_live = self.past[:, 0].amax(dim=1) == 0  # [inputs, pooled]
        most_live = self._most_live(is_live)
        if most_live == is_live.shape[1]:
            return
        places = (~is_live).to(torch.uint8).argsort(dim=1, stable=True)[:, :most_live]
        self.past = self.past.take_along_dim(places[:, None, None], dim=-1)
        for layer in self.layers:
            layer.compact(places)


class BeamCache(DecoderCache):
    """The rows are beams. Each sees only its own key of a step."""

    def __init__(self, layers: list[LayerCache], source_lengths: Sequence[int], beam: int) -> None:
        super().__init__(layers, source_lengths, beam)
        self.beam = beam
        self._itself = self.past.new_full((beam, beam), -torch.inf).fill_diagonal_(0)

    def advance(self, rows: int) -> Tensor:
        self.steps += 1
        self._compact_if_due()
        self.past = torch.cat([self.past, self._itself.expand(len(self.past), 1, -1, -1)], dim=-1)
        return torch.full((1,), self.steps - 1, device=self.past.device)

    def follow(self, parents: Tensor) -> None:
        """Make each beam continue the one that `parents` [inputs, beam] names."""
        self.past = self.past.gather(2, parents[:, None, :, None].expand_as(self.past))

    def _most_live(self, is_live: Tensor) -> int:
        return int(is_live.sum(dim=1).max())


class DraftCache(DecoderCache):
    """The rows are a summary's last token and a draft of the next. Each sees the rows before it."""

    def __init__(self, layers: list[LayerCache], source_lengths: Sequence[int], positions: int) -> None:
        super().__init__(layers, source_lengths, rows=1)
        self._last_position = positions - 1
        # The host's own count of each input's tokens, so that it never has to ask the device.
        self._lengths = [0] * len(source_lengths)

    def advance(self, rows: int) -> Tensor:
        self.steps += 1
        self._compact_if_due()
        written = (self.past[:, 0] == 0).sum(dim=-1)  # [inputs, 1]
        causal = self.past.new_full((rows, rows), -torch.inf).triu(1)
        self.past = torch.cat([self.past.expand(-1, -1, rows, -1), causal.expand(len(self.past), 1, -1, -1)], dim=-1)
        # Rows that only pad a short draft may lie past the table's end.
        return (written + torch.arange(rows, device=written.device)).clamp(max=self._last_position)

    def accept(self, counts: Mapping[int, int]) -> None:
        """End the step. `counts` has the place of each input that goes on, and how many of its rows are kept."""
        inputs, _, rows, pooled = self.past.shape
        places, kept_rows = sent_to(self.past.device, [list(counts), list(counts.values())])
        if len(counts) < inputs:
            self.keep(places)
        unwanted = rows - max(counts.values())
        self.past = self.past.take_along_dim(kept_rows[:, None, None, None] - 1, dim=2)[..., : pooled - unwanted]
        self._lengths = [self._lengths[place] + count for place, count in counts.items()]
        for layer in self.layers:
            layer.forget(unwanted)

    def _most_live(self, is_live: Tensor) -> int:
        return max(self._lengths)
