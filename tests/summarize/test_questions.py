"""Summaries that answer a query."""

import json

import pytest
import torch
from copier import Copier

from bartgraphsumm import InputError, Summarizer
from bartgraphsumm.corpus.given import as_cluster
from bartgraphsumm.selection.baselines import METHODS
from bartgraphsumm.summarize import ranker
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.choice import plan_for
from bartgraphsumm.summarize.writers.base import Skill
from bartgraphsumm_english.words import count_words

COST = "The repairs will cost $600,000."
PRICE = "What is the price of fixing it?"


@pytest.mark.slow
def test_the_ranker_gives_the_logits_of_transformers():
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    sentences = [COST, "A storm tore the roof off the lighthouse on Friday night."]
    inputs = AutoTokenizer.from_pretrained(ranker.RANKER_MODEL)(
        [PRICE] * 2, sentences, padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        expected = AutoModelForSequenceClassification.from_pretrained(ranker.RANKER_MODEL)(**inputs).logits[:, 0]
    assert ranker.Ranker("cpu").logits(PRICE, sentences) == pytest.approx(expected.numpy(), abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_leads_with_the_answer_though_it_has_none_of_the_questions_words(cli, articles, method):
    outcome = cli("summarize", *articles, "--method", method, "--words", 20, "--query", PRICE)
    assert outcome.stdout.startswith(COST)
    assert count_words(outcome.stdout) <= 20
    assert not outcome.stderr


@pytest.mark.parametrize("strategy", ["auto", "one-pass", "parts", "extract"])
def test_a_writer_gets_the_answer_first_and_not_the_rest_of_the_story(news, strategy):
    summary = Summarizer(Copier()).summary(news, query=PRICE, strategy=strategy)
    assert summary.text.startswith(COST)
    assert "radios" not in summary.text
    assert summary.addresses_query
    assert all(news[span.document][span.start : span.end] == span.text for span in summary.read)
    assert any(COST in span.text for span in summary.read)


def test_a_long_answer_is_written_in_parts_or_completed_with_its_own_sentences_only(news):
    grants = [f"Grant {n} of {n}5,000 dollars will pay for repairs to the lighthouse's lamp." for n in range(1, 13)]
    documents, query = [" ".join(grants), *news.values()], "Which grants pay for the repairs?"
    assert Summarizer(Copier()).summary(documents, query=query).strategy == "parts"
    writer = Copier(skill=Skill.EXTRACTS, is_repaired=True)
    plan = plan_for(as_cluster(documents), writer, Request(query=query))
    added = [each.text for each in plan.additions([plan.excerpts[0].place], plan.complete_to)]
    assert added == [each.text for each in plan.excerpts[1:]]
    assert "radios" not in " ".join(added)


@pytest.mark.parametrize("options", [{"repair": True}, {"words": 8}], ids=["false", "too long"])
def test_an_answer_that_cannot_stay_gives_way_to_the_sources_own_answer(news, options):
    writer = Copier("Aliens landed in the dead of night and ate the mayor whole.")
    assert Summarizer(writer).summarize(news, query=PRICE, strategy="extract", **options).startswith(COST)


def test_a_question_that_the_sources_do_not_address_is_said_to_be_one(cli, articles):
    asked = ("summarize", *articles, "--method", "salient", "--json")
    outcome = cli(*asked, "--query", "Who won the chess title?")
    assert "do not seem to address the query" in outcome.stderr
    assert json.loads(outcome.stdout)["addresses_query"] is False
    assert json.loads(cli(*asked).stdout)["addresses_query"] is None


def test_a_screenplay_is_searched_with_all_its_speeches(ferry):
    summary = Summarizer(Copier()).summary(ferry.read_text(), query="What does the boy carry?", words=30)
    assert "violin" in summary.text
    assert any("violin" in span.text for span in summary.read)


@pytest.mark.parametrize("reply", ["I expect it by the middle of June.", "The old swing bridge reopens in June."])
def test_a_reply_in_a_transcript_comes_with_its_speaker(reply):
    small_talk = "Ann: The weather has been mild this week.\nTom: The trains were late again this morning.\n" * 3
    text = f"{small_talk}Ann: When does the old swing bridge reopen?\nTom: {reply}"
    answer = Summarizer(Copier()).summarize(text, query="When does the bridge reopen?")
    assert f"Tom: {reply}" in answer


def test_the_end_of_a_text_too_long_to_rank_whole_is_searched(monkeypatch):
    monkeypatch.setattr("bartgraphsumm.summarize.answers._MOST_RANKED", 10)
    text = " ".join([*(f"Gull {number} landed on the quay today." for number in range(50)), COST])
    assert Summarizer(Copier()).summarize(text, query="the cost of repairs") == COST


@pytest.mark.parametrize("documents", [[], [""], ["..."], ["Photo: Getty Images"]])
def test_a_cluster_with_nothing_to_say_has_no_answer(documents):
    summary = Summarizer(Copier()).summary(documents, query=PRICE)
    assert (summary.text, summary.addresses_query) == ("", False)


@pytest.mark.parametrize("query", ["", " ?", 7, "why " * 200])
def test_a_query_is_some_words(query):
    with pytest.raises(InputError, match="query"):
        Summarizer(Copier()).summarize(COST, query=query)
