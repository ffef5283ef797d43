"""Greedy search that takes several tokens for one read of the weights.

A summary copies long runs of its source. So what follows the last words there is a draft, which the model checks
in one pass. Only the tokens that it would have written anyway are kept.
"""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from bartgraphsumm.decoding.hypotheses import Hypothesis, next_log_probs
from bartgraphsumm.decoding.packing import Int8Linear
from bartgraphsumm.decoding.settings import Opening, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, PAD, Source

# Up to about so many rows, a step's time is that of reading the weights.
_FREE_ROWS_ON_CPU = 24
_FREE_ROWS_ON_GPU = 256
# Longer ones cost more than they win.
_LONGEST_DRAFT = 5
# The longer a run has been copied, the likelier it is to go on.
_DRAFTED_PER_MATCHED = 3
_LONGEST_MATCH = 8


def suits_drafts(model: Bart, sources: Sequence[Source]) -> bool:
    """In a lower precision the other rows of a pass change the rounding, and so a draft would change the tokens."""
    decoder = model.decoder
    is_exact = decoder.embed_positions.weight.itemsize >= 4 and not isinstance(decoder.output_projection, Int8Linear)
    return is_exact and _draft_limit(len(sources), decoder.device) > 1


def _draft_limit(inputs: int, device: torch.device) -> int:
    free_rows = _FREE_ROWS_ON_CPU if device.type == "cpu" else _FREE_ROWS_ON_GPU
    return min(free_rows // inputs - 1, _LONGEST_DRAFT)


@torch.inference_mode()
def greedy_with_drafts(
    model: Bart, sources: Sequence[Source], search: Search, min_lens: Sequence[int], opening: Opening
) -> list[Hypothesis]:
    """What a beam of 1 finds for each source."""
    device = model.decoder.device
    cache = model.decoder.start_drafts(model.encoder(sources))
    summaries = [_Summary(source, search, min_len, opening) for source, min_len in zip(sources, min_lens, strict=True)]
    unfinished = summaries
    while unfinished:
        drafts = [summary.draft(_draft_limit(len(unfinished), device)) for summary in unfinished]
        longest = max(map(len, drafts))
        rows = [
            [summary.tokens[-1], *draft, *[PAD] * (longest - len(draft))]
            for summary, draft in zip(unfinished, drafts, strict=True)
        ]
        logits = model.decoder.step(torch.tensor(rows, device=device), cache)
        cache.accept([summary.write(logits[place], drafts[place]) for place, summary in enumerate(unfinished)])
        still_open = [place for place, summary in enumerate(unfinished) if summary.tokens[-1] != EOS]
        if 0 < len(still_open) < len(unfinished):
            cache.keep(torch.tensor(still_open, device=device))
        unfinished = [unfinished[place] for place in still_open]
    return [summary.hypothesis() for summary in summaries]


class _Summary:
    """One summary as it grows. `tokens` starts with the decoder's first input."""

    def __init__(self, source: Source, search: Search, min_len: int, opening: Opening) -> None:
        self.tokens = [opening.start]
        self._total = 0.0
        self._search, self._min_len, self._opening = search, min_len, opening
        # With the same start, the source's own opening is the first draft.
        self._source = [opening.start, *map(int, source.text.ids)]
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, token in enumerate(self._source):
            self._places[token].append(place)

    def draft(self, limit: int) -> list[int]:
        """What follows, in the source, the longest run that the summary ends with."""
        place = max(self._places[self.tokens[-1]], key=self._matched_at, default=None)
        if place is None:
            return []
        room = self._search.max_len + 1 - len(self.tokens)
        length = min(limit, room, _DRAFTED_PER_MATCHED * self._matched_at(place))
        return self._source[place + 1 : place + 1 + length]

    def _matched_at(self, place: int) -> int:
        most = min(_LONGEST_MATCH, place + 1, len(self.tokens))
        return next((back for back in range(most) if self._source[place - back] != self.tokens[-1 - back]), most)

    def write(self, logits: Tensor, draft: Sequence[int]) -> int:
        """Add the best token of each row of `logits` [rows, vocabulary] until one leaves the draft. Say how many."""
        before = len(self.tokens)
        min_lens = torch.tensor([self._min_len], device=logits.device)
        for row, drafted in zip(logits, [*draft, None], strict=False):
            tokens = torch.tensor([[self.tokens]], device=logits.device)
            best = next_log_probs(row[None, None], tokens, min_lens, self._search, self._opening)[0, 0].max(dim=0)
            self.tokens.append(int(best.indices))
            self._total += float(best.values)
            if self.tokens[-1] != drafted or drafted == EOS:
                break
        return len(self.tokens) - before

    def hypothesis(self) -> Hypothesis:
        ids = self.tokens[1:]
        return Hypothesis(ids, self._total / len(ids) ** self._search.lenpen)
