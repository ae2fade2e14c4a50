"""Copying the store while it is in use, and keeping the newest copies."""

import hashlib
import os
import re
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from ...atomic_write import replacing
from ...errors import Refusal
from ...wording import Text, say
from ..database import check_pages, connected, index_of, log_of, schema_version
from ..unread_messages import expire_unread
from ..versions import Store
from .carry_over import birth_of
from .checks import seal, verified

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
