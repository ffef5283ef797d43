"""Greedy search that takes several tokens for one read of the weights.

A summary copies long runs of its source. So what follows the last words there is a draft, which the model checks
in one pass. Only the tokens that it would have written anyway are kept.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from bartgraphsumm.decoding.constraints import constrain
from bartgraphsumm.decoding.hypotheses import Hypothesis
from bartgraphsumm.decoding.packing import Int8Linear
from bartgraphsumm.decoding.settings import Opening, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, PAD, Source
from bartgraphsumm.model.transfers import sent_to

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
    """What a beam of 1 finds for each source. The host waits for a card once in each pass."""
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
        logits = model.decoder.step(sent_to(device, rows), cache)
        choices = _choices(logits, _written_before(rows, unfinished, device), search, opening, cache.steps == 1)
        going_on = {}
        for place, summary in enumerate(unfinished):
            count = summary.write(choices[place], drafts[place])
            if summary.tokens[-1] != EOS:
                going_on[place] = count
        if going_on:
            cache.accept(going_on)
        unfinished = [unfinished[place] for place in going_on]
    return [summary.hypothesis() for summary in summaries]


class _Choice(NamedTuple):
    """What one row may write: its best token other than `</s>`, or `</s>`. Scores are log-probabilities."""

    token: int
    score: float
    end_score: float


def _written_before(rows: Sequence[list[int]], summaries: Sequence["_Summary"], device: torch.device) -> Tensor:
    """[inputs, rows, steps]: what each row's summary has written, if the draft is right so far. Padded on the left."""
    lines = [(summary.tokens + row[1:])[1:] for summary, row in zip(summaries, rows, strict=True)]
    steps, drafted = max(map(len, lines)), len(rows[0]) - 1
    padded = [[PAD] * (steps + drafted - len(line)) + line for line in lines]
    # The window moves on by one token for each row.
    return sent_to(device, padded).unfold(1, steps, 1)


def _choices(logits: Tensor, written: Tensor, search: Search, opening: Opening, is_first: bool) -> list[list[_Choice]]:
    """The choice of each row of `logits` [inputs, rows, vocabulary], in one copy to the host."""
    log_probs = logits.log_softmax(dim=-1, dtype=torch.float32)
    if is_first:
        # Only the first row of the first pass has written nothing, and padding would hide that.
        constrain(written[:, :1, :0], log_probs[:, :1], search.no_repeat_ngram, opening.forces_bos)
        constrain(written[:, 1:], log_probs[:, 1:], search.no_repeat_ngram)
    else:
        constrain(written, log_probs, search.no_repeat_ngram)
    end_scores = log_probs[..., EOS].clone()
    log_probs[..., EOS] = -torch.inf
    # On a CPU, NumPy's argmax is several times as fast as torch's.
    tokens = torch.from_numpy(log_probs.numpy().argmax(axis=-1)) if log_probs.is_cpu else log_probs.argmax(dim=-1)
    scores = log_probs.gather(-1, tokens[..., None])[..., 0]
    # float32 holds every id exactly.
    found = torch.stack([tokens.float(), scores, end_scores], dim=-1).tolist()
    return [[_Choice(int(token), score, end_score) for token, score, end_score in rows] for rows in found]


class _Summary:
    """One summary as it grows. `tokens` starts with the decoder's first input."""

    def __init__(self, source: Source, search: Search, min_len: int, opening: Opening) -> None:
        self.tokens = [opening.start]
        self._total = 0.0
        self._search, self._min_len = search, min_len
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

    def write(self, choices: Sequence[_Choice], draft: Sequence[int]) -> int:
        """Add the best token of each row until one leaves the draft. Say how many."""
        before = len(self.tokens)
        for choice, drafted in zip(choices, [*draft, None], strict=False):
            ends = self._ends_at(choice)
            self.tokens.append(EOS if ends else choice.token)
            self._total += choice.end_score if ends else choice.score
            if ends or choice.token != drafted:
                break
        return len(self.tokens) - before

    def _ends_at(self, choice: _Choice) -> bool:
        step = len(self.tokens) - 1
        if step == self._search.max_len:
            return True
        return step >= self._min_len and choice.end_score >= choice.score

    def hypothesis(self) -> Hypothesis:
        ids = self.tokens[1:]
        return Hypothesis(ids, self._total / len(ids) ** self._search.lenpen)
