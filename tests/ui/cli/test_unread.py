"""Messages that were not understood may hold a name, so they go after 90 days."""

from datetime import UTC, datetime, timedelta

import pytest
from made_up_depots import another_program
from signing_in import ENGINEER

from grainsage.ui.actions import advice
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.actions.store import adviser

OLD, RECENT = "made-up words of long ago", "made-up words of late"


def age(text, days):
    with another_program() as db:
        day = (datetime.now(UTC) - timedelta(days)).date().isoformat()
        db.execute("UPDATE unread_messages SET day = ? WHERE text = ?", [day, text])


def listed():
    return [each.text for each in advice.list_unread(ENGINEER, "maize")]


@pytest.fixture(autouse=True)
def _two_messages():
    for text in (OLD, RECENT):
        advice.note_unread(FARMER, "maize", text, None)
    age(RECENT, 89)
    age(OLD, 91)


def test_any_use_of_the_store_wipes_them_from_its_files(home):
    adviser()
    held = b"".join(file.read_bytes() for file in home.iterdir())
    assert (OLD.encode() in held, RECENT.encode() in held) == (False, True)


def test_no_backup_takes_them(run, tmp_path):
    run("backup", tmp_path / "backup.db")
    held = (tmp_path / "backup.db").read_bytes()
    assert (OLD.encode() in held, RECENT.encode() in held) == (False, True)


def test_a_busy_store_neither_shows_them_nor_holds_up_a_reader():
    with another_program() as db:
        db.execute("BEGIN IMMEDIATE")
        assert listed() == [RECENT]


def test_one_from_a_clock_that_ran_ahead_is_dated_anew():
    age(RECENT, -4000)
    advice.note_unread(FARMER, "maize", "more made-up words", None)
    assert len({each.day for each in advice.list_unread(ENGINEER, "maize")}) == 1
