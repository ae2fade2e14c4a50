"""Records withdrawals beside the versions, and finds them in a store from before schema 5."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from ..catalogue.withdrawals import Withdrawals, newly_withdrawn, reinstated, with_years
from ..editing.local_records import withdrawals
from ..errors import BrokenPack
from ..pack.documents import Files
from . import AUTHOR
from .drafts import Drafts
from .notes import Note, NoteKey
from .versions import Snapshot, Store


def record_withdrawals(store: Store, pack: str, years: Mapping[str, str]) -> None:
    """Records these withdrawals and reinstatements. Call it inside a transaction.

    A withdrawal ends any earlier proposal to reinstate its variety.
    """
    Withdrawals(store.connection, pack).record(years)
    drafts = Drafts(store, pack)
    for draft in drafts.open() if any(years.values()) else ():
        with suppress(BrokenPack):
            files, base = store.files(draft), store.version(pack, draft.base)
            proposed = reinstated(store.files(base), files) if base else {}
            if stale := {name: years[name] for name in proposed if years.get(name)}:
                drafts.save(draft, with_years(files, stale))


def publish_standing_withdrawals(store: Store, pack: str) -> None:
    """Adds a version if the latest differs from what is recorded, as after a restore or a migration."""
    with store.writing():
        latest = store.latest(pack)
        assert latest
        files = Withdrawals(store.connection, pack).imposed_on(store.files(latest))
        store.add(pack, files, AUTHOR, Note(NoteKey.STANDING_WITHDRAWALS))


def recover_withdrawals(store: Store) -> None:
    """Reads withdrawals from the versions, and from the drafts in which they waited for an engineer."""
    for pack in store.packs():
        recorded, before = Withdrawals(store.connection, pack), {}
        for version in reversed(store.log(pack)):
            with suppress(BrokenPack):
                files = store.files(version)
                recorded.record(withdrawals(files) | reinstated(before, files), _seconds(version))
                before = files
        for draft in Drafts(store, pack).open():
            if base := store.version(pack, draft.base):
                waiting = _waiting(store.files(base), store.files(draft))
                recorded.record(waiting, max(_seconds(draft), _seconds(base)))
        with suppress(BrokenPack):
            publish_standing_withdrawals(store, pack)


def _waiting(base: Files, draft: Files) -> dict[str, str]:
    try:
        return newly_withdrawn(base, draft)
    except BrokenPack:
        return {}


def _seconds(snapshot: Snapshot) -> float:
    return datetime.fromisoformat(snapshot.created).timestamp()
