"""Threads share each loaded model, and get what one thread gets."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError
from unittest.mock import Mock

import pytest
from support import T5_MODEL

from bartgraphsumm import Summarizer, cite
from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.faithfulness.meaning import shared_meaning
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.ranker import shared_ranker
from bartgraphsumm.summarize.writers import default
from bartgraphsumm_english.grammar.pipelines import load_pipeline

STORIES = [
    f"{name} sailed to Skarrow on Monday. She said that the crossing took {hours} hours. The harbor was closed."
    for hours, name in enumerate(("Nora Fenwick", "Ida Holm", "Ann Lee", "Maud Arden"), 2)
]


def in_threads(function, arguments=STORIES):
    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(function, arguments))


def slow_loader(loaded):
    """It gives a second thread the time to come in, if that can."""
    second_thread = Barrier(2)

    def load(*_):
        with suppress(BrokenBarrierError):
            second_thread.wait(0.2)
        return loaded

    return Mock(side_effect=load)


@pytest.mark.parametrize(
    ("getter", "loader", "arguments"),
    [
        (shared_checker, "bartgraphsumm.faithfulness.checker.Checker", ("a model", "a device")),
        (shared_meaning, "bartgraphsumm.faithfulness.meaning.Meaning", ("a device",)),
        (shared_ranker, "bartgraphsumm.summarize.ranker.Ranker", ("a device",)),
        (load_pipeline, "spacy.load", (".",)),
    ],
    ids=["checker", "meaning", "ranker", "pipeline"],
)
def test_four_threads_load_one_model(monkeypatch, getter, loader, arguments):
    load = slow_loader(Mock(lang="en"))
    monkeypatch.setattr(loader, load)
    in_threads(lambda _: getter(*arguments))
    assert load.call_count == 1


def test_four_threads_load_one_default_writer(monkeypatch):
    monkeypatch.setattr("bartgraphsumm.summarize.writers.bart.BartWriter", load := slow_loader(Mock()))
    in_threads(default.DefaultWriter(Loading()).cost, ["A word."] * 4)
    assert load.call_count == 1


def test_citations_are_those_of_one_thread():
    def check(story):
        return cite("Ida Holm said the trip lasted 3 hours. The port was shut.", story)

    expected = list(map(check, STORIES))
    assert [first.verdict == "supported" for first, _ in expected] == [False, True, False, False]
    assert in_threads(check) == expected


@pytest.mark.parametrize("is_ours", [True, False], ids=["our BART", "transformers"])
def test_samples_are_those_of_one_thread(tiny_bart, is_ours):
    summarizer = Summarizer.load(tiny_bart if is_ours else T5_MODEL)

    def sample(story):
        return summarizer.summarize(story, temperature=2, min_len=8, max_len=8)

    assert in_threads(sample) == list(map(sample, STORIES))
