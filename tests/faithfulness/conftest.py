import pytest

from bartgraphsumm.faithfulness.citations import shared_checker
from bartgraphsumm.runtime.default_models import CHECK_MODEL


@pytest.fixture
def checker():
    return shared_checker(CHECK_MODEL, "auto")
