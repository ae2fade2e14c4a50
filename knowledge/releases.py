"""Brings a shipped pack into the store: whole on first use, and by a three-way merge after an upgrade."""

from .documents import Files
from .errors import BrokenPack
from .loading import load_pack
from .merging import Merge, with_binding_cells
from .store import Store, hashes_of

AUTHOR = "grainsage"


def install_release(store: Store, pack: str, release: Files) -> None:
    """A release is merged once, so an older program that opens the store again undoes nothing."""

    def seen() -> bool:
        return hashes_of(release) in [snapshot.hashes for snapshot in store.log(pack, "releases")]

    if seen():
        return
    with store.writing():
        if seen():
            return
        last, current = store.latest(pack, "releases"), store.latest(pack)
        if current is None or (last and current.hashes == last.hashes):
            store.add(pack, release, AUTHOR, "the shipped pack")
        else:
            _merge(store, pack, store.files(last) if last else {}, store.files(current), release)
        store.add(pack, release, AUTHOR, "the shipped pack", "releases")


def _merge(store: Store, pack: str, base: Files, ours: Files, release: Files) -> None:
    merge = Merge(base, ours, release)
    files = with_binding_cells(merge.files(), release)
    note = "the shipped pack, merged with local changes"
    trouble = f"changed both here and in the release: {'; '.join(sorted(merge.conflicts))}"
    try:
        load_pack(files)
    except BrokenPack as broken:
        # Changes that are sound apart can clash, as when a local rule reads a fact that was renamed.
        files, note = with_binding_cells(ours, release), "withdrawals from the shipped pack"
        trouble = f"the release does not load with the local changes: {broken.problems[0]}"
    else:
        trouble = trouble if merge.conflicts else ""
    store.add(pack, files, AUTHOR, note)
    if trouble:
        draft = Merge(base, ours, release, release_wins=True).files()
        store.add(pack, with_binding_cells(draft, release), AUTHOR, trouble, "drafts")
