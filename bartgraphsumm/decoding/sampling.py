"""Seeded sampling. A source's samples depend on the seed and on that source alone, not on its batch."""

from collections.abc import Sequence

import torch
from torch import Tensor

from bartgraphsumm.decoding.hypotheses import Hypothesis, best_hypotheses, is_check_due, next_log_probs
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Opening, Sampling, Search
from bartgraphsumm.model.bart import Bart
from bartgraphsumm.model.tokens import EOS, Source


@torch.inference_mode()
def sample(
    model: Bart,
    sources: Sequence[Source],
    search: Search,
    sampling: Sampling,
    min_lens: Sequence[int] | None = None,
    opening: Opening = TRAINED_OPENING,
) -> list[list[Hypothesis]]:
    """`search.beam` samples for each source, best first. They are scored as the model is, at temperature 1."""
    rows, device = search.beam, model.decoder.device
    cache = model.decoder.start(model.encoder(sources), rows)
    shortest = torch.tensor(min_lens or [search.min_len] * len(sources), device=device)
    draws = torch.stack([_draws_for(source, sampling, rows, search.max_len + 1) for source in sources]).to(device)
    # [inputs, rows, steps + 1], and three times [inputs, rows].
    tokens = torch.full((len(sources), rows, 1), opening.start, device=device)
    totals = torch.zeros(len(sources), rows, device=device)
    lengths = torch.zeros(len(sources), rows, device=device)
    is_open = torch.ones(len(sources), rows, dtype=torch.bool, device=device)

    for step in range(search.max_len + 1):
        logits = model.decoder.step(tokens[..., -1], cache)
        log_probs = next_log_probs(logits, tokens, shortest, search, opening)
        words = draw(log_probs, draws[..., step], sampling)
        totals += log_probs.gather(-1, words[..., None])[..., 0].where(is_open, 0)
        lengths += is_open
        tokens = torch.cat([tokens, words[..., None]], dim=-1)
        is_open &= words != EOS
        if is_check_due(step, device) and not is_open.any():
            break
    return best_hypotheses(tokens[..., 1:], totals / lengths**search.lenpen)


def draw(log_probs: Tensor, uniform: Tensor, sampling: Sampling) -> Tensor:
    """A token for each row of `log_probs` [..., vocabulary], chosen by its number in `uniform` [...] from 0 to 1."""
    vocabulary = log_probs.shape[-1]
    if sampling.top_k or sampling.top_p < 1:
        log_probs, words = log_probs.topk(min(sampling.top_k or vocabulary, vocabulary))
    else:
        words = torch.arange(vocabulary, device=log_probs.device).expand_as(log_probs)
    chances = (log_probs / sampling.temperature).softmax(dim=-1)
    if sampling.top_p < 1:
        likelier = chances.cumsum(dim=-1) - chances
        chances = chances.where(likelier < sampling.top_p, 0)
    bounds = chances.cumsum(dim=-1)
    # Above 0 and at most the total, so the first bound that reaches it is that of a possible token.
    thresholds = (1 - uniform[..., None]) * bounds[..., -1:]
    return words.gather(-1, torch.searchsorted(bounds, thresholds))[..., 0]


def _draws_for(source: Source, sampling: Sampling, rows: int, steps: int) -> Tensor:
    """[rows, steps] random numbers, made on the CPU so that every device gets the same."""
    generator = torch.Generator().manual_seed(sampling.seed_for([int(token) for token in source.text.ids]))
    return torch.rand(rows, steps, generator=generator)
