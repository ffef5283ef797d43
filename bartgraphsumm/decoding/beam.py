"""Beam search that finds the same tokens as fairseq's."""

from collections.abc import Sequence

import torch
from torch import Tensor

from bartgraphsumm.decoding.constraints import constrain
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Opening, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, Source

# Asking which inputs have finished makes the host wait for the GPU.
_GPU_STEPS_BETWEEN_CHECKS = 8


@torch.inference_mode()
def beam_search(
    model: Bart,
    sources: Sequence[Source],
    search: Search,
    min_lens: Sequence[int] | None = None,
    opening: Opening = TRAINED_OPENING,
) -> list[list[int]]:
    """The best hypothesis for each source, from `<s>` to `</s>`. `min_lens` gives each source its own minimum."""
    beam, device = search.beam, model.decoder.device
    cache = model.decoder.start(model.encoder(sources), beam)
    best = _Best(len(sources), search, device)
    inputs = torch.arange(len(sources), device=device)
    shortest = torch.tensor(min_lens or [search.min_len] * len(sources), device=device)
    # The search starts from one beam.
    tokens = torch.full((len(sources), beam, 1), opening.start, device=device)
    scores = torch.full((len(sources), beam), -torch.inf, device=device)
    scores[:, 0] = 0

    for step in range(search.max_len + 1):
        logits = model.decoder.step(tokens[..., -1], cache)
        log_probs = _next_log_probs(logits, tokens, shortest[inputs], search, opening)
        # Each beam can end once, so twice the beam leaves enough that go on.
        totals, choices = log_probs.add_(scores[..., None]).flatten(1).topk(2 * beam)
        parents, words = choices // log_probs.shape[-1], choices % log_probs.shape[-1]
        candidates = torch.cat([tokens.take_along_dim(parents[..., None], dim=1), words[..., None]], dim=-1)
        ends = (words == EOS) & (totals > -torch.inf)
        is_open = best.offer(inputs, candidates[:, :beam, 1:], totals[:, :beam], ends[:, :beam])

        going_on = ends.to(torch.uint8).argsort(dim=1, stable=True)[:, :beam]
        tokens, scores = candidates.take_along_dim(going_on[..., None], dim=1), totals.gather(1, going_on)
        cache.follow(parents.gather(1, going_on))
        if device.type != "cpu" and step % _GPU_STEPS_BETWEEN_CHECKS:
            continue
        still_open = is_open.nonzero()[:, 0]
        if not len(still_open):
            break
        if len(still_open) < len(inputs):
            inputs, tokens, scores = inputs[still_open], tokens[still_open], scores[still_open]
            cache.keep(still_open)
    return best.hypotheses()


def _next_log_probs(logits: Tensor, tokens: Tensor, shortest: Tensor, search: Search, opening: Opening) -> Tensor:
    step = tokens.shape[-1] - 1
    log_probs = logits.log_softmax(dim=-1, dtype=torch.float32)
    if step == search.max_len:
        log_probs[..., :EOS] = log_probs[..., EOS + 1 :] = -torch.inf
    else:
        log_probs[..., EOS].masked_fill_(step < shortest[:, None], -torch.inf)
    constrain(tokens.flatten(0, 1)[:, 1:], log_probs.flatten(0, 1), search.no_repeat_ngram, opening.forces_bos)
    return log_probs


class _Best:
    """For each input, the best of the first `beam` hypotheses that end."""

    def __init__(self, count: int, search: Search, device: torch.device) -> None:
        self._search = search
        self._ended = torch.zeros(count, dtype=torch.long, device=device)
        self._scores = torch.full((count,), -torch.inf, device=device)
        self._tokens = torch.full((count, search.max_len + 1), EOS, device=device)

    def offer(self, inputs: Tensor, candidates: Tensor, totals: Tensor, ends: Tensor) -> Tensor:
        """Take one step's candidates, best first, and say which inputs are still open."""
        length = candidates.shape[-1]
        ends = ends & (self._ended[inputs] < self._search.beam)[:, None]
        scores, ranks = (totals / length**self._search.lenpen).where(ends, -torch.inf).max(dim=1)
        is_better = scores > self._scores[inputs]
        winners = candidates.take_along_dim(ranks[:, None, None], dim=1)[:, 0]
        self._tokens[inputs, :length] = winners.where(is_better[:, None], self._tokens[inputs, :length])
        self._scores[inputs] = scores.maximum(self._scores[inputs])
        self._ended[inputs] += ends.sum(dim=1)
        return self._ended[inputs] < self._search.beam

    def hypotheses(self) -> list[list[int]]:
        return [row[: row.index(EOS) + 1] for row in self._tokens.tolist()]
