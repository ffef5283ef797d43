"""Beam search that finds the same hypotheses and scores as fairseq's."""

from collections.abc import Sequence

import torch
from torch import Tensor

from bartgraphsumm.decoding.drafting import greedy_with_drafts, suits_drafts
from bartgraphsumm.decoding.hypotheses import Hypothesis, best_hypotheses, is_check_due, next_log_probs
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Opening, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, Source


def beam_search(model: Bart, sources: Sequence[Source], search: Search) -> list[list[int]]:
    """The ids of the best hypothesis for each source."""
    return [hypotheses[0].ids for hypotheses in n_best(model, sources, search)]


def n_best(
    model: Bart,
    sources: Sequence[Source],
    search: Search,
    min_lens: Sequence[int] | None = None,
    opening: Opening = TRAINED_OPENING,
) -> list[list[Hypothesis]]:
    """For each source, the first `search.beam` hypotheses that end, best first.

    `min_lens` gives each source a minimum of its own.
    """
    min_lens = min_lens or [search.min_len] * len(sources)
    if search.beam == 1 and suits_drafts(model, sources):
        return [[best] for best in greedy_with_drafts(model, sources, search, min_lens, opening)]
    return step_by_step(model, sources, search, min_lens, opening)


@torch.inference_mode()
def step_by_step(
    model: Bart, sources: Sequence[Source], search: Search, min_lens: Sequence[int], opening: Opening
) -> list[list[Hypothesis]]:
    """`n_best`, with one pass of the decoder for each token."""
    beam, device = search.beam, model.decoder.device
    cache = model.decoder.start(model.encoder(sources), beam)
    finished = _Finished(len(sources), search, device)
    shortest = torch.tensor(min_lens, device=device)
    # The numbers of the sources that are still searched.
    inputs = torch.arange(len(sources), device=device)
    # [inputs, beam, steps + 1] and [inputs, beam]. The search starts from one beam.
    tokens = torch.full((len(sources), beam, 1), opening.start, device=device)
    scores = torch.full((len(sources), beam), -torch.inf, device=device)
    scores[:, 0] = 0

    for step in range(search.max_len + 1):
        logits = model.decoder.step(tokens[..., -1], cache)
        log_probs = next_log_probs(logits, tokens, shortest[inputs], search, opening)
        candidates, totals, parents = _extend(tokens, scores, log_probs)
        ends = (candidates[..., -1] == EOS) & (totals > -torch.inf)
        finished.add(inputs, candidates[:, :beam, 1:], totals[:, :beam], ends[:, :beam])

        going_on = ends.to(torch.uint8).argsort(dim=1, stable=True)[:, :beam]
        tokens = candidates.take_along_dim(going_on[..., None], dim=1)
        scores = totals.gather(1, going_on)
        cache.follow(parents.gather(1, going_on))

        if not is_check_due(step, device):
            continue
        still_open = finished.has_room(inputs).nonzero()[:, 0]
        if not len(still_open):
            break
        if len(still_open) < len(inputs):
            inputs, tokens, scores = inputs[still_open], tokens[still_open], scores[still_open]
            cache.keep(still_open)
    return finished.hypotheses()


def _extend(tokens: Tensor, scores: Tensor, log_probs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The best continuations of all beams: their tokens, their summed log-probabilities, and the beams they continue.

    Each beam can end only once, so twice the beam leaves enough that go on.
    """
    _, beam, vocabulary = log_probs.shape
    totals, choices = log_probs.add_(scores[..., None]).flatten(1).topk(2 * beam)
    parents, words = choices // vocabulary, choices % vocabulary
    candidates = torch.cat([tokens.take_along_dim(parents[..., None], dim=1), words[..., None]], dim=-1)
    return candidates, totals, parents


class _Finished:
    """`beam` slots for each input, and a spare one that takes the rest, so that the host never has to look."""

    def __init__(self, count: int, search: Search, device: torch.device) -> None:
        self._beam = search.beam
        self._lenpen = search.lenpen
        self._counts = torch.zeros(count, dtype=torch.long, device=device)
        self._scores = torch.full((count, search.beam + 1), -torch.inf, device=device)
        self._tokens = torch.full((count, search.beam + 1, search.max_len + 1), EOS, device=device)

    def add(self, inputs: Tensor, candidates: Tensor, totals: Tensor, ends: Tensor) -> None:
        """Keep those of one step's `candidates` [inputs, beam, length], best first, that end."""
        length, spare = candidates.shape[-1], self._beam
        slots = self._counts[inputs, None] + ends.cumsum(dim=1) - 1
        slots = slots.where(ends, spare).clamp(max=spare)
        self._tokens[inputs[:, None], slots, :length] = candidates
        self._scores[inputs[:, None], slots] = totals / length**self._lenpen
        self._counts[inputs] += ends.sum(dim=1)

    def has_room(self, inputs: Tensor) -> Tensor:
        return self._counts[inputs] < self._beam

    def hypotheses(self) -> list[list[Hypothesis]]:
        return best_hypotheses(self._tokens[:, : self._beam], self._scores[:, : self._beam])
