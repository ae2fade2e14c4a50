"""A withdrawal holds from the moment that it is recorded, and only reinstating lifts it. On made-up beans."""

import sqlite3
from contextlib import closing

import pytest
from made_up import BEANS, bean_files
from paths import TESTS
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.knowledge.editing.local_records import withdrawals
from grainsage.knowledge.editing.records import records_of
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store.versions import Store
from grainsage.ui.actions import accounts, catalogue, drafts, rules, station
from grainsage.ui.actions.rights import NotAllowed
from grainsage.ui.actions.store import find_adviser

RULES = "rules: {gone: {exclude: known(variety.withdrawn), because: Withdrawn., basis: our setting}}"
FIRST = bean_files(RULES)
WITH_OMEGA = FIRST | {"beans.csv": BEANS + "omega,4,good,,\n"}


@pytest.fixture(autouse=True)
def _nothing_shipped(monkeypatch):
    monkeypatch.setattr("grainsage.ui.actions.store.shipped", dict)


@pytest.fixture
def _two_versions():
    rules.publish(ENGINEER, WITH_OMEGA, "", rules.publish(ENGINEER, FIRST, "", None).version)


two_versions = pytest.mark.usefixtures("_two_versions")


def offered():
    screening = find_adviser("beans").screen({})
    return {screening.catalogue.names[row] for row in screening.ranking}


def work(user=ENGINEER):
    return drafts.workspace(user, "beans")


def save(user, key, cells, *, new=False):
    seen = None if new else records_of(work(user).files)["beans"].cells(key)
    pack = find_adviser("beans").pack
    return drafts.save_record(user, work(user), pack, "beans", None if new else key, cells, seen)


def publish_draft_of(user):
    theirs = drafts.workspace(ENGINEER, "beans", work(user).number)
    return drafts.publish(ENGINEER, theirs, "a note", theirs.stamp)


@two_versions
@pytest.mark.parametrize(
    "door",
    [
        lambda: station.withdraw(STAFF, "beans", "omega", "2024"),
        lambda: save(STAFF, "omega", {"withdrawn": "2024"}),
        lambda: catalogue.propose_rows(
            STAFF, work(STAFF), "varieties", [{"name": "omega", "withdrawn": "2024"}]
        ),
    ],
)
def test_what_staff_withdraw_goes_at_once_and_outlasts_going_back_and_forward(door):
    door()
    assert ("omega" in offered(), drafts.open_drafts(ENGINEER, "beans")) == (False, [])
    rules.rollback(ENGINEER, "beans", 1)
    rules.rollback(ENGINEER, "beans", 2)
    assert withdrawals(work().published) == {"omega": "2024"}


@two_versions
def test_the_rest_of_an_edit_still_waits_and_its_author_is_told_which(cheap_hashes):
    accounts.add(ENGINEER, "li", "staff", PASSWORD)
    after = save(STAFF, "omega", {"withdrawn": "2024", "height": "5"})
    assert [change.diff for change in after.changes] == [["-height: 4", "+height: 5"]]
    (told,) = accounts.inbox_messages(STAFF)
    assert told.lines[1].en == "omega: withdrawn in 2024."
    drafts.discard(STAFF, after)
    assert "omega" not in offered()


@two_versions
def test_reinstating_needs_an_engineer_and_sticks():
    withdrawn = station.withdraw(STAFF, "beans", "omega", "2024").version
    with pytest.raises(NotAllowed):
        station.reinstate(STAFF, "beans", "omega", at_once=True)
    station.reinstate(STAFF, "beans", "omega")
    save(STAFF, "alpha", {"height": "1.5"})
    assert "omega" not in offered()
    publish_draft_of(STAFF)
    assert "omega" in offered()
    rules.rollback(ENGINEER, "beans", withdrawn)
    assert "omega" in offered()


@two_versions
@pytest.mark.parametrize("reinstated_between", [False, True])
def test_withdrawing_again_ends_an_earlier_proposal_to_reinstate(reinstated_between):
    station.withdraw(STAFF, "beans", "omega", "2024")
    station.reinstate(STAFF, "beans", "omega")
    if reinstated_between:
        station.reinstate(ENGINEER, "beans", "omega", at_once=True)
    station.withdraw(ENGINEER, "beans", "omega", "2024")
    assert work(STAFF).changes == []


@two_versions
def test_no_edit_lifts_a_withdrawal():
    station.withdraw(STAFF, "beans", "omega", "2024")
    with pytest.raises(Refusal, match="Still withdrawn: omega"):
        save(ENGINEER, "omega", {"withdrawn": ""})
    (note,) = rules.publish(ENGINEER, WITH_OMEGA, "", work().latest).notes
    assert ("Still withdrawn: omega" in note.en, "omega" in offered()) == (True, False)
    save(ENGINEER, "omega", None)
    save(ENGINEER, "omega", {"name": "omega", "height": "6"}, new=True)
    publish_draft_of(ENGINEER)
    rules.publish(ENGINEER, FIRST, "", work().latest)
    rules.publish(ENGINEER, FIRST | {"beans.csv": BEANS + "Ｏmega,4,good,,\n"}, "", work().latest)
    assert withdrawals(work().published) == {"Ｏmega": "2024"}


@two_versions
def test_an_import_says_that_a_removed_variety_comes_back_withdrawn():
    station.withdraw(STAFF, "beans", "omega", "2024")
    rules.rollback(ENGINEER, "beans", 1)
    update = catalogue.propose_rows(STAFF, work(STAFF), "varieties", [{"name": "OMEGA"}]).update
    assert (withdrawals(update.files), update.notes[-1].en[:22]) == (
        {"OMEGA": "2024"},
        "Still withdrawn: OMEGA",
    )


def test_an_upgrade_finds_the_withdrawals_that_were_lost_or_waiting(home):
    """As 0.6.0 left them: omega's went with a rollback, beta's was taken back, and gamma's is in a draft."""
    home.mkdir()
    both = WITH_OMEGA["beans.csv"].replace("good,,\n", "good,,2024\n").replace("rust,\n", "rust,2023\n")
    tables = [both, both.replace("2023", ""), BEANS, WITH_OMEGA["beans.csv"]]
    with closing(sqlite3.connect(home / "grainsage.db")) as db, db:
        db.executescript((TESTS / "fixtures/store_4.sql").read_text(encoding="utf-8"))

        def add(line, number, table, **more):
            hashes = Store(db, home).keep(FIRST | {"beans.csv": table})
            row = {"pack": "beans", "number": number, "created": f"2026-01-{number}T00:00:00+00:00"}
            Store(db, home).db[line].insert(row | {"author": "li", "note": "", "hashes": hashes} | more)

        for number, table in enumerate(tables, 10):
            add("versions", number, table)
        add("drafts", 20, tables[-1].replace("moth,", "moth,2025"), base=13, open=1)
    assert withdrawals(work().published) == {"gamma": "2025", "omega": "2024"}
    assert work(STAFF).changes == []
