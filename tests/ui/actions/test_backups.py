import random
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from made_up import bean_files
from made_up_depots import another_program, depots
from made_up_depots import store as depot_table
from paths import TESTS

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store import database
from grainsage.knowledge.store.backups import backup as backup_files
from grainsage.knowledge.store.database import SCHEMA_VERSION
from grainsage.knowledge.store.versions import open_store
from grainsage.ui.actions.store import find_adviser, knowledge


@pytest.fixture(autouse=True)
def _nothing_shipped(monkeypatch):
    monkeypatch.setattr("grainsage.ui.actions.store.shipped", dict)


def publish(rule):
    with knowledge() as store:
        store.add("beans", bean_files(f"rules: {{{rule}: {{prefer: variety.height > 1}}}}"), "a", "")


def rules():
    return list(find_adviser("beans").pack.rules)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


@pytest.fixture
def store(home):
    return home / "grainsage.db"


@pytest.fixture
def backup(run, tmp_path):
    """It holds the rule `first`; the store has moved on to `second`."""
    publish("first")
    file = tmp_path / "it's 备份 #1?.db"
    assert "beans version 1" in run("backup", file).stdout
    publish("second")
    assert rules() == ["second"]
    return file


def replaced(home):
    return sorted(home.glob("replaced/*.db"))


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(run, backup, home):
    content = backup.read_bytes()
    with another_program() as reader:  # as a running server's is
        assert reader.execute("SELECT max(number) FROM versions").fetchone() == (2,)
        told = run("restore", backup).stdout
        assert reader.execute("SELECT max(number) FROM versions").fetchone() == (1,)
        assert reader.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    (kept,) = replaced(home)
    assert (rules(), str(kept) in told, backup.read_bytes()) == (["first"], True, content)
    run("restore", kept)
    assert rules() == ["second"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in (backup, kept)} == {0o600}
    assert {file.name for file in home.iterdir()} == {"grainsage.db", "replaced"}


def test_a_backup_restores_on_a_new_machine_or_when_copied_by_hand(run, backup, home, store):
    shutil.rmtree(home)
    assert "kept" not in run("restore", backup).stdout
    assert dump(store) == dump(backup)
    shutil.copy(backup, store)
    with knowledge() as opened:
        assert (opened.db.journal_mode, len(opened.log("beans"))) == ("wal", 1)


def test_a_folder_copied_from_a_running_server_restores_with_its_log(run, backup, home, tmp_path):
    with another_program() as holder:
        holder.execute("SELECT * FROM versions").fetchall()
        publish("third")
        shutil.copytree(home, tmp_path / "copy")
    publish("fourth")
    run("restore", tmp_path / "copy/grainsage.db")
    assert rules() == ["third"]


def test_a_backup_neither_waits_for_a_writer_nor_sees_half_of_its_change(run, backup):
    with knowledge() as writer, writer.writing():
        writer.add("peas", bean_files(), "a", "")
        told = run("backup", backup, "--force").stdout
    assert ("beans version 2" in told, "peas" in told) == (True, False)


def test_nothing_written_during_a_restore_is_lost(run, backup, home, store):
    def write(number):
        with another_program() as db:
            db.execute("INSERT INTO samples VALUES (?)", [f"n{number}"])

    with ThreadPoolExecutor(1) as pool:
        writes = pool.map(write, range(150))
        assert run("restore", backup).exit_code == 0
        list(writes)
    found = [line for file in (store, *replaced(home)) for line in dump(file) if 'INTO "samples"' in line]
    assert len(found) == len(set(found)) == 150


def test_a_backup_overwrites_nothing_unasked(run, backup, store, tmp_path):
    content, before = backup.read_bytes(), dump(store)
    (tmp_path / "link.db").symlink_to(store)
    assert "--force" in run("backup", backup).stderr
    for own in (store, tmp_path / "link.db", f"{store}-wal"):
        assert "in use" in run("backup", own, "--force").stderr
    assert "in use" in run("restore", store).stderr
    assert "Cannot write" in run("backup", tmp_path / "no/such/folder.db").stderr
    assert "no folder" in run("backup", f"{tmp_path}/unplugged/").stderr
    assert "needs a folder" in run("backup", tmp_path / "new.db", "--keep", 2).stderr
    assert (backup.read_bytes(), dump(store)) == (content, before)


def test_a_wrong_home_pushes_out_no_backup(run, backup, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAINSAGE_HOME", str(tmp_path / "elsewhere"))
    for words in ([backup, "--force"], [tmp_path, "--keep", 1]):
        assert "There is no database" in run("backup", *words).stderr
    assert "only what ships" in run("backup", tmp_path / "new.db").stdout


def test_only_the_newest_dated_copies_are_kept(run, backup, home, tmp_path):
    for _ in range(3):
        last = run("backup", tmp_path, "--keep", 2).stdout
        run("restore", backup, "--keep", 2)
    dated = sorted(tmp_path.glob("grainsage-*.db"))
    assert (len(dated), str(dated[-1]) in last, backup.exists(), len(replaced(home))) == (2, True, True, 2)


def test_a_store_that_was_started_anew_deletes_no_backup_of_the_lost_one(run, backup, home, tmp_path):
    run("backup", tmp_path)
    shutil.rmtree(home)
    publish("anew")
    for _ in range(2):
        run("backup", tmp_path, "--keep", 1)
    assert len(list(tmp_path.glob("grainsage-*.db"))) == 2


def test_a_restore_replaces_a_backup_that_was_copied_in_by_hand(run, backup, home, store):
    shutil.copy(backup, store)
    assert run("restore", backup).exit_code == 0
    assert (rules(), [file.read_bytes() for file in replaced(home)]) == (["first"], [backup.read_bytes()])


def _with(statement):
    def change(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(statement)

    return change


def _bytes(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "Cannot read"),
        (_bytes(lambda _: b""), "not a grainsage backup"),
        (_bytes(lambda _: b"id,name\n1,a\n"), "not a grainsage backup"),
        (_with("DROP TABLE versions"), "not a grainsage backup"),
        (_with("DROP TABLE accounts"), "damaged"),
        (_with(f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "newer grainsage"),
        (_bytes(lambda it: it[: len(it) // 2]), "damaged"),
        (_bytes(lambda it: it[:-9]), "damaged"),
        (_bytes(lambda it: it[:8192] + bytes(4096) + it[12288:]), "damaged"),
        (_bytes(lambda it: it.replace(b"alpha,1", b"alpha,7")), "damaged"),
    ],
)
def test_an_unfit_backup_is_refused_and_changes_nothing(run, backup, home, store, spoil, words):
    spoil(backup)
    before, result = store.read_bytes(), run("restore", backup)
    assert (result.exit_code, words in result.stderr) == (1, True), result.stderr
    assert (store.read_bytes(), list(home.iterdir())) == (before, [store])


@pytest.mark.parametrize(
    "spoil", [lambda it: b"", lambda it: b"scrambled" * 999, lambda it: it[: len(it) // 2]]
)
def test_a_damaged_store_is_not_backed_up_but_is_kept_when_restored(run, backup, home, store, spoil):
    content, damaged = backup.read_bytes(), spoil(store.read_bytes())
    store.write_bytes(damaged)
    assert "is damaged" in run("backup", backup, "--force").stderr
    assert backup.read_bytes() == content
    run("restore", backup)
    assert (rules(), [file.read_bytes() for file in replaced(home)]) == (["first"], [damaged])


def test_a_restore_goes_back_from_a_newer_release(run, backup, home):
    with another_program() as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    run("restore", backup)
    assert (rules(), len(replaced(home))) == (["first"], 1)


def test_a_restore_gives_up_on_a_locked_store(run, backup, home, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with another_program() as db:
        db.execute("BEGIN IMMEDIATE")
        assert "is locked" in run("restore", backup).stderr
    assert (rules(), replaced(home)) == (["second"], [])


def test_a_restore_stops_if_what_it_replaces_cannot_be_kept(run, backup, home, monkeypatch):
    def fail(*_):
        raise Refusal("no room")

    monkeypatch.setattr("grainsage.knowledge.store.backups.restore._keep", fail)
    assert (run("restore", backup).exit_code, rules()) == (1, ["second"])


@pytest.mark.usefixtures("messages_never_expire")
@pytest.mark.parametrize("schema", range(1, SCHEMA_VERSION + 1))
def test_a_store_of_each_schema_is_backed_up_as_it_is_and_restored(run, home, store, tmp_path, schema):
    home.mkdir()
    _with((TESTS / f"fixtures/store_{schema}.sql").read_text(encoding="utf-8"))(store)
    before, file = store.read_bytes(), tmp_path / "old.db"
    assert run("backup", file).exit_code == 0
    assert (store.read_bytes(), dump(file)) == (before, dump(store))
    with open_store(store) as opened:
        versions = list(opened.db["versions"].rows)
    shutil.rmtree(home)
    assert run("restore", file).exit_code == 0
    with open_store(store) as opened:
        assert list(opened.db["versions"].rows) == versions


def test_a_changed_figure_in_a_depot_row_is_noticed_unless_it_was_edited(run, backup):
    depot_table(depots(9).assign(note="made up 1234"))
    run("backup", backup, "--force")
    whole = backup.read_bytes()
    backup.write_bytes(whole.replace(b"made up 1234", b"made up 1284", 1))
    assert "is damaged" in run("restore", backup).stderr
    backup.write_bytes(whole)
    _with("UPDATE data_made SET note = 'made up 1284'")(backup)
    assert run("restore", backup).exit_code == 0


def test_changed_bytes_give_a_message_or_the_same_rules(run, backup, store):
    whole, rng = backup.read_bytes(), random.Random(0)
    used, refused = [at for at, byte in enumerate(whole) if byte], 0
    for _ in range(60):
        spoilt = bytearray(whole)
        spoilt[rng.choice(used)] ^= 1 << rng.randrange(8)
        backup.write_bytes(spoilt)
        if run("restore", backup).exit_code:
            refused += 1
        else:
            assert rules() == ["first"]
    assert refused >= 59  # a changed counter in the header harms nothing


@pytest.mark.parametrize(("typed", "in_force"), [("y", ["first"]), ("n", ["second"])])
def test_a_terminal_is_asked_first_and_the_backup_is_checked_once(run, backup, monkeypatch, typed, in_force):
    checked, check = [], backup_files.verified
    monkeypatch.setattr(backup_files, "verified", lambda store: checked.append(store) or check(store))
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    told = run("restore", backup, input=typed).stdout
    assert (rules(), len(checked)) == (in_force, 1)
    assert told.count("Rules removed: second") == (2 if typed == "y" else 1)
