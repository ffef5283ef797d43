"""Which tokens may come next. Our beam search and `fairseq-generate` both ask here."""

import torch
from torch import Tensor

from bartgraphsumm.model.tokens import BOS, MARKER_IDS, PAD, UNK

_NEVER_WRITTEN = (PAD, UNK, *MARKER_IDS)


def constrain(written: Tensor, log_probs: Tensor, no_repeat_ngram: int, forces_bos: bool = True) -> Tensor:
    """Edit `log_probs` [..., vocabulary] in place, given what each row has `written` [..., steps] so far.

    A row that has written fewer tokens than the others, but at least one, is padded on the left.
    """
    steps = written.shape[-1]
    if steps == 0 and forces_bos:
        # Every training target starts with <s>, so every summary does, at no cost to its score.
        log_probs.fill_(-torch.inf)
        log_probs[..., BOS] = 0
        return log_probs
    # bart-large and led-large would write <s> again and again.
    for token in (*_NEVER_WRITTEN, BOS) if steps else _NEVER_WRITTEN:
        log_probs[..., token : token + 1] = -torch.inf
    if 0 < no_repeat_ngram <= steps:
        ngrams = written.unfold(-1, no_repeat_ngram, 1)
        would_repeat = (ngrams[..., :-1] == written[..., None, steps - no_repeat_ngram + 1 :]).all(dim=-1)
        log_probs.scatter_(-1, ngrams[..., -1].where(would_repeat, PAD), -torch.inf)
    return log_probs
