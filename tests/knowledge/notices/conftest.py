import pytest

from grainsage.knowledge.notices.reading import read_notices
from grainsage.knowledge.pack.column_ranges import limited_columns
from grainsage.knowledge.pack.documents import read_entries


@pytest.fixture(scope="session")
def records(maize, maize_files):
    limits = limited_columns(read_entries(maize_files), maize.pack.scope.types)
    return lambda text: read_notices(text, maize.pack, limits)
