"""Backing up the store, and restoring it."""

from collections.abc import Callable
from pathlib import Path

from ...knowledge.errors import Refusal
from ...knowledge.store.backups import backup
from ...knowledge.store.backups.backup import checked_copy
from ...knowledge.store.backups.restore import Restored, preview_restore
from ...knowledge.store.backups.restore import restore as restore_store
from ...knowledge.wording import Text, say
from .rights import User
from .store import knowledge, store_path


def back_up(user: User, file: Path, *, force: bool = False, keep: int | None = None) -> list[Text]:
    """Copies the store into a file, and says what the copy holds.

    In a folder the backup gets a dated name, and `keep` says how many of this store's stay.
    """
    user.require("engineer")
    store, in_folder = store_path(), file.is_dir()
    if keep and not in_folder:
        raise Refusal(say("backup_keep_needs_folder", path=file))
    if backup.is_the_store(file, store):
        raise Refusal(say("backup_is_store", path=file))
    if (taken := file.exists() and not in_folder) and not force:
        raise Refusal(say("file_exists", path=file))
    notes = []
    if not store.exists():
        # A scheduler that runs as another user looks in another folder, and must not seem to succeed.
        if keep or taken:
            raise Refusal(say("backup_of_nothing", store=store))
        with knowledge():
            notes.append(say("backup_of_new", store=store))
    if in_folder:
        file /= backup.dated_name(backup.mark_of(store))
    holds = backup.back_up(store, file)
    if keep:
        backup.keep_newest(file, keep)
    return [say("backup_made", store=store, path=file, holds=holds), *notes]


def restore(
    user: User,
    file: Path,
    *,
    keep: int | None = None,
    dry_run: bool = False,
    confirm: Callable[[list[Text]], object] | None = None,
) -> list[Text]:
    """Puts a backup in the store's place, and says what goes back and what stays.

    `keep` says how many replaced stores stay; by default, all. `confirm` is shown a dry run, and may raise.
    """
    user.require("engineer")
    store = store_path()
    if backup.is_the_store(file, store):
        raise Refusal(say("backup_is_store", path=file))
    with checked_copy(file, store) as copy:
        if dry_run:
            return _described("restore_would", file, preview_restore(copy, store))
        if confirm:
            confirm(_described("restore_would", file, preview_restore(copy, store)))
        restored = restore_store(copy, store)
    if restored.kept and keep:
        backup.keep_newest(restored.kept, keep)
    return _described("backup_restored", file, restored)


def _described(headline: str, file: Path, restored: Restored) -> list[Text]:
    told = [say(headline, path=file, holds=restored.holds)]
    if effects := restored.effects:
        told += [say("restore_back"), *_indented(effects.goes_back)]
        told += [say("restore_stays"), *_indented(effects.stays), *effects.unread]
    return [*told, say("backup_kept", path=restored.kept)] if restored.kept else told


def _indented(lines: list[Text]) -> list[Text]:
    return [Text(f"  {line.en}", f"  {line.zh}") for line in lines]
