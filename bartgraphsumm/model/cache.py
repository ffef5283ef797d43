"""Keys and values kept between decoding steps.

An input's beams are the query rows of one attention call. They share one copy of the source's keys, and one pool
of the keys of every token that any of them has written. A mask tells each beam which of the pool are its own
past, so following a beam to its parent moves a row of that mask and never the keys. Beams share most of their
past, so now and then the keys that none of them descends from are thrown out.
"""

import torch
from torch import Tensor

_FIRST_STEPS = 64
_COMPACT_EVERY = 16


class LayerCache:
    """One decoder layer's keys and values.

    `source` holds the source's, each [inputs, heads, source length, width]. The pool holds those of the written
    tokens, as [keys or values, inputs, heads, capacity, width].
    """

    def __init__(self, source_keys: Tensor, source_values: Tensor, beam: int, source_dtype: torch.dtype | None) -> None:
        self.dtype = source_keys.dtype
        self.source = (source_keys.to(source_dtype).contiguous(), source_values.to(source_dtype).contiguous())
        inputs, heads, _, width = source_keys.shape
        self._pool = source_keys.new_empty(2, inputs, heads, _FIRST_STEPS * beam, width)
        self._used = 0

    def extend(self, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """Add one step's [inputs, heads, beam, width], and return the whole pool as [inputs, heads, pooled, width]."""
        start = self._used
        self._used += keys.shape[2]
        if self._used > self._pool.shape[3]:
            self._pool = torch.cat([self._pool, torch.empty_like(self._pool)], dim=3)
        self._pool[0, :, :, start : self._used] = keys
        self._pool[1, :, :, start : self._used] = values
        return self._pool[0, :, :, : self._used], self._pool[1, :, :, : self._used]

    def keep(self, inputs: Tensor) -> None:
        """Drop every input but those that `inputs` [kept] names."""
        self.source = (self.source[0][inputs], self.source[1][inputs])
        self._pool = self._pool[:, inputs]

    def compact(self, places: Tensor) -> None:
        """Keep the pooled keys at `places` [inputs, count]."""
        self._used = places.shape[1]
        inputs = torch.arange(len(places), device=places.device)[:, None]
        self._pool[:, :, :, : self._used] = self._pool[:, inputs, :, places].permute(2, 0, 3, 1, 4)


class DecoderCache:
    """Each layer's cache, and what the beams may see of it.

    `past` is [inputs, 1, beam, pooled]: zero where a pooled key is the beam's own, else minus infinity.
    `source_mask` is [inputs, 1, 1, source length], or None if no source is padded.
    """

    def __init__(self, layers: list[LayerCache], source_mask: Tensor | None, beam: int) -> None:
        keys = layers[0].source[0]
        self.layers = layers
        self.beam = beam
        self.steps = 0
        self.source_mask = source_mask
        self.past = keys.new_empty(len(keys), 1, beam, 0, dtype=layers[0].dtype)
        self._itself = self.past.new_full((beam, beam), -torch.inf).fill_diagonal_(0)

    def advance(self) -> None:
        """Begin a step, in which each beam adds one key that only it can see."""
        self.steps += 1
        if self.beam > 1 and self.steps % _COMPACT_EVERY == 0:
            self._compact()
        self.past = torch.cat([self.past, self._itself.expand(len(self.past), 1, -1, -1)], dim=-1)

    def _compact(self) -> None:
        """Throw out the pooled keys that no beam descends from, as far as the input with most live keys allows."""
        is_live = self.past[:, 0].amax(dim=1) == 0  # [inputs, pooled]
        live_first = (~is_live).to(torch.uint8).argsort(dim=1, stable=True)
        most_live = int(is_live.sum(dim=1).max())
        places = live_first[:, :most_live]
        self.past = self.past.take_along_dim(places[:, None, None], dim=-1)
        for layer in self.layers:
            layer.compact(places)

    def follow(self, parents: Tensor) -> None:
        """Make each beam continue the one that `parents` [inputs, beam] names."""
        self.past = self.past.gather(2, parents[:, None, :, None].expand_as(self.past))

    def keep(self, inputs: Tensor) -> None:
        """Drop every input but those that `inputs` [kept] names."""
        self.past = self.past[inputs]
        if self.source_mask is not None:
            self.source_mask = self.source_mask[inputs]
        for layer in self.layers:
            layer.keep(inputs)
