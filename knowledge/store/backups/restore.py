"""Puts a backup in place of the store, which may be serving."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...atomic_write import replacing
from ...wording import Text
from ..database import (
    SCHEMA_VERSION,
    StoreFault,
    UnusableStore,
    apply_steps,
    check_pages,
    connected,
    empty_log,
    index_of,
    log_of,
    schema_version,
)
from ..versions import Store
from .backup import OWNER_ONLY, CheckedCopy, copied, copy_out, dated_name
from .carry_over import UNREADABLE, Effects, carry_over

#: Beside the store: what each restore replaced.
REPLACED_FOLDER = "replaced"


@dataclass(frozen=True)
class Restored:
    holds: Text
    #: Both None if there was no store.
    effects: Effects | None
    kept: Path | None


def preview_restore(copy: CheckedCopy, store: Path) -> Restored:
    """Says what `restore` would do. Neither the store nor the copy changes."""
    if not store.exists():
        return Restored(copy.holds, None, None)
    with tempfile.TemporaryDirectory(dir=copy.path.parent) as folder:
        spare, kept = (
            replace(copy, path=copied(copy.path, Path(folder, "backup.db"))),
            Path(folder, "kept.db"),
        )
        (_keep if _may_be_serving(store) else _keep_as_it_is)(store, kept)
        return Restored(copy.holds, _carried_over(kept, spare), None)


def restore(copy: CheckedCopy, store: Path) -> Restored:
    """Puts the checked copy of a backup in the store's place, and keeps what it replaces."""
    if not store.exists():
        _move_in(copy.path, store)
        return Restored(copy.holds, None, None)
    kept = store.parent / REPLACED_FOLDER / dated_name()
    kept.parent.mkdir(exist_ok=True)
    serving = _may_be_serving(store)

    def keep_and_carry_over() -> Effects:
        (_keep if serving else _keep_as_it_is)(store, kept)
        return _carried_over(kept, copy)

    if serving:
        with connected(store) as live:
            effects = _copy_in(copy.path, live, keep_and_carry_over)
    else:
        effects = keep_and_carry_over()
        _move_in(copy.path, store)
    return Restored(copy.holds, effects, kept)


def _carried_over(kept: Path, copy: CheckedCopy) -> Effects:
    """Carries over into the copy what must stay of the present store.

    The present store is read from a copy too, as it may need migrating.
    """
    present = copied(kept, copy.path.with_name("present.db"))
    with closing(sqlite3.connect(present)) as ours, connected(copy.path) as theirs:
        with suppress(*UNREADABLE):
            ours.execute("PRAGMA writable_schema = ON")  # SQLite then reads what there is of a cut-off file
            if schema_version(ours) < SCHEMA_VERSION:
                apply_steps(ours)
        return carry_over(Store(ours, present), Store(theirs, copy.path), backup_undated=copy.schema < 5)


def _move_in(copy: Path, store: Path) -> None:
    with replacing(store, OWNER_ONLY) as partial:
        shutil.copyfile(copy, partial)
        for beside in (log_of(store), index_of(store)):
            beside.unlink(missing_ok=True)


def _copy_in(copy: Path, live: sqlite3.Connection, once_locked: Callable[[], Effects]) -> Effects:
    """Copies the backup into a store that may be serving.

    One transaction on the live file, which a running server sees as it does any other.

    SQLite takes the write lock in the first step and holds it to the last, so what `once_locked` reads is
    exactly what is replaced. When it changes the copy, SQLite starts again under the same lock. If it raises,
    the transaction is rolled back.
    """
    effects = []

    def after_step(status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever
            raise UnusableStore("locked")
        if not effects:
            effects.append(once_locked())

    with closing(sqlite3.connect(copy)) as source:
        source.backup(live, pages=8, progress=after_step)  # every store has more pages than that
    empty_log(live)
    return effects[0]


def _keep(store: Path, kept: Path) -> None:
    with connected(store) as connection, replacing(kept, OWNER_ONLY) as partial:
        copy_out(connection, partial, kept)


def _keep_as_it_is(store: Path, kept: Path) -> None:
    for source, target in ((store, kept), (log_of(store), log_of(kept))):
        if source.exists():
            with replacing(target, OWNER_ONLY) as partial:
                shutil.copyfile(source, partial)


def _may_be_serving(store: Path) -> bool:
    """Whether the store is a sound file in WAL mode.

    Only such a file can have a server on it, and be read while it is locked.
    """
    try:
        with connected(store) as connection:
            check_pages(connection)
            return connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    except StoreFault as trouble:
        if trouble.fault in ("damaged", "unusable"):
            return False
        raise
