import gc
import shutil
import sys

import pytest
from argon2 import PasswordHasher
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from paths import PUBLIC_DATA

from grainsage.inference.advice.adviser import Adviser
from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.pack.answers import read_answers
from grainsage.knowledge.pack.folders import read_folder, shipped_folders
from grainsage.knowledge.pack.loading import load_pack
from grainsage.ui.actions import projects
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.cli import grainsage

# The heap holds every library and test, and the usual threshold has it searched far too often.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest test goes first, or one process would run it alone at the end."""
    items.sort(key=lambda item: item.path.name != "test_wheel.py")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own store."""
    monkeypatch.setenv("GRAINSAGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a process started later would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def maize_files():
    return read_folder(shipped_folders()["maize"])


@pytest.fixture(scope="session")
def maize(maize_files):
    return Adviser(load_pack(maize_files), 1)


@pytest.fixture(scope="session")
def consult(maize):
    """A maize consultation from answers as they are typed."""
    return lambda **typed: Consultation(
        maize, read_answers(maize.pack, ((k, str(v)) for k, v in typed.items()))
    )


@pytest.fixture(scope="session")
def sampled_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("samples")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAINSAGE_HOME", str(home))
        projects.projects(FARMER)
    return home


@pytest.fixture
def samples(sampled_home, home):
    """A store in which the sample projects are already mined."""
    shutil.copytree(sampled_home, home, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def app_home(sampled_home, tmp_path_factory):
    """The same, shared by a module's tests."""
    return shutil.copytree(sampled_home, tmp_path_factory.mktemp("home"), dirs_exist_ok=True)


@pytest.fixture(scope="session")
def registers_folder():
    folder = PUBLIC_DATA / "depots"
    if not folder.is_dir():
        pytest.skip("the real depot registers are not beside the checkout")
    return folder


@pytest.fixture
def cheap_hashes(monkeypatch):
    """argon2 at its least cost."""
    monkeypatch.setattr("grainsage.knowledge.store.accounts._HASHER", PasswordHasher(1, 8, 1))


@pytest.fixture
def messages_never_expire(monkeypatch):
    """For the stored fixtures, whose unread messages grow older."""
    monkeypatch.setattr("grainsage.knowledge.store.unread_messages.DAYS_KEPT", 100_000)


@pytest.fixture
def run():
    """Runs a command line. A traceback, which no user should see, fails the test."""
    return lambda *words, **options: CliRunner().invoke(
        grainsage, list(map(str, words)), catch_exceptions=False, **options
    )
