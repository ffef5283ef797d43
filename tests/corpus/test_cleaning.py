import datetime
import textwrap
import weakref

import pytest
from support import numbered

from bartgraphsumm.corpus.cleaning import clean, clean_document, numbered_documents
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind


def cleaned(documents):
    return [each.text for each in clean(numbered(*documents)).values()]


@pytest.mark.parametrize(
    ("documents", "kept"),
    [
        (["The campaign of Stone &amp; Field &#39;won&#39;."], ["The campaign of Stone & Field 'won'."]),
        (["See x?a=1&copy=2 at AT&T."], ["See x?a=1&copy=2 at AT&T."]),
        (["News.", "The seed for this crawl was a list of hosts."], ["News."]),
        (["The baby learnt to crawl. Traffic crawled."], ["The baby learnt to crawl. Traffic crawled."]),
        (["It rained.", "It  RAINED"], ["It rained."]),
        (["One.\n\nAdvertisement\n\nTwo."], ["One.\nTwo."]),
    ],
)
def test_cleaning_removes_debris_and_nothing_else(documents, kept):
    assert cleaned(documents) == kept


def test_a_cleaned_document_keeps_what_its_reader_knew():
    facts = "call.vtt", datetime.date(2021, 3, 3), Kind.CONVERSATION
    given = [
        Block(Role.NOTICE, "Harbor board", page=1),
        Block.turn("Ann  Reid", "Stone &amp; Field\nwill pay.", seconds=12),
        Block(Role.PARAGRAPH, "Advertisement"),
        Block(Role.TABLE, "Year | Boats\n2020 | 14", page=2),
    ]
    kept = [
        Block(Role.TURN, "Ann Reid: Stone & Field will pay.", label_length=10, speaker="Ann  Reid", seconds=12),
        Block(Role.TABLE, "Year | Boats", page=2),
        Block(Role.TABLE, "2020 | 14", page=2),
    ]
    assert clean_document(Document.of_blocks(given, *facts)) == Document.of_blocks(kept, *facts)


@pytest.mark.parametrize("should_clean", [True, False])
def test_a_cluster_is_cleaned_once_and_forgotten_as_a_corpus_goes_on(should_clean):
    first, *others = (Cluster.of_texts("", [f"Storm {number} came."]) for number in range(50))
    document = weakref.ref(numbered_documents(first, should_clean)[0])
    assert numbered_documents(first, should_clean)[0] is document()
    for cluster in others:
        numbered_documents(cluster, should_clean)
    assert document() is None


@pytest.mark.parametrize("width", [40, 72, 110])
@pytest.mark.parametrize(
    ("first", "rest", "line_end", "between"),
    [
        (" > ", " > ", "\n", " >\n"),
        ("", "", "\n", "\n"),
        ("\t", "\t", "\r\n", "\n"),
        ("    ", "", "\n", ""),
        ("> ", "> ", "\n", ">\n"),
    ],
    ids=["indented quote", "flush", "indented", "first line", "quoted"],
)
def test_hard_wrapped_paragraphs_are_joined(articles, width, first, rest, line_end, between):
    paragraphs = [path.read_text().strip() for path in articles]
    blocks = [textwrap.wrap(each, width, initial_indent=first, subsequent_indent=rest) for each in paragraphs]
    address = "https://news.example/" + "a" * 200
    text = between.join(line_end.join([*block, ""]) for block in blocks) + "\n" + address
    assert cleaned([text]) == ["\n".join([*paragraphs, address])]


@pytest.mark.parametrize(
    "text",
    [
        "Storm closes the harbor for a week\nBaker wins the county prize again\nBridge to open in May at last",
        "The council met on Monday evening.\nIt approved the new harbor bridge.\nWork is to start in the spring.",
        "The council has three things to do\n- mend the roof of the lighthouse\n- dredge the harbor before May",
    ],
)
def test_lines_that_were_not_wrapped_stay_apart(text):
    assert cleaned([text]) == [text]


def test_a_sentence_runs_on_past_a_form_feed():
    text = "The ferry sailed again on Monday after\n\n\fnine weeks in the dry dock at Quenby."
    assert cleaned([text]) == [" ".join(text.split())]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("break-\nwater", "breakwater"),
        ("compen-\nsation", "compensation"),
        ("Skar-\nrow", "Skarrow"),
        ("well-\nknown", "well-known"),
        ("son-in-\nlaw", "son-in-law"),
        ("12-\nyear", "12-year"),
        ("anti-\nAmerican", "anti-American"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("co-operation, co-\noperation", "co-operation, co-operation"),
    ],
)
def test_a_hyphen_at_a_lines_end_stays_only_in_a_compound(broken, whole):
    sentence = "The board spoke at length about the {} issue on Monday."
    assert cleaned([sentence.format(broken)]) == [sentence.format(whole)]


def test_real_crawl_notices_and_tweet_boilerplate_are_gone(shared_data):
    raw = [cluster.texts for cluster in Corpus([shared_data / "multi_news/train.source"])]
    left = " ".join(text for documents in raw for text in cleaned(documents)).lower()
    for debris in ("alexa internet", "seed for this crawl", "add location information to your tweets"):
        assert debris in str(raw).lower()
        assert debris not in left


@pytest.mark.parametrize("should_clean", [True, False])
def test_a_held_document_is_searched_for_mail_once_and_keeps_no_blocks(should_clean, monkeypatch):
    searched = []
    monkeypatch.setattr("bartgraphsumm_english.document.set_aside_in", searched.append)
    cluster = Cluster.of_texts("", [f"The dam held.\nCleaning is {should_clean}."])
    assert not cluster.is_empty
    assert numbered_documents(cluster, should_clean)[0].sentences
    assert searched == list(cluster.texts)
    assert "blocks" not in vars(cluster.documents[0])
