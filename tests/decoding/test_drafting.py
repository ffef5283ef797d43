import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import random_source, small_model

from bartgraphsumm.decoding.beam import n_best, step_by_step
from bartgraphsumm.decoding.drafting import _Summary
from bartgraphsumm.decoding.settings import TRAINED_OPENING, Opening, Search
from bartgraphsumm.model.tokens import BOS, EOS, Source, Tokens

MODEL = small_model("baseline", max_target_positions=64).double()


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(3, 40), st.integers(0, 63)), min_size=1, max_size=4),
    st.sampled_from([0, 1, 2, 3, 12]),
    st.sampled_from([Opening(EOS, True), Opening(EOS, False), Opening(BOS, False)]),
    st.randoms(use_true_random=True),
)
def test_any_drafts_give_the_plain_loops_tokens_and_scores(inputs, no_repeat, opening, random):
    sources = [random_source(length, seed) for seed, (length, _) in enumerate(inputs)]
    # With no word twice, the vocabulary runs out.
    max_len = 40 if no_repeat == 1 else 63
    arguments = (
        MODEL,
        sources,
        Search(1, 0, max_len, 1.5, no_repeat),
        [min(least, max_len) for _, least in inputs],
        opening,
    )
    plain = [best for (best,) in step_by_step(*arguments)]
    right = {(opening.start, *source.text.ids): best.ids for source, best in zip(sources, plain, strict=True)}

    def mostly_right(summary, limit):
        ahead = right[tuple(summary._source)][len(summary.tokens) - 1 :][: random.randint(0, limit)]
        return [token if random.random() < 0.8 else 5 for token in ahead]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_Summary, "draft", mostly_right)
        drafted = [best for (best,) in n_best(*arguments)]
    assert [each.ids for each in drafted] == [each.ids for each in plain]
    assert [each.score for each in drafted] == pytest.approx([each.score for each in plain], abs=1e-4)


def test_a_draft_goes_on_from_the_longest_run_that_was_copied():
    summary = _Summary(Source(Tokens([BOS, 7, 8, 9, 6, 7, 10, 11, EOS])), Search(), 0, TRAINED_OPENING)
    assert summary.draft(2) == [BOS, 7]
    summary.tokens += [BOS, 6, 7]
    assert summary.draft(2) == [10, 11]
    summary.tokens += [40]
    assert summary.draft(2) == []


def test_a_summary_that_copies_takes_fewer_passes_than_tokens():
    torch.manual_seed(0)
    model, ids = small_model("baseline", spread=0.05), [BOS, *range(10, 40), EOS]
    sources, optimizer = [Source(Tokens(ids))], torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(40):
        model.decoder.loss(torch.tensor([[EOS, *ids[:-1]]]), torch.tensor([ids]), model.encoder(sources), 0)[
            0
        ].backward()
        optimizer.step()
        optimizer.zero_grad()
    passes = []
    model.decoder.output_projection.register_forward_hook(lambda *_: passes.append(1))
    assert n_best(model, sources, Search(1, 0, 50))[0][0].ids == ids
    assert len(passes) <= len(ids) / 3
