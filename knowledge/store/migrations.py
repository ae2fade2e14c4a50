"""The store's schema, as steps.

A released step never changes: add another, and raise SCHEMA_VERSION in `database.py`.
"""

import re
from pathlib import Path

from sqlite_utils import Database, Migrations

from ..wording import verbatim
from . import AUTHOR
from .notes import Note, NoteKey, Reminder, note_columns
from .versions import Store
from .withdrawals import recover_withdrawals

MIGRATIONS = Migrations("grainsage")


def apply_migrations(db: Database, schema: int) -> None:
    """Applies the steps that a store of this schema lacks. Call it inside a transaction.

    What needs this release's code comes after all steps.
    """
    MIGRATIONS.apply(db)
    if schema < 5:
        recover_withdrawals(Store(db.conn, Path()))
    if schema < 6:
        _recover_note_keys(db)


@MIGRATIONS()
def create_packs(db: Database) -> None:
    db.table("contents").create({"hash": str, "text": str}, pk="hash", not_null={"text"})
    columns = {"pack": str, "number": int, "created": str, "author": str, "note": str, "hashes": str}
    for line in ("versions", "drafts", "releases"):
        db.table(line).create(columns, pk=("pack", "number"), not_null=set(columns))
    for table in ("contents", "versions"):
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'published knowledge is immutable'); END"
            )


@MIGRATIONS()
def create_projects(db: Database) -> None:
    db.table("registers").create({"name": str, "layout": str, "earlier_layout": str}, pk="name")
    parts = {"name": str, "settings": str, "result": str, "classes": bytes, "later_rows": bytes}
    db.table("projects").create(parts, pk="name")
    db.table("fitted_rows").create({"name": str, "rows": bytes}, pk="name")
    db.table("samples").create({"name": str}, pk="name")
    # A project's versions are deleted with it; all other knowledge stays immutable.
    lines = " UNION ".join(
        f"SELECT value AS hash FROM {line}, json_each({line}.hashes)"
        for line in ("versions", "drafts", "releases")
    )
    db.execute(f"CREATE VIEW used_contents AS {lines}")
    for table, kept in (
        ("versions", "old.pack NOT IN (SELECT name FROM projects)"),
        ("contents", "old.hash IN (SELECT hash FROM used_contents)"),
    ):
        db.execute(f"DROP TRIGGER {table}_no_delete")
        db.execute(
            f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} WHEN {kept} "
            "BEGIN SELECT RAISE(ABORT, 'published knowledge is immutable'); END"
        )


@MIGRATIONS()
def make_drafts_editable(db: Database) -> None:
    for column in ("base INTEGER DEFAULT 0", "open INTEGER DEFAULT 0", "clashes TEXT DEFAULT '[]'"):
        db.execute(f"ALTER TABLE drafts ADD {column} NOT NULL")
    # Until now only an upgrade left a draft, which waited until the next version.
    of_pack = "FROM versions WHERE versions.pack = drafts.pack AND versions.created"
    db.execute(
        f"UPDATE drafts SET base = (SELECT coalesce(max(number), 1) {of_pack} <= drafts.created), "
        f"open = NOT EXISTS (SELECT 1 {of_pack} > drafts.created)"
    )


@MIGRATIONS()
def create_accounts(db: Database) -> None:
    for table, key, columns in (
        ("accounts", "key", {"key": str, "name": str, "role": str, "password": str, "created": float}),
        (
            "tokens",
            "hash",
            {"hash": str, "kind": str, "account": str, "label": str, "created": float, "expires": float},
        ),
        ("guesses", "id", {"id": int, "who": str, "place": str, "at": float}),
    ):
        db.table(table).create(columns, pk=key, not_null=set(columns))
    for column in ("who", "place", "at"):
        db.table("guesses").create_index([column])


@MIGRATIONS()
def create_unread_messages(db: Database) -> None:
    columns = {"pack": str, "text": str, "question": str, "times": int, "day": str}
    db.table("unread_messages").create(columns, pk=("pack", "text", "question"), not_null=set(columns))


@MIGRATIONS()
def create_saved_consultations(db: Database) -> None:
    # `change` is how the advice differs under the version `checked`. The long columns come last.
    db.execute(
        "CREATE TABLE saved_consultations (id INTEGER PRIMARY KEY AUTOINCREMENT, pack TEXT NOT NULL, "
        "key TEXT NOT NULL, name TEXT NOT NULL, author TEXT NOT NULL, created TEXT NOT NULL, "
        "version INTEGER NOT NULL, checked INTEGER NOT NULL, change INTEGER NOT NULL, words TEXT NOT NULL, "
        "answers TEXT NOT NULL, advice TEXT NOT NULL, UNIQUE (pack, key))"
    )
    for columns in (["pack", "checked"], ["pack", "change"]):
        db.table("saved_consultations").create_index(columns)


@MIGRATIONS()
def create_safeguards(db: Database) -> None:
    for table, key, columns in (
        ("withdrawals", ("pack", "variety"), {"pack": str, "variety": str, "year": str, "at": float}),
        ("used_numbers", ("line", "pack"), {"line": str, "pack": str, "number": int}),
    ):
        db.table(table).create(columns, pk=key, not_null=set(columns))
    db.execute(
        "CREATE TABLE inbox (id INTEGER PRIMARY KEY AUTOINCREMENT, account TEXT NOT NULL, "
        "en TEXT NOT NULL, zh TEXT NOT NULL)"
    )
    db.execute(
        "CREATE TRIGGER inbox_of_removed AFTER DELETE ON accounts "
        "BEGIN DELETE FROM inbox WHERE account = old.name; END"
    )
    db.table("unread_messages").create_index(["day"])


@MIGRATIONS()
def date_access_changes(db: Database) -> None:
    # When each part of who may see or do what last changed, removals included: see `backups/carry_over.py`.
    columns = {"part": str, "key": str, "at": float}
    db.table("access_changes").create(columns, pk=("part", "key"), not_null=set(columns))
    db.table("access_changes").create_index(["at"])
    # Each change is dated after all earlier ones, even if the clock was put back.
    moment = (
        "max((julianday('now') - 2440587.5) * 86400, "
        "(SELECT coalesce(max(at), 0) + 0.001 FROM access_changes))"
    )
    for part, table, key, value in (
        ("account", "accounts", "key", "{}.created"),
        ("role", "accounts", "key", "{}.role"),
        ("password", "accounts", "key", "{}.password"),
        ("token", "tokens", "hash", "{}.expires"),
        ("public", "projects", "name", "json_extract({}.settings, '$.public')"),
    ):
        old, new = value.format("old"), value.format("new")
        # Only `public` can be false, and a project that never was leaves no trace of its name.
        for event, row, when in (
            ("INSERT", "new", f"{new} IS NOT 0"),
            ("UPDATE", "new", f"{old} IS NOT {new}"),
            ("DELETE", "old", f"{old} IS NOT 0"),
        ):
            db.execute(
                f"CREATE TRIGGER date_{part}_{event.lower()} AFTER {event} ON {table} WHEN {when} BEGIN "
                f"INSERT OR REPLACE INTO access_changes VALUES ('{part}', {row}.{key}, {moment}); END"
            )


@MIGRATIONS()
def key_notes(db: Database) -> None:
    # A note that grainsage wrote keeps its key and values: see `notes.py`. One that was typed has no key.
    for line in ("versions", "drafts", "releases"):
        for column in ("note_key TEXT DEFAULT ''", "note_values TEXT DEFAULT '{}'"):
            db.execute(f"ALTER TABLE {line} ADD {column} NOT NULL")


#: What grainsage wrote on versions up to schema 5: under its own name, for a project, and for a user.
_OWN_NOTES = {
    "the shipped pack": NoteKey.SHIPPED,
    "the shipped pack, merged with local changes": NoteKey.UPGRADED,
    "withdrawals and reinstatements that stand": NoteKey.STANDING_WITHDRAWALS,
}
_PROJECT_NOTES = {"fitted": NoteKey.FITTED, "updated": NoteKey.UPDATED, "renamed": NoteKey.RENAMED}
_USER_NOTES = {
    r"back to version (?P<version>[0-9]+)": NoteKey.ROLLBACK,
    r"import varieties: (?P<file>.*)": NoteKey.IMPORT_VARIETIES,
    r"import sites: (?P<file>.*)": NoteKey.IMPORT_SITES,
    r"undo varieties of version (?P<version>[0-9]+)": NoteKey.UNDO_VARIETIES,
    r"undo sites of version (?P<version>[0-9]+)": NoteKey.UNDO_SITES,
    r"what is sold here": NoteKey.SALES,
    r"a trial of the station's": NoteKey.TRIAL,
    r"a trial taken back": NoteKey.TRIAL_REMOVED,
    r"the withdrawal of (?P<name>.+) taken back": NoteKey.REINSTATED,
    r"(?P<name>.+) withdrawn": NoteKey.WITHDRAWN,
    r"mined": NoteKey.MINED,
    r"accepted mined proposals: (?P<count>[0-9]+)": NoteKey.ACCEPTED,
    r"rejected mined proposals: (?P<count>[0-9]+)": NoteKey.REJECTED,
    r"reopened decisions on mined rules: (?P<count>[0-9]+)": NoteKey.REOPENED,
}
_HELD, _CLASHED = "held at the safer side: ", "changed both here and in the release: "
_UNLOADABLE = "the release's rules do not load with the local ones: "


def _recover_note_keys(db: Database) -> None:
    """Gives a key to each note that an earlier release wrote in English. Its words stay as they were."""
    trigger = db.execute("SELECT sql FROM sqlite_master WHERE name = 'versions_no_update'").fetchone()
    db.execute("DROP TRIGGER IF EXISTS versions_no_update")
    for line in ("versions", "drafts", "releases"):
        query = f"SELECT rowid, pack, author, note FROM {line} WHERE note_key = ''"
        for rowid, pack, author, words in db.execute(query).fetchall():
            note = _draft_note(author, words) if line == "drafts" else _version_note(db, pack, author, words)
            db.execute(
                f"UPDATE {line} SET note_key = :note_key, note_values = :note_values WHERE rowid = :rowid",
                note_columns(note) | {"rowid": rowid},
            )
    if trigger:
        db.execute(trigger[0])


def _version_note(db: Database, pack: str, author: str, words: str) -> str | Note:
    if db.table("projects").count_where("name = ?", [pack]):
        return Note(_PROJECT_NOTES[words]) if words in _PROJECT_NOTES else words
    if author == AUTHOR and words in _OWN_NOTES:
        return Note(_OWN_NOTES[words])
    for pattern, key in _USER_NOTES.items():
        if found := re.fullmatch(pattern, words):
            if key == NoteKey.WITHDRAWN and not _were_withdrawn(db, pack, found["name"]):
                return words  # an engineer's "old rule withdrawn"
            values = found.groupdict()
            return Note(
                key, values | {part: int(values[part]) for part in values.keys() & {"version", "count"}}
            )
    return words


def _were_withdrawn(db: Database, pack: str, names: str) -> bool:
    recorded = {name for (name,) in db.execute("SELECT variety FROM withdrawals WHERE pack = ?", [pack])}
    return names in recorded or recorded >= {*names.split(", ")}


def _draft_note(author: str, words: str) -> str | Note:
    if author != AUTHOR:
        return words
    lines = words.splitlines()
    held, clashed = (
        tuple(name for line in lines if line.startswith(start) for name in line[len(start) :].split("; "))
        for start in (_HELD, _CLASHED)
    )
    fault = " ".join(line for line in lines if not line.startswith((_HELD, _CLASHED)))
    return Reminder(held, clashed, verbatim(fault.removeprefix(_UNLOADABLE)) if fault else None).note
