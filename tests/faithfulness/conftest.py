import pytest

from bartgraphsumm.faithfulness import CHECK_MODEL
from bartgraphsumm.faithfulness.citations import shared_checker


@pytest.fixture
def checker():
    return shared_checker(CHECK_MODEL, "auto")
