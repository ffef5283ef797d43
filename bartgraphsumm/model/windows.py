"""Who attends to whom under a sliding window, as gather indices and one mask that all layers share.

A batch's tokens lie end to end, without padding. Queries are cut into blocks. Each block is given the keys that
its windows cover, followed by its example's global keys, so that one fused attention call serves every block.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from bartgraphsumm.model.tokens import Tokens


class WindowPlan:
    """The windows and global tokens (§3.2) of one batch. A row is a token's index in the whole batch.

    Attributes:
        lengths: The tokens of each example.
        global_counts: The global tokens of each example.
        query_rows: [blocks, block], the token behind each query.
        is_local_query: [blocks, block], false for a query that only fills its block, and for a global token's.
        key_rows: [blocks, keys], the token behind each key: those of the windows, and then the global ones.
        allowed: [blocks, 1, block, keys], whether a query may attend to a key.
        output_rows: [tokens], where each token's result is among the flattened blocks.
        global_rows: [global tokens], example by example.
    """

    def __init__(self, batch: Sequence[Tokens], window: int, dilation: int, device: torch.device) -> None:
        self.lengths = [len(tokens) for tokens in batch]
        self.global_counts = [len(tokens.global_positions) for tokens in batch]
        blocks = _Blocks(self.lengths, window, dilation, _block_size(window, device))
        query_rows = blocks.rows_at(blocks.query_steps)
        window_rows = blocks.rows_at(blocks.key_steps)
        global_rows = _global_rows(batch)
        slot_rows, is_slot_used = _global_slots(global_rows, self.global_counts)

        # A global token inside a window is reached through its global slot alone, so it counts once.
        is_global = torch.zeros(sum(self.lengths), dtype=torch.bool).index_fill(0, global_rows, True)
        is_window_key = blocks.is_real(blocks.key_steps) & ~is_global[window_rows]
        to_window = blocks.within_reach(device) & is_window_key.to(device)[:, None, :]
        to_globals = is_slot_used[blocks.examples].to(device)[:, None, :].expand(-1, blocks.size, -1)

        self.allowed = torch.cat([to_window, to_globals], dim=-1)[:, None]
        self.query_rows = query_rows.to(device)
        self.is_local_query = (blocks.is_real(blocks.query_steps) & ~is_global[query_rows]).to(device)
        self.key_rows = torch.cat([window_rows, slot_rows[blocks.examples]], dim=-1).to(device)
        self.global_rows = global_rows.to(device)
        self.output_rows = _output_rows(query_rows, blocks.is_real(blocks.query_steps)).to(device)
        self._biases: dict[torch.dtype, Tensor] = {}

    def bias(self, dtype: torch.dtype) -> Tensor:
        """`allowed` in additive form, which the attention kernel would otherwise rebuild in every layer."""
        if dtype not in self._biases:
            self._biases[dtype] = torch.zeros_like(self.allowed, dtype=dtype).masked_fill_(~self.allowed, -torch.inf)
        return self._biases[dtype]

    def gather(
        self, queries: Tensor, keys: Tensor, values: Tensor, blocks: slice = slice(None)
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Lay three tensors of [tokens, heads, width] out in these blocks, as attention takes them.

        Returns:
            Queries [blocks, heads, block, width], keys and values [blocks, heads, keys, width], and the additive
            mask [blocks, 1, block, keys].
        """
        query_rows, key_rows = self.query_rows[blocks], self.key_rows[blocks]
        mask = self.bias(queries.dtype)[blocks]
        return in_blocks(queries, query_rows), in_blocks(keys, key_rows), in_blocks(values, key_rows), mask


def in_blocks(by_token: Tensor, rows: Tensor) -> Tensor:
    """[tokens, heads, width] at `rows` [blocks, slots] -> [blocks, heads, slots, width]"""
    return by_token.index_select(0, rows.flatten()).unflatten(0, rows.shape).transpose(1, 2)


class _Blocks:
    """A batch's queries, cut into blocks of one size.

    Dilation d makes d interleaved strands of an example, each with an ordinary window. A block lies within one
    strand, and a step is a position along that strand. Steps may run past the strand's end.

    Attributes:
        examples: [blocks], the example of each block.
        query_steps: [blocks, block]
        key_steps: [blocks, span], which cover the windows of all the block's queries.
    """

    def __init__(self, lengths: Sequence[int], window: int, dilation: int, size: int) -> None:
        self._dilation = dilation
        self._reach = window // 2
        longest_strand = math.ceil(max(lengths) / dilation)
        self.size = min(size, longest_strand)
        span = min(self.size + 2 * self._reach, longest_strand)

        blocks = []
        offset = 0
        for example, length in enumerate(lengths):
            for phase in range(min(dilation, length)):
                strand = range(offset + phase, offset + length, dilation)
                blocks += [(example, strand.start, len(strand), step) for step in range(0, len(strand), self.size)]
            offset += length
        examples, self._first_rows, self._strand_lengths, first_steps = torch.tensor(blocks, device="cpu").T[:, :, None]

        self.examples = examples[:, 0]
        self.query_steps = first_steps + torch.arange(self.size)
        first_key_steps = (first_steps - self._reach).minimum(self._strand_lengths - span).clamp(min=0)
        self.key_steps = first_key_steps + torch.arange(span)

    def is_real(self, steps: Tensor) -> Tensor:
        """Whether each of `steps` [blocks, count] lies within its strand."""
        return steps < self._strand_lengths

    def rows_at(self, steps: Tensor) -> Tensor:
        """The token at each of `steps` [blocks, count]."""
        return self._first_rows + self._dilation * self._clamped(steps)

    def within_reach(self, device: torch.device) -> Tensor:
        """[blocks, block, span]: whether a key is in a query's window. It is large, so it is made on the device."""
        queries = self._clamped(self.query_steps).to(device)[:, :, None]
        keys = self.key_steps.to(device)[:, None, :]
        return (keys >= queries - self._reach) & (keys <= queries + self._reach)

    def _clamped(self, steps: Tensor) -> Tensor:
        """Steps past a strand's end repeat its last token, so that no row of the mask is empty."""
        return steps.minimum(self._strand_lengths - 1)


def _global_rows(batch: Sequence[Tokens]) -> Tensor:
    rows: list[int] = []
    offset = 0
    for tokens in batch:
        rows += [offset + position for position in tokens.global_positions]
        offset += len(tokens)
    return torch.tensor(rows, dtype=torch.long)


def _global_slots(global_rows: Tensor, counts: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Each example's global rows, padded to [examples, most global tokens], and which of those slots are used."""
    is_used = torch.arange(max(counts)) < torch.tensor(counts)[:, None]
    return torch.zeros(is_used.shape, dtype=torch.long).masked_scatter(is_used, global_rows), is_used


def _output_rows(query_rows: Tensor, is_real: Tensor) -> Tensor:
    """[tokens]: the inverse of `query_rows` [blocks, block], whose real queries name each token once."""
    places = is_real.flatten().nonzero()[:, 0]
    output_rows = torch.empty_like(places)
    output_rows[query_rows[is_real]] = places
    return output_rows


def _block_size(window: int, device: torch.device) -> int:
    """Small blocks score few keys outside the window; large ones copy each key fewer times."""
    if device.type == "cpu" and window > 256:
        return min(window // 4, 256)
    return min(max(window // 2, 32), 256)
