import pytest

from grainsage.knowledge.notices.reading import read_notices


@pytest.fixture(scope="session")
def records(maize):
    return lambda text: read_notices(text, maize.pack)
