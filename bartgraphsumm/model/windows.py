"""Who attends to whom under a sliding window, as gather indices and one mask that all layers share.

A batch's tokens lie end to end, without padding. Queries are cut into blocks. Each block is given the keys that
its windows cover, followed by its example's global keys, so that one fused attention call serves every block.
"""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor

from bartgraphsumm.model.tokens import Tokens


class WindowPlan:
    """
    query_rows: [blocks, block], the token behind each query.
    key_rows: [blocks, keys], the token behind each key.
    allowed: [blocks, 1, block, keys].
    output_rows: [tokens], where each token's result is among the flattened blocks.
    global_rows: [global tokens], example by example.
    """

    def __init__(self, batch: Sequence[Tokens], window: int, dilation: int, device: torch.device) -> None:
        self.lengths = [len(tokens) for tokens in batch]
        self.global_counts = [len(tokens.global_positions) for tokens in batch]
        offsets = [0, *accumulate(self.lengths)]
        reach = window // 2
        # Dilation d makes d interleaved strands of an example, each with an ordinary window.
        longest_strand = -(-max(self.lengths) // dilation)
        block = min(_block_size(window), longest_strand)
        span = min(block + 2 * reach, longest_strand)
        blocks = [
            (example, offsets[example] + phase, len(range(phase, length, dilation)), start)
            for example, length in enumerate(self.lengths)
            for phase in range(min(dilation, length))
            for start in range(0, len(range(phase, length, dilation)), block)
        ]
        example, first_row, strand_length, start = torch.tensor(blocks, device="cpu").T[:, :, None]

        # Queries past a strand's end repeat its last token, so that no row of the mask is empty.
        query_steps = start + torch.arange(block)
        is_real_query = query_steps < strand_length
        query_steps = query_steps.minimum(strand_length - 1)
        key_steps = (start - reach).minimum(strand_length - span).clamp(min=0) + torch.arange(span)
        query_rows = first_row + dilation * query_steps
        local_rows = first_row + dilation * key_steps.minimum(strand_length - 1)

        global_rows = torch.tensor(
            [offset + at for offset, tokens in zip(offsets, batch, strict=False) for at in tokens.global_positions],
            dtype=torch.long,
        )
        has_global_slot = torch.arange(max(self.global_counts)) < torch.tensor(self.global_counts)[:, None]
        global_slots = torch.zeros(has_global_slot.shape, dtype=torch.long).masked_scatter(has_global_slot, global_rows)
        is_global = torch.zeros(offsets[-1], dtype=torch.bool).index_fill(0, global_rows, True)

        # A global token inside a window is reached through its global slot alone, so it counts once.
        is_local_key = ((key_steps < strand_length) & ~is_global[local_rows]).to(device)
        queries, keys = query_steps.to(device)[:, :, None], key_steps.to(device)[:, None, :]
        in_window = (keys >= queries - reach) & (keys <= queries + reach) & is_local_key[:, None, :]
        to_globals = has_global_slot[example].to(device).expand(-1, block, -1)

        self.allowed = torch.cat([in_window, to_globals], dim=-1)[:, None]
        self.query_rows = query_rows.to(device)
        self.key_rows = torch.cat([local_rows, global_slots[example[:, 0]]], dim=-1).to(device)
        self.global_rows = global_rows.to(device)
        output_rows = torch.empty(offsets[-1], dtype=torch.long)
        output_rows[query_rows[is_real_query]] = is_real_query.flatten().nonzero()[:, 0]
        self.output_rows = output_rows.to(device)
        self._biases: dict[torch.dtype, Tensor] = {}

    def bias(self, dtype: torch.dtype) -> Tensor:
        """The mask in additive form, which the attention kernel would otherwise rebuild in every layer."""
        if dtype not in self._biases:
            self._biases[dtype] = torch.zeros_like(self.allowed, dtype=dtype).masked_fill_(~self.allowed, -torch.inf)
        return self._biases[dtype]

    def gather(
        self, queries: Tensor, keys: Tensor, values: Tensor, blocks: slice = slice(None)
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """From [tokens, heads, width] to these blocks' queries, keys, values and mask, as attention takes them."""

        def take(projected: Tensor, rows: Tensor) -> Tensor:
            return projected.index_select(0, rows.flatten()).unflatten(0, rows.shape).transpose(1, 2)

        query_rows, key_rows, mask = self.query_rows[blocks], self.key_rows[blocks], self.bias(queries.dtype)[blocks]
        return take(queries, query_rows), take(keys, key_rows), take(values, key_rows), mask


def _block_size(window: int) -> int:
    """Small blocks score few keys outside the window; large ones copy each key fewer times."""
    return min(max(window // 2, 32), 256)
