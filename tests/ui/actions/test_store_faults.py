"""A store that cannot be used gives a plain message, and is left as it is. See also endurance/disks.py."""

import sqlite3
from contextlib import closing

import pytest
from made_up_depots import another_program, depots
from serving import free_port

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store import database
from grainsage.knowledge.store.database import SCHEMA_VERSION
from grainsage.ui.actions import advice
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.actions.store import adviser, kept_open

ASK = ["ask", "--set", "county=220182", "--lang", "en"]


@pytest.fixture
def store(samples, home):
    return home / "grainsage.db"


@pytest.fixture
def commands(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    depots(9).to_csv(tmp_path / "made-up.csv", index=False)
    return [
        ASK,
        ["serve", "--port", free_port()],
        ["rules", "log"],
        ["mine", "canada"],
        ["import", "depots", tmp_path / "made-up.csv"],
        ["user", "list"],
        ["backup", tmp_path / "backup.db"],
    ]


def _newer(store):
    with another_program() as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")


def _foreign(store):
    store.unlink()
    with closing(sqlite3.connect(store)) as db:
        db.execute("CREATE TABLE ledger (amount)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (_newer, "newer grainsage"),
        (_foreign, "not grainsage's"),
        (lambda store: store.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda store: store.write_bytes(b""), "is damaged"),
        (lambda store: store.write_bytes(store.read_bytes()[:100_000]), "is damaged"),
    ],
)
def test_every_command_names_the_fault_and_the_file(run, store, commands, spoil, words):
    spoil(store)
    before = store.read_bytes()
    for command in commands:
        result = run(*command)
        assert (result.exit_code, words in result.stderr, str(store) in result.stderr) == (1, True, True)
    assert (store.read_bytes(), list(store.parent.iterdir())) == (before, [store])


def test_a_changed_digit_gives_no_advice_and_a_visitor_is_shown_no_path(run, store):
    whole = store.read_bytes()
    assert b"220182," in whole
    store.write_bytes(whole.replace(b"220182,", b"220183,"))
    assert "is damaged" in run(*ASK).stderr
    with pytest.raises(Refusal) as refused:
        adviser()
    assert ("damaged" in refused.value.text.en, "grainsage.db" in refused.value.text.en) == (True, False)


def test_damage_in_a_part_that_is_not_read_still_stops_a_write(run, store, commands):
    with another_program() as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'guesses'").fetchone()
    with store.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    before = store.read_bytes()
    assert "is damaged" in run(*commands[4]).stderr
    assert store.read_bytes() == before


def test_a_locked_store_still_gives_advice_and_refuses_changes(run, store, commands, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with another_program() as db:
        db.execute("BEGIN IMMEDIATE")
        advice.note_unread(FARMER, "maize", "made-up words", None)
        assert run(*ASK).exit_code == 0
        assert "is locked by another program" in run(*commands[4]).stderr
    assert run(*commands[4]).exit_code == 0


def test_a_store_that_goes_from_under_a_server_is_not_started_anew(run, store, tmp_path):
    run("backup", tmp_path / "backup.db")
    with kept_open():
        store.rename(tmp_path / "moved.db")
        assert ("has gone" in run(*ASK).stderr, store.exists()) == (True, False)
        run("restore", tmp_path / "backup.db")
        assert "canada" in run("project", "list").stdout
    assert run(*ASK).exit_code == 0


def test_a_home_that_is_a_file_is_named(run, home):
    home.write_text("mine")
    result = run(*ASK)
    assert (result.exit_code, str(home) in result.stderr, home.read_text()) == (1, True, "mine")
