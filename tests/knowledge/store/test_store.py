import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from made_up import bean_files
from made_up_depots import mine
from paths import TESTS
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.knowledge.editing.local_records import withdrawals
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.loading import load_pack
from grainsage.knowledge.store.database import SCHEMA_VERSION
from grainsage.knowledge.store.drafts import Drafts
from grainsage.knowledge.store.migrations import MIGRATIONS
from grainsage.knowledge.store.notes import Note, NoteKey
from grainsage.knowledge.store.releases import install_release
from grainsage.knowledge.store.versions import open_store
from grainsage.ui.actions import accounts, drafts, projects, rules, saved


@pytest.fixture
def path(home):
    return home / "grainsage.db"


def restore(path, schema):
    path.parent.mkdir()
    dump = TESTS / f"fixtures/store_{schema}.sql"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))


def test_a_new_store_is_in_wal_mode_at_the_current_schema(path):
    with open_store(path) as store:
        assert store.db.journal_mode == "wal"
        assert store.db.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
        assert (SCHEMA_VERSION, len(MIGRATIONS.applied(store.db))) == (6, 9)  # a new step needs a new number


def test_only_its_owner_can_read_a_new_store_or_an_earlier_one(path):
    for _ in range(2):
        with open_store(path) as store:
            store.add("beans", bean_files(), "a", "")
            assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
        path.chmod(0o644)


def test_versions_share_unchanged_files_and_never_change(path):
    with open_store(path) as store:
        first = store.add("beans", bean_files("# one"), "a", "")
        second = store.add("beans", bean_files("# two"), "a", "")
        assert store.add("beans", bean_files("# two"), "a", "again") == second
        assert store.add("peas", bean_files("# two"), "a", "").number == 1
        assert (first.number, second.number, store.db["contents"].count) == (1, 2, 4)
        assert store.files(first) == bean_files("# one")
        for change in ("UPDATE versions SET note = 'x'", "DELETE FROM contents"):
            with pytest.raises(sqlite3.IntegrityError, match="immutable"):
                store.db.execute(change)


def test_a_failed_change_leaves_nothing(path):
    with open_store(path) as store:
        with pytest.raises(KeyError), store.writing():
            store.add("beans", bean_files(), "a", "")
            raise KeyError
        assert (store.packs(), store.db["contents"].count) == ([], 0)


def test_the_file_holds_each_change_though_it_is_never_closed(path):
    with open_store(path), open_store(path) as store:
        store.add("beans", bean_files("# in the file"), "a", "")
        assert path.with_name("grainsage.db-wal").stat().st_size == 0
        assert b"# in the file" in path.read_bytes()


def test_many_first_starts_fill_the_store_once(path):
    def start(_):
        with open_store(path) as store:
            install_release(store, "beans", bean_files())
            return len(store.log("beans"))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(start, range(8))) == [1] * 8


def test_a_newer_or_damaged_file_is_refused_untouched(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    for content, words in ((path.read_bytes(), "newer"), (b"not a database" * 100, "is damaged")):
        path.write_bytes(content)
        with pytest.raises(Refusal, match=words), open_store(path):
            pass
        assert path.read_bytes() == content


def test_a_store_of_schema_1_opens_whole(path):
    restore(path, 1)
    with open_store(path) as store:
        assert [snapshot.note for snapshot in store.log("beans")] == ["short beans", Note(NoteKey.SHIPPED)]
        assert list(load_pack(store.files(store.latest("beans"))).rules) == ["short"]


def test_a_store_of_schema_3_keeps_its_draft_and_its_account(path):
    restore(path, 3)
    work = drafts.workspace(ENGINEER, "beans")
    assert (work.latest.number, [change.item.id for change in work.changes]) == (1, ["short"])
    assert [(each.name, each.role) for each in accounts.accounts(ENGINEER)] == [("wang", "engineer")]
    signed_in = accounts.sign_in("wang", PASSWORD, accounts.Caller("here"))
    assert accounts.user_of_cookie(signed_in.token) == ENGINEER


@pytest.mark.usefixtures("messages_never_expire")
def test_a_store_of_schema_4_keeps_its_saved_consultation_and_its_unread_message(path):
    restore(path, 4)
    (found,) = saved.find(STAFF, "beans", "示例", 9).first
    assert [advised.name for advised in found.saved.advice.shortlist] == ["alpha", "beta", "delta", "gamma"]
    assert (found.today.answers, found.change) == ({"windy": True}, "unsafe")
    with open_store(path) as store:
        assert [row["text"] for row in store.db["unread_messages"].rows] == ["示例：没看懂的话"]


def test_a_store_of_schema_5_keeps_its_withdrawal_and_its_inbox(path):
    restore(path, 5)
    rules.rollback(ENGINEER, "beans", 1)
    assert withdrawals(drafts.workspace(STAFF, "beans").published) == {"beta": "2024"}
    assert [message.lines[1].en for message in accounts.inbox_messages(STAFF)] == ["Varieties added: omega"]


@pytest.mark.parametrize(("created", "waiting"), [("2000-01-01", []), ("2999-01-01", [2])])
def test_a_draft_from_before_schema_3_stays_open_if_nothing_was_published_since(path, created, waiting):
    restore(path, 1)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "INSERT INTO drafts SELECT pack, 9, ?, author, note, hashes FROM versions WHERE number = 1",
            [created],
        )
    with open_store(path) as store:
        assert [draft.base for draft in Drafts(store, "beans").open() if draft.number == 9] == waiting


def test_a_store_of_schema_2_opens_whole_and_its_project_can_be_updated(path):
    restore(path, 2)
    before = projects.project(STAFF, "made")
    assert (len(before.members), before.name_of(1).en) == (14, "Hubs")
    changes = mine().project.result.changes
    assert (changes.refit, [move.id for move in changes.removed]) == (None, ["D000003"])
