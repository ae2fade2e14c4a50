"""The one SQLite file: each pack's immutable versions, and the shipped releases merged in."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from sqlite_utils import Database

from .documents import Files
from .errors import Refusal
from .migrations import MIGRATIONS, SCHEMA_VERSION
from .wording import say

WAIT_SECONDS = 20

#: Published versions, and the shipped packs as they were when each was merged.
Line = Literal["versions", "releases"]


@dataclass(frozen=True)
class Snapshot:
    """A pack's files at one point of a line, each by the hash of its content."""

    pack: str
    number: int
    created: str
    author: str
    note: str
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
    """A connection for the calling thread, with the file created or migrated as needed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=WAIT_SECONDS)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(say("store_unusable", path=path, cause=error)) from error
    try:
        with closing(connection):
            store = Store(Database(connection))
            store.migrate(path)
            yield store
    except sqlite3.Error as error:
        raise Refusal(say("store_unusable", path=path, cause=error)) from error


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. The write lock is taken first, so what is read inside stays true."""
        if self.db.conn.in_transaction:
            yield
            return
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        finally:
            self.db.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read inside is of one moment."""
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()

    def migrate(self, path: Path) -> None:
        if self._schema_version(path) == SCHEMA_VERSION:
            return
        self._enable_wal()
        with self.writing():
            self._schema_version(path)
            MIGRATIONS.apply(self.db)
            self.db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _schema_version(self, path: Path) -> int:
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise Refusal(say("store_newer", path=path))
        return version

    def _enable_wal(self) -> None:
        # SQLite does not wait for the lock that this switch needs, and two first starts can meet here.
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                return self.db.enable_wal()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def packs(self) -> list[str]:
        """Those that engineers write. A project's pack is not among them."""
        query = (
            "SELECT DISTINCT pack FROM versions WHERE pack NOT IN (SELECT name FROM projects) ORDER BY pack"
        )
        return [pack for (pack,) in self.db.execute(query)]

    def log(self, pack: str, line: Line = "versions", limit: int | None = None) -> list[Snapshot]:
        """Newest first."""
        rows = self.db.table(line).rows_where("pack = ?", [pack], order_by="number DESC", limit=limit)
        return list(map(_snapshot, rows))

    def version(self, pack: str, number: int) -> Snapshot | None:
        rows = self.db.table("versions").rows_where("pack = ? AND number = ?", [pack, str(number)])
        return next(map(_snapshot, rows), None)

    def latest(self, pack: str, line: Line = "versions") -> Snapshot | None:
        return next(iter(self.log(pack, line, limit=1)), None)

    def files(self, snapshot: Snapshot) -> dict[str, str]:
        contents = self.db.table("contents")
        return {path: contents.get(digest)["text"] for path, digest in snapshot.hashes.items()}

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

    def add(self, pack: str, files: Files, author: str, note: str, line: Line = "versions") -> Snapshot:
        """Appends to a line, unless its latest snapshot holds these very files."""
        with self.writing():
            hashes, latest = self.keep(files), self.latest(pack, line)
            if latest and latest.hashes == hashes:
                return latest
            snapshot = Snapshot(pack, latest.number + 1 if latest else 1, now(), author, note, hashes)
            self.db.table(line).insert({**vars(snapshot), "hashes": json.dumps(hashes, ensure_ascii=False)})
            return snapshot


def _snapshot(row: dict[str, Any]) -> Snapshot:
    return Snapshot(**{**row, "hashes": json.loads(row["hashes"])})
