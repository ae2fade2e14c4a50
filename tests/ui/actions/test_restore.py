"""What a restore does not undo: of the backup's word and the present store's, the later stands."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import pytest
from made_up import bean_files
from made_up_depots import another_program, create, depots, store
from paths import TESTS
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.editing.local_records import withdrawals
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store.database import StoreFault
from grainsage.ui.actions import accounts, catalogue, drafts, projects, rules, saved, station
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.actions.store import find_adviser, knowledge

NEW_PASSWORD = "other made-up words"
pytestmark = pytest.mark.usefixtures("cheap_hashes")


@pytest.fixture(autouse=True)
def _nothing_shipped(monkeypatch):
    monkeypatch.setattr("grainsage.ui.actions.store.shipped", dict)


def publish(rule):
    with knowledge() as opened:
        files = bean_files(f"rules: {{{rule}: {{prefer: variety.height > 1}}}}")
        return opened.add("beans", files, "a", "").number


def cookie(name, password=PASSWORD):
    return accounts.sign_in(name, password, accounts.Caller("here")).token


def withdrawn():
    return set(withdrawals(drafts.workspace(ENGINEER, "beans").published))


def roles():
    return {account.name: account.role for account in accounts.accounts(ENGINEER)}


@pytest.fixture
def backup(run, tmp_path):
    def back_up(name="backup.db"):
        assert run("backup", tmp_path / name, "--force").exit_code == 0
        return tmp_path / name

    return back_up


@pytest.fixture
def elsewhere(tmp_path):
    @contextmanager
    def other_machine():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GRAINSAGE_HOME", str(tmp_path / "other"))
            yield

    return other_machine


@pytest.fixture
def secrets():
    """A station with three accounts and a withdrawal. Gives a cookie of each, and li's API token."""
    publish("first")
    for name, role in (("wang", "engineer"), ("li", "staff"), ("zhao", "engineer")):
        accounts.add(ENGINEER, name, role, PASSWORD)
    station.withdraw(STAFF, "beans", "beta", "2024")
    return {name: cookie(name) for name in roles()} | {"api": accounts.add_token(STAFF, "li", "")}


def tighten(secrets):
    accounts.remove(ENGINEER, "zhao")
    accounts.add(ENGINEER, "sun", "staff", PASSWORD)
    accounts.set_password(ENGINEER, "wang", NEW_PASSWORD)
    accounts.set_role(ENGINEER, "sun", "engineer")
    accounts.set_role(ENGINEER, "wang", "staff")
    accounts.revoke_token(STAFF, "li", accounts.tokens(STAFF, "li")[0].id)
    accounts.sign_out(secrets["li"])
    station.withdraw(STAFF, "beans", "alpha", "2025")
    station.reinstate(ENGINEER, "beans", "beta", at_once=True)


def assert_tightened(secrets):
    assert (roles(), withdrawn()) == ({"li": "staff", "sun": "engineer", "wang": "staff"}, {"alpha"})
    assert {accounts.user_of_cookie(secrets[name]) for name in ("wang", "li", "zhao")} == {FARMER}
    for attempt in (lambda: cookie("wang"), lambda: accounts.user_of_bearer(f"Bearer {secrets['api']}")):
        with pytest.raises(accounts.NotKnown):
            attempt()
    assert accounts.user_of_cookie(cookie("wang", NEW_PASSWORD)).name == "wang"


@pytest.mark.parametrize("clock_ran_ahead", [False, True])
def test_an_older_backup_undoes_no_safeguard_and_says_so(run, backup, secrets, clock_ran_ahead):
    with another_program() as db:
        for table in ("access_changes", "withdrawals"):
            db.execute(f"UPDATE {table} SET at = at + ?", [1e8 * clock_ran_ahead])
    file = backup()
    tighten(secrets)
    fresh, last = cookie("li"), publish("second")
    preview = run("restore", file, "--dry-run").stdout.splitlines()
    assert list(find_adviser("beans").pack.rules) == ["second"]
    told = run("restore", file).stdout.splitlines()
    assert told[1:-1] == preview[1:]
    assert [line.strip() for line in told if line.startswith(" ")] == [
        f"beans: version {last + 1} replaces version {last}.",
        "Rules removed: second",
        "Rules added: first",
        "Accounts that stay removed: zhao",
        "Newer accounts that stay: sun",
        "Keeping their present role: wang",
        "Keeping their present password: wang",
        "Sign-ins and tokens that stay ended: 4",
        "Still withdrawn: alpha",
        "Still reinstated: beta",
    ]
    assert_tightened(secrets)
    assert (accounts.user_of_cookie(fresh), list(find_adviser("beans").pack.rules)) == (STAFF, ["first"])


def test_a_replica_follows_its_primary_whatever_was_done_on_it(run, backup, secrets, elsewhere):
    file = backup()
    with elsewhere():
        publish("shipped")
        run("restore", file)
        own = cookie("wang")
    tighten(secrets)
    file, version = backup(), find_adviser("beans").version
    with elsewhere():
        cookie("li")
        for _ in range(2):
            run("restore", file)
        assert (find_adviser("beans").version, accounts.user_of_cookie(own)) == (version, FARMER)
        assert_tightened(secrets)


def test_a_new_store_keeps_its_own_accounts_and_gains_the_backup_s(run, backup, secrets, elsewhere):
    file = backup()
    with elsewhere():
        accounts.add(ENGINEER, "li", "engineer", NEW_PASSWORD)
        run("restore", file)
        assert roles() == dict.fromkeys(["li", "wang", "zhao"], "engineer")
        assert [accounts.user_of_cookie(secrets[name]) for name in ("li", "wang")] == [FARMER, ENGINEER]


def old_store(file, statements=""):
    """Of schema 4, which dated no change. It has the account wang."""
    file.parent.mkdir(exist_ok=True)
    dump = (TESTS / "fixtures/store_4.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(file)) as db:
        db.executescript(f"{dump}; {statements}")
    return file


LI = "INSERT INTO accounts VALUES ('li', 'li', 'staff', 'made up', 2e9);"
LATER = "INSERT INTO versions SELECT pack, 99, '2090-01-01', 'li', '', hashes FROM versions LIMIT 1;"


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize(("in_backup", "stays"), [(LI, False), (LI + LATER, True)])
def test_an_older_release_s_backup_is_the_past_unless_it_is_ahead(
    run, home, tmp_path, in_backup, stays, opened
):
    old_store(home / "grainsage.db")
    if opened:
        roles()
    os.utime(file := old_store(tmp_path / "old.db", in_backup), (4e9, 4e9))
    assert run("restore", file).exit_code == 0
    assert ("li" in roles()) == stays


@pytest.mark.parametrize("order", [("monday", "tuesday"), ("tuesday", "monday")])
def test_of_two_such_backups_the_later_file_stands(run, tmp_path, order):
    for day, statements, made in (("monday", LI, 1.9e9), ("tuesday", "", 1.91e9)):
        os.utime(old_store(tmp_path / day, statements), (made, made))
    for day in order:
        assert run("restore", tmp_path / day).exit_code == 0
    assert "li" not in roles()


def test_a_replica_that_was_not_yet_upgraded_follows_an_upgraded_primary(
    run, backup, home, elsewhere, tmp_path
):
    old_store(home / "grainsage.db", LI)
    accounts.add(ENGINEER, "sun", "staff", PASSWORD)
    file, primary = backup(), roles()
    old_store(tmp_path / "other/grainsage.db", LI.replace("'li'", "'zhao'"))
    with elsewhere():
        run("restore", file)
        assert roles() == primary


def test_no_number_is_used_twice(run, backup):
    def make(rule):
        version, work = publish(rule), drafts.workspace(STAFF, "beans")
        catalogue.propose_rows(STAFF, work, "varieties", [{"name": rule}])
        kept = saved.save(STAFF, Consultation(find_adviser("beans"), {"windy": True}), rule)
        return version, drafts.workspace(STAFF, "beans").number, kept.id

    publish("first")
    file, numbers = backup(), []
    for rule in ("second", "third", "fourth"):
        numbers.append(make(rule))
        changed = [change.item.id for change in rules.changes_in(ENGINEER, "beans").changes]
        told = run("restore", file).stdout
        assert (changed, "backup goes: li" in told, "that go: 1" in told) == (["first", rule], True, True)
    assert numbers == [(2, 1, 1), (3, 2, 2), (4, 3, 3)]


@pytest.mark.parametrize("take_down", [partial(projects.set_public, public=False), projects.delete])
def test_a_project_that_was_taken_down_is_not_public_again(run, backup, take_down):
    store(depots(12))
    create(public=True, k=2)
    file = backup()
    take_down(STAFF, "made")
    assert "or deleted: made" in run("restore", file).stdout
    with pytest.raises(Refusal):
        projects.project(FARMER, "made")
    assert len(projects.project(STAFF, "made").members) == 12


def test_what_can_be_read_of_a_damaged_store_stays(run, backup, secrets, home):
    file = backup()
    tighten(secrets)
    with another_program() as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'contents'").fetchone()
    with (home / "grainsage.db").open("r+b") as damaged:
        damaged.seek((page - 1) * 4096)
        damaged.write(bytes(4096))
    assert "could not be read" not in run("restore", file).stdout
    assert_tightened(secrets)


def test_what_cannot_be_read_is_named_and_no_old_cookie_returns(run, backup, secrets, home):
    file = backup()
    (home / "grainsage.db").write_bytes(b"scrambled" * 999)
    assert run("restore", file).stdout.count("could not be read") == 3
    assert (accounts.user_of_cookie(secrets["zhao"]), withdrawn()) == (FARMER, {"beta"})


def test_work_that_a_restore_overtakes_is_not_told_that_the_store_is_damaged(run, backup):
    publish("first")
    file = backup()
    publish("second")
    work = drafts.workspace(ENGINEER, "beans")
    run("restore", file)
    with pytest.raises(StoreFault, match="was restored"):
        rules.publish(ENGINEER, bean_files(), "", work.latest)
    assert list(find_adviser("beans").pack.rules) == ["first"]


def test_backups_dated_in_the_future_push_out_no_current_one(run, tmp_path):
    publish("first")
    (folder := tmp_path / "backups").mkdir()
    run("backup", folder)
    (first,) = folder.iterdir()
    for year in ("2091", "2092", "2093"):
        shutil.copy(first, folder / f"grainsage-{year}{first.name[14:]}")
    for _ in range(2):
        run("backup", folder, "--keep", 3)
    assert (first.exists(), len([*folder.iterdir()]), [*folder.glob("grainsage-209*")]) == (True, 3, [])
