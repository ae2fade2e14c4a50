"""A pack as a folder, for those who keep rules in git: exporting one, and publishing it again."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...knowledge.editing.borrowing import own_files
from ...knowledge.editing.diff import Change, changes
from ...knowledge.editing.entries import Item
from ...knowledge.editing.merge import Merge
from ...knowledge.errors import BrokenPack, Refusal
from ...knowledge.pack.documents import Files, attachment_paths, is_rule_file
from ...knowledge.pack.folders import BASE_MARK, base_of, read_folder, write_folder
from ...knowledge.pack.json_schema import editor_files
from ...knowledge.store.drafts import Drafts
from ...knowledge.store.notes import NoteKey, key_of
from ...knowledge.store.packs import by_precedence
from ...knowledge.store.releases import upgrade_drafts, with_attachments_of
from ...knowledge.store.versions import Snapshot, Store, digest_of
from ...knowledge.wording import listed, say
from . import rules
from .publishing import Consent, Publication, pack_named, refuse_late
from .rights import User
from .store import knowledge, published, with_borrowed_now, written

#: Follows the digest in the mark of a folder that was itself published, and not only exported.
_PUBLISHED = "published"
#: Follows it in that of an exported draft, with the time at which the draft was started.
_DRAFT = "draft"


@dataclass(frozen=True)
class Submission:
    """A pack as it would be with a folder published."""

    files: Files
    #: The latest version, or None for a new pack.
    onto: Snapshot | None
    #: The folder's own pack, before what others published since its export was merged in.
    own: Files
    #: The files of `onto`; none for a new pack.
    published: Files
    conflicts: tuple[Item, ...] = ()

    @property
    def merged_in(self) -> list[Change]:
        return changes(self.own, self.files)


def export(user: User, pack: str, folder: Path, draft: int | None = None) -> Snapshot:
    """Writes the latest version, or a draft, into a folder, with a mark of what it was made from."""
    user.require("engineer")
    with knowledge() as store:
        snapshot = base = written(store, pack)
        if draft is not None:
            if (snapshot := Drafts(store, pack).numbered(draft)) is None:
                raise Refusal(say("draft_unknown", number=draft))
            base = store.version(pack, snapshot.base) or base
        settings = {path: text for path, text in editor_files().items() if not (folder / path).exists()}
        mark = _mark(base) if draft is None else _mark(base, _DRAFT, snapshot.created)
        write_folder(own_files(store.files(snapshot)) | settings | {BASE_MARK: mark}, folder)
    return snapshot


def _mark(base: Snapshot, *words: str) -> str:
    return " ".join([digest_of(base.hashes), *words]) + "\n"


def submission(user: User, pack: str | None, folder: Path | None) -> Submission:
    """Merges a folder with what has been published since its export.

    With no folder, the pack as it is. A folder that names no pack is an addition to `pack`.
    """
    user.require("engineer")
    files = read_folder(folder) if folder else {}
    if folder and not files:
        raise Refusal(say("folder_empty", folder=folder))
    named = pack_named(files)
    if named and pack and named != pack:
        raise Refusal(say("folder_other_pack", folder=folder, named=named, pack=pack))
    with knowledge() as store:
        if named:
            latest = store.latest(named) and written(store, named)
        else:
            latest = published(store, pack or by_precedence(store)[0])
        current = store.files(latest) if latest else {}
        base = _base(store, latest, base_of(folder), user) if folder and latest else None
        start = store.files(base) if base else current
        seen = _last_seen(store, latest, user) if latest and not base else current
    if named and not base:
        files = with_attachments_of(files, own_files(current))
    given = {PurePosixPath(path).name.lower() for path in files}
    attachments = attachment_paths(start).values()

    def stays(path: str) -> bool:
        """Whether a published file stays though the folder lacks it.

        A folder with no `pack` section only adds. Only an export lacks an attachment on purpose.
        """
        if is_rule_file(path):
            return not named
        return PurePosixPath(path).name.lower() not in given and not (named and base and path in attachments)

    kept = {path: text for path, text in own_files(start).items() if stays(path)}
    merge = Merge(start, with_borrowed_now({**kept, **files}), current)
    with suppress(BrokenPack):  # files that cannot be read cannot be merged either; the checker says why
        merged = with_borrowed_now(merge.files())
        unseen = {change.item for change in changes(seen, current)}
        replaced = unseen and unseen & {change.item for change in changes(current, merged)}
        return Submission(merged, latest, merge.ours, current, tuple(sorted(merge.conflicts | replaced)))
    return Submission(merge.ours, latest, merge.ours, current)


def _base(store: Store, latest: Snapshot, mark: str | None, user: User) -> Snapshot | None:
    """What the folder was made from; None if this store does not know it, and the folder stands as it is."""
    versions, (digest, _, how) = store.log(latest.pack), (mark or "").partition(" ")
    if how == _PUBLISHED and key_of(latest.note) == NoteKey.ROLLBACK and len(versions) > 1:
        undone = versions[1]
        if digest_of(undone.hashes) == digest and undone.author == latest.author == user.name:
            return None  # whoever took back this folder's publish knows of it, and this is their next try
    known = (*versions, *Drafts(store, latest.pack).all())
    return next((each for each in known if digest_of(each.hashes) == digest), None)


def _last_seen(store: Store, latest: Snapshot, user: User) -> Files:
    """The user's own last version, or the first. What came after is someone else's work."""
    versions = store.log(latest.pack)
    return store.files(next((each for each in versions if each.author == user.name), versions[-1]))


def publish(
    user: User,
    submitted: Submission,
    folder: Path,
    note: str,
    *,
    overwrite: bool = False,
    consent: Consent = refuse_late,
) -> Publication:
    """Publishes a folder's submission, and moves the folder's mark on.

    Publishing the export of an upgrade's draft decides that draft.
    """
    user.require("engineer")
    if submitted.conflicts and not overwrite:
        raise Refusal(say("folder_conflicts", items=listed(map(str, submitted.conflicts), en="; ", zh="；")))
    publication = rules.publish(user, submitted.files, note, submitted.onto, consent)
    if (mark := base_of(folder)) is not None:
        base = publication.version
        with knowledge() as store, store.writing():
            drafts = Drafts(store, base.pack)
            for draft in upgrade_drafts(store, base.pack):
                if mark.split()[1:] == [_DRAFT, draft.created]:
                    drafts.close(draft)
            # The folder's next change is a change to what it holds now.
            if store.files(base) != submitted.own:
                base = drafts.close(drafts.start(submitted.own, user.name, note, base.number))
        with suppress(OSError):  # in a read-only folder the old mark stays, and errs towards a conflict
            (folder / BASE_MARK).write_bytes(_mark(base, _PUBLISHED).encode())
    return publication
