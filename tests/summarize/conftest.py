import pytest

from bartgraphsumm.corpus.corpora import read_summaries


@pytest.fixture(scope="session")
def news(articles):
    """The sample articles by name."""
    return {path.name: path.read_text() for path in articles}


@pytest.fixture(scope="session")
def long_news(news, sample):
    """Enough text for a summary in parts."""
    return [*news.values(), *read_summaries(sample / "val.target")]
