"""Opening the SQLite file, and saying plainly what is wrong when it cannot be used."""

import errno
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import Refusal
from ..owner_only import keep_private, make_private_folder
from ..wording import say

if TYPE_CHECKING:
    from sqlite_utils import Database

#: Raise it with each release that adds to `migrations.py`.
SCHEMA_VERSION = 6
WAIT_SECONDS = 20

_FAULT_OF_CODE = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "disk",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    # Under WAL, even a reader must write an index beside the file.
    sqlite3.SQLITE_IOERR_SHMSIZE: "full",
}
_FAULT_OF_ERRNO = {
    errno.ENOSPC: "full",
    errno.EROFS: "read_only",
    errno.EACCES: "read_only",
    errno.EPERM: "read_only",
}


class UnusableStore(Exception):
    """A fault for which SQLite raises no error, such as `damaged`, `missing`, `foreign` or `newer`."""

    def __init__(self, fault: str) -> None:
        self.fault = fault


class StoreFault(Refusal):
    """Trouble with the machine or the file. `text` suits any visitor; `in_full` has the path and the cure."""

    def __init__(self, path: Path, error: Exception) -> None:
        self.fault = _fault_of(error, path)
        cause = error.strerror if isinstance(error, OSError) else error
        super().__init__(say("store_trouble", why=say(f"store_why_{self.fault}")))
        self.in_full = say(f"store_{self.fault}", path=path, folder=path.parent, cause=cause)
        self.args = (self.in_full.en,)


def _fault_of(error: Exception, path: Path) -> str:
    if isinstance(error, UnusableStore):
        return error.fault
    if isinstance(error, OSError):
        return _FAULT_OF_ERRNO.get(error.errno or 0, "unusable")
    code = getattr(error, "sqlite_errorcode", 0)  # its low byte is the primary code
    if code & 0xFF == sqlite3.SQLITE_CANTOPEN and not os.access(path.parent, os.W_OK):
        return "read_only"
    return _FAULT_OF_CODE.get(code) or _FAULT_OF_CODE.get(code & 0xFF, "unusable")


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def create_if_absent(path: Path) -> None:
    """Creates the store if there is none.

    The file takes its name only once it is whole, so an empty one is never mistaken for a new one.
    """
    try:
        if path.exists():
            keep_private(path, log_of(path), index_of(path))  # releases up to 0.6.0 let every user read them
            return
        # The log is looked for first: another first start makes it only after the file.
        if log_of(path).exists() and not path.exists():
            raise UnusableStore("missing")
        make_private_folder(path.parent)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as folder:
            with closing(sqlite3.connect(new := Path(folder) / path.name)) as connection:
                apply_steps(connection)
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would hide a full disk
            keep_private(new)
            with suppress(FileExistsError):  # another first start was quicker
                (os.rename if os.name == "nt" else os.link)(new, path)
    except (OSError, sqlite3.Error, UnusableStore) as error:
        raise StoreFault(path, error) from error


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Connects to the file without migrating it. Whatever goes wrong with it becomes a StoreFault."""
    try:
        address = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, timeout=WAIT_SECONDS, uri=True)) as connection:
            connection.execute("PRAGMA secure_delete = ON")  # old passwords and names leave the file too
            yield connection
    except (sqlite3.Error, UnusableStore) as error:
        raise StoreFault(path, error) from error


@contextmanager
def as_written() -> Iterator[None]:
    """Reports a failure to parse what grainsage stored itself as a damaged store."""
    try:
        yield
    except (ValueError, TypeError, LookupError, OSError) as error:  # Arrow raises the last
        raise UnusableStore("damaged") from error


def schema_version(connection: sqlite3.Connection) -> int:
    """Reads the file's schema.

    An empty file, another program's database and a newer release's are refused.
    """
    query = "SELECT user_version, count(name), sum(name IN ('contents', 'versions')) "
    version, entries, ours = connection.execute(
        query + "FROM pragma_user_version LEFT JOIN sqlite_master"
    ).fetchone()
    if version > SCHEMA_VERSION:
        raise UnusableStore("newer")
    if version <= 0 or ours != 2:
        raise UnusableStore("foreign" if entries else "damaged")
    return version


def check_pages(connection: sqlite3.Connection) -> None:
    """Reads the whole file, and refuses a damaged one, as writing could spoil what can still be saved."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise UnusableStore("damaged")


def empty_log(connection: sqlite3.Connection) -> None:
    """Moves the write-ahead log into the file, unless a reader is in the way; the next change tries again.

    SQLite does so only when the last connection closes, and a server keeps one open for years.
    """
    with without_waiting(connection), suppress(sqlite3.Error):  # what was committed is safe in the log
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def without_waiting(connection: sqlite3.Connection) -> Iterator[None]:
    (wait,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout = {wait}")


def migrate(connection: sqlite3.Connection) -> None:
    """Brings the file to this release's schema, in one transaction."""
    up_to_date = schema_version(connection) == SCHEMA_VERSION
    if up_to_date and connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
        return
    check_pages(connection)
    apply_steps(connection)


def apply_steps(connection: sqlite3.Connection) -> None:
    """Migrates the file without first looking for damage."""
    from sqlite_utils import Database  # slow to load: see `Store.db`

    from .migrations import apply_migrations

    _enable_wal(db := Database(connection))
    db.execute("BEGIN IMMEDIATE")
    try:
        (schema,) = db.execute("PRAGMA user_version").fetchone()
        if schema > SCHEMA_VERSION:  # since it was last read
            raise UnusableStore("newer")
        apply_migrations(db, schema)
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        db.execute("PRAGMA application_id = 0")  # a backup's checksum, now that it is a store
        db.commit()
    finally:
        db.rollback()


def _enable_wal(db: "Database") -> None:
    # SQLite does not wait for the lock that this switch needs, and two starts can meet here.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return db.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
