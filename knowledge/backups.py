"""Copying the store while it is in use, and putting a copy back."""

import hashlib
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from .checksums import is_spoilt, seal
from .database import (
    SCHEMA_VERSION,
    StoreFault,
    Unfit,
    apply_steps,
    as_written,
    check_pages,
    connected,
    empty_log,
    index_of,
    log_of,
    migrate,
    schema_version,
)
from .errors import BrokenPack, Refusal
from .loading import load_pack
from .migrations import MIGRATIONS
from .owner_only import make_private_folder
from .projects.storage import Projects
from .restore_merge import UNREADABLE, Effects, birth_of, carry_over, date_undated
from .store import Store
from .unread import expire_unread
from .whole_files import replacing
from .wording import Text, listed, say

#: Beside the store: what each restore replaced.
REPLACED_FOLDER = "replaced"
#: A copy holds password hashes and private tables.
_OWNER_ONLY = 0o600
_SQLITE_HEADER = b"SQLite format 3\0"
_DATE = re.compile(r"-\d{8}-\d{6}-\d{3}")


@dataclass(frozen=True)
class Restored:
    holds: Text
    #: Both None if there was no store.
    effects: Effects | None
    kept: Path | None


@dataclass(frozen=True)
class _Copy:
    """A backup that was checked and migrated."""

    path: Path
    #: The one that it had.
    schema: int
    holds: Text


def dated_name(mark: str = "") -> str:
    return f"grainsage-{datetime.now().strftime('%Y%m%d-%H%M%S-%f')[:-3]}{mark}.db"


def mark_of(store: Path) -> str:
    """The same for a store all its life, through restores, and different for one that was started anew."""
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
        with replacing(file, _OWNER_ONLY) as partial:
            _copy_out(connection, partial, file)
            with closing(sqlite3.connect(partial)) as copy:
                return _verified(Store(copy, store))


def restore(file: Path, store: Path, *, dry_run: bool = False) -> Restored:
    """The backup is checked and migrated as a copy, so it never changes, nor the store until it passes."""
    with _checked_copy(file, store) as copy:
        if not store.exists():
            if not dry_run:
                _move_in(copy.path, store)
            return Restored(copy.holds, None, None)
        kept = (copy.path.parent if dry_run else store.parent) / REPLACED_FOLDER / dated_name()
        kept.parent.mkdir(exist_ok=True)
        serving = _may_be_serving(store)

        def keep_and_carry_over() -> Effects:
            (_keep if serving else _keep_as_it_is)(store, kept)
            return _carried_over(kept, copy)

        if dry_run:
            return Restored(copy.holds, keep_and_carry_over(), None)
        if serving:
            with connected(store) as live:
                effects = _copy_in(copy.path, live, keep_and_carry_over)
        else:
            effects = keep_and_carry_over()
            _move_in(copy.path, store)
        return Restored(copy.holds, effects, kept)


def _carried_over(kept: Path, copy: _Copy) -> Effects:
    """The present store is read from a copy too, as it may need migrating."""
    present = _copied(kept, copy.path.with_name("present.db"))
    with closing(sqlite3.connect(present)) as ours, connected(copy.path) as theirs:
        with suppress(*UNREADABLE):
            ours.execute("PRAGMA writable_schema = ON")  # SQLite then reads what there is of a cut-off file
            if schema_version(ours) < SCHEMA_VERSION:
                apply_steps(ours)
        return carry_over(Store(ours, present), Store(theirs, copy.path), backup_undated=copy.schema < 5)


def _copied(file: Path, copy: Path) -> Path:
    if log_of(file).exists():  # a store's folder that was copied by hand, or a damaged store
        shutil.copyfile(log_of(file), log_of(copy))
    return Path(shutil.copyfile(file, copy))


def _move_in(copy: Path, store: Path) -> None:
    with replacing(store, _OWNER_ONLY) as partial:
        shutil.copyfile(copy, partial)
        for beside in (log_of(store), index_of(store)):
            beside.unlink(missing_ok=True)


def _copy_out(connection: sqlite3.Connection, partial: Path, named: Path) -> None:
    """VACUUM INTO blocks no writer, and leaves out the free pages, which hold what was deleted."""
    try:
        connection.execute("VACUUM INTO ?", [str(partial)])
    except sqlite3.OperationalError as error:  # the source has just been read whole
        raise Refusal(say("cannot_write", path=named, cause=error)) from error
    seal(partial)


def _copy_in(copy: Path, live: sqlite3.Connection, once_locked: Callable[[], Effects]) -> Effects:
    """One transaction on the live file, which a running server sees as it does any other.

    SQLite takes the write lock in the first step and holds it to the last, so what `once_locked` reads is
    exactly what is replaced. When it changes the copy, SQLite starts again under the same lock. If it raises,
    the transaction is rolled back.
    """
    effects = []

    def after_step(status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever
            raise Unfit("locked")
        if not effects:
            effects.append(once_locked())

    with closing(sqlite3.connect(copy)) as source:
        source.backup(live, pages=8, progress=after_step)  # every store has more pages than that
    empty_log(live)
    return effects[0]


def _keep(store: Path, kept: Path) -> None:
    with connected(store) as connection, replacing(kept, _OWNER_ONLY) as partial:
        _copy_out(connection, partial, kept)


def _keep_as_it_is(store: Path, kept: Path) -> None:
    for source, target in ((store, kept), (log_of(store), log_of(kept))):
        if source.exists():
            with replacing(target, _OWNER_ONLY) as partial:
                shutil.copyfile(source, partial)


def _may_be_serving(store: Path) -> bool:
    """Only a sound file in WAL mode can have a server on it, and be read while it is locked."""
    try:
        with connected(store) as connection:
            check_pages(connection)
            return connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    except StoreFault as trouble:
        if trouble.fault in ("damaged", "unusable"):
            return False
        raise


@contextmanager
def _checked_copy(file: Path, store: Path) -> Iterator[_Copy]:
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
            yield _made_ready(_copied(file, Path(folder) / store.name), file)
    except OSError as error:
        raise StoreFault(store, error) from error


def _made_ready(copy: Path, named: Path) -> _Copy:
    try:
        with connected(copy) as connection, as_written():
            schema = schema_version(connection)
            # SQLite reads the missing part of a last page as zeros.
            if copy.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0] or is_spoilt(copy):
                raise Unfit("damaged")
            check_pages(connection)
            store = Store(connection, copy)
            migrate(connection)
            if schema < 5:
                date_undated(connection, named.stat().st_mtime)
            holds = _verified(store)
            _load_all(store)
            expire_unread(connection)
            return _Copy(copy, schema, holds)
    except StoreFault as trouble:
        fault = "damaged" if trouble.fault == "unusable" else trouble.fault
        if fault in ("damaged", "foreign", "newer"):
            raise Refusal(say(f"backup_{fault}", path=named)) from trouble
        raise


def _verified(store: Store) -> Text:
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
    """Every column of the schema, and all that the first visitor would need."""
    with closing(Database(memory=True)) as empty:
        MIGRATIONS.apply(empty)
        if any(store.db.table(it.name).columns_dict != it.columns_dict for it in empty.tables):
            raise Unfit("damaged")
    projects = Projects(store.db)
    try:
        for name in (names := projects.settings()):
            projects.load(name)
        for pack in (*store.packs(), *names):
            load_pack(store.files(store.log(pack)[0]))
    except BrokenPack as error:
        raise Unfit("damaged") from error
