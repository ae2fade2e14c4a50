"""Opening the store, and consulting what is published in it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from ...inference.advice.adviser import Adviser
from ...inference.verify.impact.safer_version import SafetyJudge
from ...knowledge.errors import Refusal
from ...knowledge.pack.folders import shipped
from ...knowledge.pack.loading import load_pack
from ...knowledge.store.releases import install_release
from ...knowledge.store.versions import Snapshot, Store, open_store
from ...knowledge.wording import Text, listed, say

DEFAULT_PACK = "maize"

_advisers: dict[tuple[Path, str], tuple[Snapshot, Adviser]] = {}
_compiling = threading.Lock()


class PublishedMeanwhile(Refusal):
    """The version or the draft that a change was made from is no longer the latest."""

    def __init__(self) -> None:
        super().__init__(say("publish_overtaken"))


def store_path() -> Path:
    home = os.environ.get("GRAINSAGE_HOME") or user_data_path("grainsage", appauthor=False)
    return Path(home).expanduser().absolute() / "grainsage.db"


@contextmanager
def knowledge() -> Iterator[Store]:
    """The store, holding this release's packs."""
    with open_store(store_path()) as store:
        for name, files in shipped().items():
            install_release(store, name, files, SafetyJudge())
        yield store


@contextmanager
def kept_open() -> Iterator[None]:
    """While one connection stays open, SQLite keeps its index on disk, so a full disk stops no reader."""
    with knowledge() as store:
        store.check_once()
        yield


def published(store: Store, pack: str) -> Snapshot:
    if (latest := store.latest(pack)) is None:
        raise Refusal(say("pack_unknown", typed=pack, choices=listed(store.packs())))
    return latest


def written(store: Store, pack: str) -> Snapshot:
    """The latest version of a pack that is no project's."""
    if store.latest(pack) and pack not in store.packs():
        raise Refusal(say("pack_is_project", name=pack))
    return published(store, pack)


def is_written(pack: str) -> bool:
    """False for a project, and for a name that nothing has."""
    with knowledge() as store:
        return pack in store.packs()


def find_adviser(pack: str) -> Adviser | None:
    """A written pack's latest version. Only that one is kept compiled, so a publish needs no restart."""
    with knowledge() as store, _compiling, store.reading():
        return _compiled(store, published(store, pack)) if pack in store.packs() else None


def written_adviser(pack: str) -> Adviser:
    """The same, with a refusal for any other name."""
    with knowledge() as store, _compiling, store.reading():
        return _compiled(store, written(store, pack))


def _compiled(store: Store, latest: Snapshot) -> Adviser:
    key = store_path(), latest.pack
    if key not in _advisers or _advisers[key][0] != latest:
        _advisers[key] = latest, Adviser(load_pack(store.files(latest)), latest.number)
    return _advisers[key][1]


def other_packs(pack: str) -> dict[str, Text]:
    """The title of every other written pack, by name."""
    with knowledge() as store:
        names = [name for name in store.packs() if name != pack]
    return {name: found.pack.settings.title for name in names if (found := find_adviser(name))}


def adviser() -> Adviser:
    """That of the default pack, which every store has."""
    return written_adviser(DEFAULT_PACK)
