"""Brings a shipped pack into the store: whole on first use, and by a three-way merge after an upgrade."""

from dataclasses import dataclass

from .documents import Files, is_rule_file
from .errors import BrokenPack, Problem
from .loading import load_pack
from .merging import Merge, with_binding_cells
from .store import Snapshot, Store, hashes_of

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
            merged = merge_release(store.files(last) if last else {}, store.files(current), release)
            store.add(pack, merged.files, AUTHOR, "the shipped pack, merged with local changes")
            merged.keep_draft(store, pack)
        store.add(pack, release, AUTHOR, "the shipped pack", "releases")


@dataclass(frozen=True)
class Merged:
    """A pack that loads; and, if any of the release had to be left out, why, and a draft that has it."""

    files: Files
    trouble: str = ""
    draft: Files | None = None

    def keep_draft(self, store: Store, pack: str) -> None:
        if self.draft:
            store.add(pack, self.draft, AUTHOR, self.trouble, "drafts")


def merge_release(base: Files, ours: Files, release: Files) -> Merged:
    merge = Merge(base, ours, release)
    files = with_binding_cells(merge.files(), release)
    conflicts = "; ".join(sorted(merge.conflicts))
    trouble = conflicts and f"changed both here and in the release: {conflicts}"
    if problem := _fault(files):
        # Changes that are sound apart can clash, as when a local rule reads a fact that was renamed.
        trouble = f"the release's rules do not load with the local ones: {problem}"
        files = {**ours, **{path: text for path, text in files.items() if not is_rule_file(path)}}
        files = with_binding_cells(ours, release) if _fault(files) else files
    if not trouble:
        return Merged(files)
    return Merged(
        files, trouble, with_binding_cells(Merge(base, ours, release, release_wins=True).files(), release)
    )


def _fault(files: Files) -> Problem | None:
    try:
        load_pack(files)
    except BrokenPack as broken:
        return broken.problems[0]
    return None


def waiting_draft(store: Store, pack: str) -> Snapshot | None:
    """The draft that an upgrade left, until someone publishes again."""
    draft, latest = store.latest(pack, "drafts"), store.latest(pack)
    return draft if draft and latest and draft.created >= latest.created else None
