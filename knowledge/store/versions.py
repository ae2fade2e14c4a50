"""Opens the store, and keeps each pack's immutable versions and the shipped releases that were merged in."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..catalogue.withdrawals import Withdrawals
from ..editing.borrowing import with_borrowed
from ..editing.local_records import withdrawals
from ..pack.documents import Files
from . import AUTHOR
from .database import UnusableStore, as_written, check_pages, connected, create_if_absent, empty_log, migrate
from .notes import Note, NoteKey, note_columns, with_note_read
from .packs import borrowers_updated, published_files
from .unread_messages import expire_unread

if TYPE_CHECKING:
    from sqlite_utils import Database

_checked: set[Path] = set()

#: Published versions, and the shipped packs as they were when each was merged.
Line = Literal["versions", "releases"]


@dataclass(frozen=True)
class Snapshot:
    """A pack's files at one point of a line, each by the hash of its content."""

    pack: str
    number: int
    created: str
    author: str
    note: str | Note
    hashes: Mapping[str, str]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def digest_of(hashes: Mapping[str, str]) -> str:
    """One hash for a whole snapshot, the same in every store."""
    return hashlib.sha256(json.dumps(sorted(hashes.items())).encode()).hexdigest()


def hashes_of(files: Files) -> dict[str, str]:
    return {path: hashlib.sha256(files[path].encode()).hexdigest() for path in sorted(files)}


@contextmanager
def open_store(path: Path) -> Iterator["Store"]:
    """Opens a connection for the calling thread, with the file created or migrated as needed."""
    create_if_absent(path)
    with connected(path) as connection:
        migrate(connection)
        expire_unread(connection)
        yield Store(connection, path)


class Store:
    """One connection to the store, with its transactions and each pack's versions."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection, self.path = connection, path

    @cached_property
    def db(self) -> "Database":
        """The connection as sqlite-utils has it.

        It is made on first use: sqlite-utils loads pandas, which is slow, and reading packs needs neither.
        """
        from sqlite_utils import Database

        return Database(self.connection)

    def rows(self, query: str, *values: object) -> list[dict[str, Any]]:
        cursor = self.connection.execute(query, values)
        names = [name for name, *_ in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def wait_at_most(self, seconds: float) -> None:
        """Sets how long this connection waits for another writer."""
        self.connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def check_once(self) -> None:
        """Looks for damage, once in each process, before it first writes."""
        if self.path not in _checked:
            check_pages(self.connection)
            _checked.add(self.path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction. The write lock is taken first, so what is read inside stays true."""
        if self.connection.in_transaction:
            yield
            return
        self.check_once()
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        finally:
            self.db.rollback()
        empty_log(self.connection)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A transaction in which all that is read is of one moment."""
        self.connection.execute("BEGIN")
        try:
            yield
        finally:
            self.connection.rollback()

    def packs(self) -> list[str]:
        """The names of the packs that engineers write. A project's pack is not among them."""
        query = (
            "SELECT DISTINCT pack FROM versions WHERE pack NOT IN (SELECT name FROM projects) ORDER BY pack"
        )
        return [pack for (pack,) in self.connection.execute(query)]

    def log(self, pack: str, line: Line = "versions", limit: int = -1) -> list[Snapshot]:
        """A pack's snapshots, newest first; by default, all."""
        rows = self.rows(f"SELECT * FROM {line} WHERE pack = ? ORDER BY number DESC LIMIT ?", pack, limit)
        return list(map(_snapshot, rows))

    def version(self, pack: str, number: int) -> Snapshot | None:
        rows = self.rows("SELECT * FROM versions WHERE pack = ? AND number = ?", pack, str(number))
        return next(map(_snapshot, rows), None)

    def before(self, version: Snapshot) -> Snapshot | None:
        """The version that this one replaced. After a restore, the numbers have a gap."""
        query = "SELECT * FROM versions WHERE pack = ? AND number < ? ORDER BY number DESC LIMIT 1"
        return next(map(_snapshot, self.rows(query, version.pack, version.number)), None)

    def next_number(self, pack: str, line: Line | Literal["drafts"] = "versions") -> int:
        """A number that was never used in the line, even by what a restore has since replaced."""
        query = (
            f"SELECT max(number) FROM (SELECT max(number) AS number FROM {line} WHERE pack = ?1 "
            "UNION ALL SELECT number FROM used_numbers WHERE pack = ?1 AND line = ?2)"
        )
        return (self.connection.execute(query, [pack, line]).fetchone()[0] or 0) + 1

    def latest(self, pack: str, line: Line = "versions") -> Snapshot | None:
        return next(iter(self.log(pack, line, limit=1)), None)

    def files(self, snapshot: Snapshot) -> dict[str, str]:
        return {path: self.text(digest) for path, digest in snapshot.hashes.items()}

    def text(self, digest: str) -> str:
        """Reads a file's text, and checks it against its hash.

        SQLite has no checksums, and one changed digit in a table would change the advice.
        """
        query = "SELECT CAST(text AS BLOB) FROM contents WHERE hash = ?"
        (content,) = self.connection.execute(query, [digest]).fetchone() or [None]
        if content is None and not self.rows("SELECT 1 FROM used_contents WHERE hash = ?", digest):
            # What listed it was read before a restore, or before a draft's next save.
            raise UnusableStore("replaced")
        if content is None or hashlib.sha256(content).hexdigest() != digest:
            raise UnusableStore("damaged")
        return content.decode()

    def keep(self, files: Files) -> dict[str, str]:
        """Stores each text once, and gives the files' hashes."""
        hashes = hashes_of(files)
        contents = ({"hash": hashes[path], "text": text} for path, text in files.items())
        self.db.table("contents").insert_all(contents, ignore=True)
        return hashes

    def forget(self, hashes: Iterable[str]) -> None:
        """Deletes those of these texts that nothing lists."""
        for digest in hashes:
            self.db.execute("DELETE FROM contents WHERE hash = ? AND hash NOT IN used_contents", [digest])

    def add(
        self, pack: str, files: Files, author: str, note: str | Note, line: Line = "versions"
    ) -> Snapshot:
        """Appends to a line, unless its latest snapshot holds these very files.

        A version holds every recorded withdrawal, and one that it brings is recorded. It holds what it
        borrows as that now is, and the packs that borrow from it get a version too.
        """
        with self.writing():
            if line != "versions" or self.rows("SELECT 1 FROM projects WHERE name = ?", pack):
                return self._append(pack, files, author, note, line)
            recorded = Withdrawals(self.connection, pack)
            recorded.record(withdrawals(files := recorded.filled_in(files)))
            version = self._append(pack, with_borrowed(files, published_files(self)), author, note, line)
            follows = Note(NoteKey.FOLLOWS, {"pack": pack, "version": version.number})
            for borrower, updated in borrowers_updated(self, pack, must_load=author != AUTHOR):
                self._append(borrower, updated, author, follows, line)
            return version

    def _append(self, pack: str, files: Files, author: str, note: str | Note, line: Line) -> Snapshot:
        hashes, latest = self.keep(files), self.latest(pack, line)
        if latest and latest.hashes == hashes:
            return latest
        snapshot = Snapshot(pack, self.next_number(pack, line), now(), author, note, hashes)
        as_json = {"hashes": json.dumps(hashes, ensure_ascii=False)}
        self.db.table(line).insert(vars(snapshot) | as_json | note_columns(note))
        return snapshot


def _snapshot(row: dict[str, Any]) -> Snapshot:
    with as_written():
        return Snapshot(**{**with_note_read(row), "hashes": json.loads(row["hashes"])})
