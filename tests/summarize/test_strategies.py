"""The strategies, with a writer whose words are known beforehand."""

import logging

import pytest
from copier import Copier

from bartgraphsumm import InputError, Summarizer
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.given import as_cluster
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.summarize.declaring import options_of
from bartgraphsumm.summarize.notices import with_notices
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.strategies import in_parts
from bartgraphsumm.summarize.strategies.choice import STRATEGIES, InputKind, plan_for
from bartgraphsumm.summarize.writers.base import Skill
from bartgraphsumm_english.words import count_words

SOURCE = Cluster.of_texts(
    "1", ("The ferry sank near Oban on Monday. Divers found the wreck. The captain was arrested.",)
)


@pytest.fixture(scope="module")
def long_news(sample):
    return [document for cluster in Corpus([sample / "train.source"]) for document in cluster.texts]


@pytest.mark.parametrize(
    ("kind", "profile", "options", "strategy"),
    [
        ("news", {}, {}, "parts"),
        ("news", {}, {"max_len": 100}, "one-pass"),
        ("news", {}, {"strategy": "extract"}, "extract"),
        ("news", {"loading": Loading(max_source_tokens=1024)}, {}, "one-pass"),
        ("news", {"skill": Skill.OTHER}, {}, "one-pass"),
        ("news", {"skill": Skill.OPENINGS}, {}, "one-pass"),
        ("news", {"skill": Skill.EXTRACTS}, {}, "extract"),
        ("long", {}, {"max_len": 100}, "extract"),
        ("long", {"skill": Skill.EXTRACTS}, {}, "parts"),
        ("long", {"skill": Skill.EXTRACTS}, {"repair": True}, "extract"),
        ("long", {"skill": Skill.OTHER, "input_limit": 16384}, {}, "one-pass"),
        ("film", {}, {}, "plot"),
        ("film", {}, {"strategy": "parts"}, "plot"),
        ("film", {}, {"strategy": "extract"}, "one-pass"),
        ("film", {"input_limit": 16384}, {}, "plot"),
        ("film", {"skill": Skill.OPENINGS}, {}, "one-pass"),
    ],
)
def test_the_strategy_suits_the_input_and_the_writer(long_news, ferry, kind, profile, options, strategy):
    long = "\n".join(long_news * 2)
    cluster = as_cluster({"news": long_news, "long": long, "film": ferry.read_text()}[kind])
    assert plan_for(cluster, Copier(**profile), Request(**options)).strategy == strategy


def test_a_summary_in_parts_says_if_most_documents_go_unread(caplog):
    documents = [f"Divers searched part {number} of the ferry in the harbour on Monday." for number in range(60)]
    plan = plan_for(as_cluster(documents), Copier(), Request(strategy="parts", words=100))
    list(with_notices([plan]))
    assert f"it has 60 documents; the most salient sentences come from {len(plan.excerpts)} of them" in caplog.text


def test_the_table_has_every_kind_of_input_and_no_name_that_cannot_be_asked_for():
    assert set(STRATEGIES) == set(InputKind)
    assert set().union(*STRATEGIES.values()) <= {*Skill, *options_of(Request)["strategy"].choices}


@pytest.mark.parametrize(("max_len", "skill"), [(60, Skill.OTHER), (140, Skill.PARAGRAPHS), (512, Skill.OTHER)])
def test_a_pretrained_model_writes_paragraphs_if_its_makers_limit_it_to_one(max_len, skill):
    assert Skill.of_pretrained(Search(min_len=10, max_len=max_len)) is skill


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"strategy": "plot"}, "not a screenplay"), ({"strategy": "guess"}, "guess"), ({"seed": 3}, "--sampling")],
)
def test_an_impossible_strategy_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Summarizer(Copier()).summarize(SOURCE.texts, **options)


@pytest.mark.parametrize("strategy", ["one-pass", "parts", "extract"])
def test_a_summary_names_just_the_words_that_its_writer_got(long_news, strategy):
    documents = {f"file{number}": "\ufeff  " + text.replace(" ", "  ") for number, text in enumerate(long_news)}
    writer = Copier(input_limit=200)
    summary = Summarizer(writer).summary(documents, strategy=strategy)
    assert summary.strategy == strategy
    assert all(documents[span.document][span.start : span.end] == span.text for span in summary.read)
    got = " ".join(text for batch in writer.batches for text in batch).split()
    assert sorted(word for span in summary.read for word in span.text.split()) == sorted(got)
    assert 100 < len(got) < sum(map(count_words, long_news))


@pytest.mark.parametrize("size", [1, 3])
def test_the_batch_size_counts_parts(long_news, size):
    writer = Copier()
    list(Summarizer(writer).summarize_many([long_news] * 3, batch_size=size))
    assert max(map(len, writer.batches)) == size
    assert sum(map(len, writer.batches)) > 3


def test_a_lone_string_is_one_cluster():
    assert list(Summarizer(Copier()).summarize_many("The ferry sank.")) == ["The ferry sank."]


@pytest.mark.parametrize(
    ("answer", "words", "text"),
    [
        ("The ferry sank. Divers found the", 12, "The ferry sank."),
        ("The ferry sank. Divers found the wreck.", 6, "The ferry sank."),
        ("A ferry that had left Oban on Monday sank. Divers then found the wreck.", 6, "Divers then found the wreck."),
        ("A ferry that had left Oban on Monday with its", 7, "The ferry sank near Oban on Monday."),
        ("A ferry that had left Oban on Monday sank.", 2, "A ferry…"),
    ],
)
def test_a_word_limit_ends_with_a_sentence_or_shows_that_it_cannot(answer, words, text):
    assert Summarizer(Copier(answer)).summarize(SOURCE.texts, words=words) == text


def test_invented_repeated_and_unfinished_sentences_are_dropped():
    parts = [
        "The ferry sank near Oban. For confidential support call the Samaritans.",
        "Near Oban, the ferry sank. Divers found the wreck. The captain was",
    ]
    assert in_parts.join(parts, SOURCE, None) == "The ferry sank near Oban. Divers found the wreck."


def test_a_word_limit_shortens_the_longest_part_and_keeps_the_last():
    parts = ["The ferry sank near Oban. Divers found the wreck.", "The captain was arrested."]
    assert in_parts.join(parts, SOURCE, 10) == "The ferry sank near Oban. The captain was arrested."


@pytest.mark.parametrize("text", ["It rained all day. " * 9, "word " * 1000, "It rained all day. " * 250], ids=len)
def test_a_short_unpunctuated_or_repetitive_cluster_is_read_in_one_pass(text):
    assert Summarizer(Copier()).summary(text).strategy == "one-pass"


@pytest.mark.parametrize("text", ["Skarrow", "Nora Fenwick", "The ferry sank. Nobody was hurt."])
def test_a_text_too_short_to_summarize_comes_back_as_it_is(text):
    writer = Copier("Skarrow is the son of a president.")
    summary = Summarizer(writer).summary(text)
    assert (summary.text, summary.strategy, writer.batches) == (text, "as-it-is", [])


def test_choosing_among_many_documents_is_announced(caplog):
    documents = [f"Ferry number{n} sank near port{n} on day{n}." for n in range(300)]
    with caplog.at_level(logging.WARNING, "bartgraphsumm"):
        assert Summarizer(Copier()).summary(documents).strategy == "parts"
    assert "300 documents" in caplog.text
