"""What an engineer does with a pack's files: export, check, test, publish and roll back."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from ...inference import cases
from ...inference.adviser import Adviser
from ...knowledge.documents import Files, is_rule_file, read_entries
from ...knowledge.errors import Problem, Refusal
from ...knowledge.folders import read_folder, write_folder
from ...knowledge.loading import load_pack
from ...knowledge.merging import with_binding_cells
from ...knowledge.store import Line, Snapshot, Store
from .knowledge import knowledge, published, shipped


def _numbered(store: Store, pack: str, number: int, line: Line) -> Snapshot:
    snapshots = {snapshot.number: snapshot for snapshot in store.log(pack, line)}
    if number not in snapshots:
        have = f"choose from 1 to {max(snapshots)}" if snapshots else "there are none"
        raise Refusal(f"{pack} has no {line.removesuffix('s')} {number}; {have}")
    return snapshots[number]


def export(pack: str, folder: Path, draft: int | None = None) -> Snapshot:
    with knowledge() as store:
        snapshot = published(store, pack) if draft is None else _numbered(store, pack, draft, "drafts")
        write_folder(store.files(snapshot), folder)
    return snapshot


def files_of(pack: str, folder: Path | None) -> Files:
    """The folder's pack, or with no folder the published one. Tables that a folder lacks are as published."""
    files = read_folder(folder) if folder else {}
    if folder and not any(map(is_rule_file, files)):
        raise Refusal(f"{folder} holds no rule files; `grainsage rules export` writes some to start from")
    entries = read_entries(files)
    with knowledge() as store:
        latest = (
            store.latest(entries["pack"]["pack"].spec.name) if entries["pack"] else published(store, pack)
        )
        current = store.files(latest) if latest else {}
    if entries["pack"]:
        own = {PurePosixPath(path).name.lower() for path in files}
        tables = (p for p in current if not is_rule_file(p) and PurePosixPath(p).name.lower() not in own)
        return {**{path: current[path] for path in tables}, **files}
    # A folder without a `pack` section is an addition: its files go beside the published ones.
    return {**current, **files}


def check(files: Files) -> None:
    """Raises BrokenPack with every error."""
    load_pack(files)


def test(files: Files) -> tuple[int, list[Problem]]:
    """How many cases the pack has, and how they fail."""
    pack = load_pack(files)
    return len(pack.cases), list(cases.failures(Adviser(pack)))


def publish(files: Files, author: str, note: str, onto: Snapshot | None = None) -> tuple[Snapshot, bool]:
    """The resulting version, and whether it is new. With `onto`, refuses if that is no longer the latest."""
    name = load_pack(files).settings.name
    files = with_binding_cells(files, shipped().get(name, {}))
    if failures := test(files)[1]:
        raise Refusal("\n".join([*map(str, failures), "Nothing was published, because cases fail."]))
    with knowledge() as store, store.writing():
        latest = store.latest(name)
        if onto and latest != onto:
            raise Refusal(f"{name} was published again meanwhile, so nothing was changed; run this again")
        snapshot = store.add(name, files, author, note)
    return snapshot, snapshot != latest


def rollback(pack: str, number: int, author: str) -> Snapshot:
    """Publishes an earlier version's files again. Withdrawals made since then still apply."""
    with knowledge() as store, store.writing():
        published(store, pack)
        files = with_binding_cells(
            store.files(_numbered(store, pack, number, "versions")), shipped().get(pack, {})
        )
        load_pack(files)
        return store.add(pack, files, author, f"back to version {number}")


def log(pack: str) -> tuple[Sequence[Snapshot], Sequence[Snapshot]]:
    """The versions and the drafts, newest first."""
    with knowledge() as store:
        published(store, pack)
        return store.log(pack), store.log(pack, "drafts")
