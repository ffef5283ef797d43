import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartgraphsumm import Summarizer
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus, read_summaries
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.summarize.selection.baselines import extract
from bartgraphsumm.summarize.selection.salience import most_salient
from bartgraphsumm.summarize.strategies.in_parts import Digest

SOURCE = Cluster("1", ("The ferry sank near Oban on Monday. Divers found the wreck. The captain was arrested.",))


def count_words(text):
    return len(text.split())


@pytest.fixture
def encoder(vocabulary):
    return InputEncoder(Recipe(1024, global_tokens="none", graph_input="none"), vocabulary)


def test_the_shared_fact_is_chosen_once_and_the_menu_never():
    fact = "The ferry sank near Oban on Monday night."
    documents = [f"Home Sport Weather\n{fact} Gulls are grey.", f"{fact} Divers found the ferry near Oban."]
    assert [each.text for each in most_salient(documents, 14, count_words)] == [fact, documents[1][len(fact) + 1 :]]


@given(st.lists(st.text('abİ .\n"A', max_size=80), max_size=4), st.integers(0, 30))
def test_chosen_sentences_fit_the_budget_in_the_order_of_the_source(documents, budget):
    chosen = most_salient(documents, budget, count_words)
    assert sum(count_words(each.text) for each in chosen) <= budget
    assert all(documents[each.document][each.start : each.end] == each.text for each in chosen)
    assert chosen == sorted(chosen, key=lambda each: (each.document, each.start))


def test_salient_sentences_beat_the_lead_on_real_news(shared_data):
    clusters = [cluster.documents for cluster in Corpus([shared_data / "multi_news/val.source"])]
    references = read_summaries(shared_data / "multi_news/val.target")
    lead, salient = (
        rouge([extract(documents, method) for documents in clusters], references, metrics=["rouge2"]).means["rouge2"].f1
        for method in ("lead", "salient")
    )
    assert salient > lead + 1


def test_invented_repeated_and_unfinished_sentences_are_dropped(encoder):
    parts = [
        "The ferry sank near Oban. For confidential support call the Samaritans.",
        "Near Oban, the ferry sank. Divers found the wreck. The captain was",
    ]
    assert Digest(encoder).join(SOURCE, parts) == "The ferry sank near Oban. Divers found the wreck."


def test_a_word_limit_shortens_the_longest_part_and_keeps_the_last(encoder):
    parts = ["The ferry sank near Oban. Divers found the wreck.", "The captain was arrested."]
    assert Digest(encoder, 10).join(SOURCE, parts) == "The ferry sank near Oban. The captain was arrested."


@pytest.mark.parametrize("text", ["It rained.", "word " * 2000, "It rained all day. " * 500])
def test_a_short_unpunctuated_or_repetitive_cluster_is_read_in_one_pass(encoder, text):
    assert Digest(encoder).runs([text]) == []


def test_choosing_among_many_documents_is_announced(encoder, caplog):
    documents = tuple(f"Ferry number{n} sank near port{n} on day{n}." for n in range(300))
    with caplog.at_level(logging.WARNING, "bartgraphsumm"):
        assert len(Digest(encoder).parts_of(Cluster("1", documents))) == 4
    assert "300 documents" in caplog.text


def test_parts_and_single_passes_keep_their_places_in_a_batch(articles):
    long = [path.read_text() for path in articles] + read_summaries(articles[0].parents[1] / "sample/val.target")
    summaries = list(Summarizer.load().summarize_many([[], long, ["A moose swam to Oban."]], words=100, beam=1))
    assert summaries[0] == ""
    assert "lighthouse" in summaries[1]
    assert 60 < count_words(summaries[1]) <= 100
    assert "moose" in summaries[2]
