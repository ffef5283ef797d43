import weakref

import pytest
import torch

from bartgraphsumm.decoding.batching import BatchLimit, batches_by_length, in_batches


class SmallCard:
    """Decodes lengths to text while their padded batch has at most `room` tokens."""

    def __init__(self, room):
        self.room, self.tried, self.limit = room, [], BatchLimit(int)

    def decode(self, lengths):
        self.tried.append(len(lengths))
        if len(lengths) * max(lengths) > self.room:
            raise torch.OutOfMemoryError
        return [str(length) for length in lengths]

    def results(self, lengths, size=8):
        return in_batches(lengths, batches_by_length(dict(enumerate(lengths)), size), self.decode, self.limit)


def test_batches_hold_like_lengths_and_results_keep_their_order():
    lengths, decoded = [900, 10, 905, 12, 400], []

    def decode(batch):
        decoded.append(batch)
        return [str(length) for length in batch]

    results = in_batches(lengths, batches_by_length(dict(enumerate(lengths)), 2), decode)
    assert next(results) == "900"
    assert decoded == [[900, 905]]
    assert list(results) == ["10", "905", "12", "400"]


def test_a_batch_that_does_not_fit_is_halved_once_for_all_later_ones(caplog):
    card, lengths = SmallCard(2500), list(range(1000, 984, -1))
    assert list(card.results(lengths)) == list(map(str, lengths))
    assert card.tried == [8, 4, *[2] * 8]
    assert caplog.messages == ["Memory ran out, so the batch size is now 2 for inputs this long"]

    card.tried.clear()
    assert list(card.results([700] * 5)) == ["700"] * 5
    assert card.tried == [2, 1, 2]


def test_one_long_input_leaves_the_batches_of_short_ones_whole():
    card, lengths = SmallCard(4000), [100] * 7 + [4000] + [100] * 8
    assert list(card.results(lengths)) == list(map(str, lengths))
    assert card.tried == [8, 4, 2, 1, 2, 4, 1, 8]


def test_the_results_before_an_input_that_never_fits_are_given():
    results = SmallCard(1000).results([10, 20, 5000, 30])
    assert [next(results), next(results)] == ["10", "20"]
    with pytest.raises(torch.OutOfMemoryError):
        next(results)


def test_a_failed_batchs_tensors_are_freed_before_the_next_try():
    failed = []

    def decode(batch):
        assert [each() for each in failed] == [None] * len(failed)
        if len(batch) == 1:
            return batch
        cycle = [torch.ones(1)]
        cycle.append(cycle)
        failed.append(weakref.ref(cycle[0]))
        return torch.empty(2**60, dtype=torch.uint8)

    assert list(in_batches("abcd", [range(4)], decode)) == list("abcd")
    assert len(failed) == 2


def test_another_error_is_not_tried_again():
    tried = []

    def decode(batch):
        tried.append(batch)
        return torch.ones(2) + torch.ones(3)

    with pytest.raises(RuntimeError, match="size"):
        list(in_batches("ab", [range(2)], decode))
    assert tried == [["a", "b"]]
