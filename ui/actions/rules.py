"""What an engineer does with a pack's files: export, check, test, publish and roll back."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from ...inference import cases
from ...inference.adviser import Adviser
from ...knowledge.changes import changes
from ...knowledge.documents import Files, is_rule_file, read_entries
from ...knowledge.errors import Problem, Refusal
from ...knowledge.folders import RELEASE_MARK, read_folder, release_of, write_folder
from ...knowledge.loading import load_pack
from ...knowledge.merging import with_binding_cells
from ...knowledge.releases import Merged, merge_release, waiting_draft
from ...knowledge.store import Line, Snapshot, Store, digest_of
from ...knowledge.wording import say
from .knowledge import knowledge, published, shipped, written


class FailingCases(Refusal):
    """A pack that loads but may not be published."""


def _numbered(store: Store, pack: str, number: int, line: Line) -> Snapshot:
    snapshots = {snapshot.number: snapshot for snapshot in store.log(pack, line)}
    if number not in snapshots:
        have = f"choose from 1 to {max(snapshots)}" if snapshots else "there are none"
        raise Refusal(f"{pack} has no {line.removesuffix('s')} {number}; {have}")
    return snapshots[number]


def export(pack: str, folder: Path, draft: int | None = None) -> Snapshot:
    with knowledge() as store:
        snapshot = written(store, pack) if draft is None else _numbered(store, pack, draft, "drafts")
        release = store.latest(pack, "releases")
        mark = {RELEASE_MARK: digest_of(release.hashes) + "\n"} if release else {}
        write_folder(store.files(snapshot) | mark, folder)
    return snapshot


def files_of(pack: str, folder: Path | None) -> Merged:
    """The pack as it would be with this folder published; with no folder, as it is."""
    files = read_folder(folder) if folder else {}
    if folder and not files:
        raise Refusal(f"{folder} holds no rule files; `grainsage rules export` writes some to start from")
    head = read_entries(files)["pack"].get("pack")
    with knowledge() as store:
        latest = store.latest(head.spec.name) if head else published(store, pack)
        own = {PurePosixPath(path).name.lower() for path in files if not is_rule_file(path)}
        kept = {
            path: text
            for path, text in (store.files(latest) if latest else {}).items()
            # A folder without a `pack` section is an addition, so the published rule files stay too.
            if (not head if is_rule_file(path) else PurePosixPath(path).name.lower() not in own)
        }
        releases = store.log(head.spec.name, "releases") if head else []
        mark = release_of(folder) if folder else None
        # An export from before an upgrade is upgraded in the same way, or publishing it would undo that.
        for earlier in releases[1:]:
            if digest_of(earlier.hashes) == mark:
                load_pack(kept | files)
                return merge_release(store.files(earlier), kept | files, store.files(releases[0]))
    return Merged(kept | files)


def check(files: Files) -> None:
    """Raises BrokenPack with every error."""
    load_pack(files)


def test(files: Files) -> tuple[int, list[Problem]]:
    """How many cases the pack has, and how they fail."""
    pack = load_pack(files)
    return len(pack.cases), list(cases.failures(Adviser(pack)))


def publish(files: Files, author: str, note: str, onto: Snapshot | None = None) -> str:
    """Says what changed. With `onto`, refuses if that is no longer the latest version."""
    loaded = load_pack(files)
    name = loaded.settings.name
    if loaded.settings.classifies:
        raise Refusal(say("pack_is_project", name=name))
    if (bound := with_binding_cells(files, shipped().get(name, {}))) != files:
        files, loaded = bound, load_pack(bound)
    if failures := list(cases.failures(Adviser(loaded))):
        raise FailingCases("\n".join([*map(str, failures), "Nothing was published, because cases fail."]))
    with knowledge() as store, store.writing():
        latest = store.latest(name) and written(store, name)
        if onto and latest != onto:
            raise Refusal(f"{name} was published again meanwhile, so nothing was changed; run this again")
        snapshot = store.add(name, files, author, note)
        before = store.files(latest) if latest else {}
    if snapshot == latest:
        return f"Nothing differs from {name} version {snapshot.number}."
    return "\n  ".join([f"Published {name} version {snapshot.number}.", *changes(before, files)])


def publish_folder(pack: str, folder: Path, author: str, note: str) -> str:
    merged = files_of(pack, folder)
    outcome = publish(merged.files, author, note)
    if merged.draft:
        with knowledge() as store:
            merged.keep_draft(store, load_pack(merged.files).settings.name)
    return outcome


def rollback(pack: str, number: int, author: str) -> Snapshot:
    """Publishes an earlier version's files again. Withdrawals recorded since then still apply."""
    with knowledge() as store, store.writing():
        current = store.files(written(store, pack))
        files = store.files(_numbered(store, pack, number, "versions"))
        files = with_binding_cells(with_binding_cells(files, current), shipped().get(pack, {}))
        load_pack(files)
        return store.add(pack, files, author, f"back to version {number}")


def log(pack: str) -> tuple[Sequence[Snapshot], Sequence[Snapshot]]:
    """The versions and the drafts, newest first."""
    with knowledge() as store:
        published(store, pack)
        return store.log(pack), store.log(pack, "drafts")


def waiting_drafts() -> list[Snapshot]:
    with knowledge() as store:
        return [draft for pack in store.packs() if (draft := waiting_draft(store, pack))]
