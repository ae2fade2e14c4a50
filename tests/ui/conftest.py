import pytest
from click.testing import CliRunner

from grainsage.ui.cli import grainsage


@pytest.fixture
def run():
    """Runs a command line. A traceback, which no user should see, fails the test."""
    return lambda *words, **options: CliRunner().invoke(
        grainsage, list(map(str, words)), catch_exceptions=False, **options
    )
