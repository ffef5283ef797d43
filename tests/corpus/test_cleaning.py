import textwrap

import pytest

from bartgraphsumm.corpus.cleaning import clean
from bartgraphsumm.corpus.corpora import Corpus


def cleaned(documents):
    return list(clean(dict(enumerate(documents))).values())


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


def test_hard_wrapped_paragraphs_are_joined(articles):
    paragraphs = [path.read_text().strip() for path in articles]
    assert cleaned(["\n\n".join(textwrap.fill(each, 72) for each in paragraphs)]) == ["\n".join(paragraphs)]


def test_real_crawl_notices_and_tweet_boilerplate_are_gone(shared_data):
    raw = [cluster.documents for cluster in Corpus([shared_data / "multi_news/train.source"])]
    left = " ".join(text for documents in raw for text in cleaned(documents)).lower()
    for debris in ("alexa internet", "seed for this crawl", "add location information to your tweets"):
        assert debris in str(raw).lower()
        assert debris not in left
