"""Backs up the store while it is in use, keeps the newest copies, and checks one before a restore.

SQLite has no checksum, so a backup gets one in its header, which leaves the file a plain store.
"""

import hashlib
import os
import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from ...atomic_write import replacing
from ...errors import BrokenPack, Refusal
from ...owner_only import make_private_folder
from ...pack.loading import load_pack
from ...wording import Text, listed, say
from ..database import (
    StoreFault,
    UnusableStore,
    as_written,
    check_pages,
    connected,
    index_of,
    log_of,
    migrate,
    schema_version,
)
from ..migrations import MIGRATIONS
from ..projects import Projects
from ..unread_messages import expire_unread
from ..versions import Store
from .carry_over import birth_of, date_undated

#: As sqlite.org/fileformat.html#the_database_header gives them.
_CHANGE_COUNTER, _USER_VERSION, _APPLICATION_ID = slice(24, 28), slice(60, 64), slice(68, 72)
_HEADER_SIZE = 100
#: A release before this schema would carry the checksum into the store, and so into its own backups.
_FIRST_SCHEMA = 5


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_HEADER_SIZE)


def _checksum(file: Path) -> bytes:
    with file.open("rb") as opened:
        header = bytearray(opened.read(_HEADER_SIZE))
        header[_APPLICATION_ID] = bytes(4)
        crc = zlib.crc32(header)
        for block in iter(partial(opened.read, 1 << 20), b""):
            crc = zlib.crc32(block, crc)
    return crc.to_bytes(4)


def seal(file: Path) -> None:
    """Writes the checksum into a file that VACUUM INTO has just written."""
    if int.from_bytes(_header(file)[_USER_VERSION]) >= _FIRST_SCHEMA:
        checksum = _checksum(file)
        with file.open("r+b") as opened:
            opened.seek(_APPLICATION_ID.start)
            opened.write(checksum)


def is_spoilt(file: Path) -> bool:
    """Whether a sealed file's bytes have changed. One that SQLite wrote to since was changed on purpose."""
    header = _header(file)
    sealed = any(header[_APPLICATION_ID]) and int.from_bytes(header[_CHANGE_COUNTER]) == 1
    return sealed and header[_APPLICATION_ID] != _checksum(file)


_SQLITE_HEADER = b"SQLite format 3\0"


@dataclass(frozen=True)
class CheckedCopy:
    """A backup that was checked and migrated."""

    path: Path
    #: The one that it had.
    schema: int
    holds: Text


@contextmanager
def checked_copy(file: Path, store: Path) -> Iterator[CheckedCopy]:
    """Checks and migrates a copy of a backup, so the backup never changes, nor the store until it passes."""
    try:
        with file.open("rb") as opened:
            header = opened.read(len(_SQLITE_HEADER))
    except OSError as error:
        raise Refusal(say("backup_unread", path=file, cause=error.strerror)) from error
    if header != _SQLITE_HEADER:
        raise Refusal(say("backup_foreign", path=file))
    try:
        make_private_folder(store.parent)
        with tempfile.TemporaryDirectory(prefix=".restoring-", dir=store.parent) as folder:
            yield _made_ready(copied(file, Path(folder) / store.name), file)
    except OSError as error:
        raise StoreFault(store, error) from error


def copied(file: Path, copy: Path) -> Path:
    if log_of(file).exists():  # a store's folder that was copied by hand, or a damaged store
        shutil.copyfile(log_of(file), log_of(copy))
    return Path(shutil.copyfile(file, copy))


def _made_ready(copy: Path, named: Path) -> CheckedCopy:
    try:
        with connected(copy) as connection, as_written():
            schema = schema_version(connection)
            # SQLite reads the missing part of a last page as zeros.
            if copy.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0] or is_spoilt(copy):
                raise UnusableStore("damaged")
            check_pages(connection)
            store = Store(connection, copy)
            migrate(connection)
            if schema < 5:
                date_undated(connection, named.stat().st_mtime)
            holds = verified(store)
            _load_all(store)
            expire_unread(connection)
            return CheckedCopy(copy, schema, holds)
    except StoreFault as trouble:
        fault = "damaged" if trouble.fault == "unusable" else trouble.fault
        if fault in ("damaged", "foreign", "newer"):
            raise Refusal(say(f"backup_{fault}", path=named)) from trouble
        raise


def verified(store: Store) -> Text:
    """Checks each text against its hash, and says what the store holds. It may be of any schema."""
    db = store.db
    for (digest,) in db.execute("SELECT hash FROM contents").fetchall():
        store.text(digest)
    projects = [row["name"] for row in db.table("projects").rows_where(select="name")]
    latest = db.execute("SELECT pack, max(number) FROM versions GROUP BY pack").fetchall()
    packs = (say("backup_pack", pack=pack, number=number) for pack, number in latest if pack not in projects)
    accounts, saved = (
        db.table(name).count if db.table(name).exists() else 0 for name in ("accounts", "saved_consultations")
    )
    return say("backup_holds", packs=listed(packs), projects=len(projects), accounts=accounts, saved=saved)


def _load_all(store: Store) -> None:
    """Checks every column of the schema, and loads all that the first visitor would need."""
    with closing(Database(memory=True)) as empty:
        MIGRATIONS.apply(empty)
        if any(store.db.table(it.name).columns_dict != it.columns_dict for it in empty.tables):
            raise UnusableStore("damaged")
    projects = Projects(store.db)
    try:
        for name in (names := projects.settings()):
            projects.load(name)
        for pack in (*store.packs(), *names):
            load_pack(store.files(store.log(pack)[0]))
    except BrokenPack as error:
        raise UnusableStore("damaged") from error


#: A copy holds password hashes and private tables.
OWNER_ONLY = 0o600
_DATE = re.compile(r"-\d{8}-\d{6}-\d{3}")


def dated_name(mark: str = "") -> str:
    return f"grainsage-{datetime.now().strftime('%Y%m%d-%H%M%S-%f')[:-3]}{mark}.db"


def mark_of(store: Path) -> str:
    """The ending of a store's backups' names.

    It is the same for a store all its life, through restores, and differs for one that was started anew.
    """
    with connected(store) as connection:
        schema_version(connection)
        return "-" + hashlib.sha256(birth_of(connection).encode()).hexdigest()[:6]


def keep_newest(made: Path, count: int) -> None:
    """Deletes older dated copies with the mark of `made`, which is the newest whatever the dates say.

    One with a later date was made before the clock was put back, and so before those that are dated since.
    """
    family = _DATE.sub("", made.name)
    others = sorted(
        (it for it in made.parent.iterdir() if _DATE.subn("", it.name) == (family, 1) and it != made),
        key=lambda it: (it.name < made.name, it.name),
    )
    for older in others[: max(0, len(others) - count + 1)]:
        for file in (older, log_of(older)):
            file.unlink(missing_ok=True)


def is_the_store(file: Path, store: Path) -> bool:
    own = (store, log_of(store), index_of(store))
    return any(os.path.realpath(file) == os.path.realpath(it) for it in own) or (
        file.exists() and store.exists() and file.samefile(store)
    )


def back_up(store: Path, file: Path) -> Text:
    """Writes the store as of one moment, without migrating it, and says what the copy holds."""
    with connected(store) as connection:
        schema_version(connection)
        check_pages(connection)
        expire_unread(connection)
        with replacing(file, OWNER_ONLY) as partial:
            copy_out(connection, partial, file)
            with closing(sqlite3.connect(partial)) as copy:
                return verified(Store(copy, store))


def copy_out(connection: sqlite3.Connection, partial: Path, named: Path) -> None:
    """Writes a sealed copy of the store.

    VACUUM INTO blocks no writer, and leaves out the free pages, which hold what was deleted.
    """
    try:
        connection.execute("VACUUM INTO ?", [str(partial)])
    except sqlite3.OperationalError as error:  # the source has just been read whole
        raise Refusal(say("cannot_write", path=named, cause=error)) from error
    seal(partial)
