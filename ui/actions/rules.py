"""Publishing a pack, and its line of versions."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from ...inference.verify.review import check_for_publishing, described
from ...knowledge.catalogue.withdrawals import Withdrawals, reinstated, with_years
from ...knowledge.editing.diff import Change, changes
from ...knowledge.editing.merge import with_binding_cells
from ...knowledge.errors import BrokenPack, Problem, Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.store.concurrent_changes import with_records_since
from ...knowledge.store.drafts import Draft, Drafts
from ...knowledge.store.releases import upgrade_drafts
from ...knowledge.store.versions import Snapshot, Store
from ...knowledge.wording import Text, listed, say
from .rights import User
from .store import PublishedMeanwhile, knowledge, published, shipped, written

MAX_NOTE = 500
ROLLBACK_NOTE = "back to version "


class Unpublishable(Refusal):
    """A pack with errors or failing cases."""

    def __init__(self, blockers: Iterable[Problem]) -> None:
        super().__init__(listed([*map(described, blockers), say("publish_blocked")], en="\n", zh="\n"))


@dataclass(frozen=True)
class Publication:
    version: Snapshot
    #: Empty if the files were those of the latest version, so that none was added.
    changes: list[Change]
    #: What was published otherwise than it was given.
    notes: tuple[Text, ...] = ()


def publish(
    user: User, files: Files, note: str, onto: Snapshot | None, draft: Draft | None = None
) -> Publication:
    """Makes the files the version after `onto` and closes the draft, unless either has changed meanwhile.

    A draft can lack a withdrawal only by a proposal to reinstate, so only a draft lifts one.
    """
    user.require("engineer")
    given, before, lifted = files, {}, {}
    if onto:
        with knowledge() as store, suppress(BrokenPack):  # the checker says what is wrong
            before = store.files(onto)
            lifted = reinstated(before, given) if draft else {}
            files = with_years(Withdrawals(store.connection, onto.pack).filled_in(given), lifted)
    files, name = _fit_to_publish(files, onto, before)
    kept = reinstated(files, given)
    with knowledge() as store, store.writing():
        if onto is None and store.latest(name):
            raise Refusal(say("name_taken", name=name))
        latest = onto and written(store, name)
        if latest and latest != onto:
            current = store.files(latest)
            if carried := with_records_since(before, files, current):
                load_pack(carried)
                files, onto, before = carried, latest, current
        if onto != latest or draft != (draft and Drafts(store, name).numbered(draft.number)):
            raise PublishedMeanwhile
        Withdrawals(store.connection, name).record(lifted)
        version = store.add(name, files, user.name, _checked_note(note))
        if draft:
            Drafts(store, name).close(draft)
    notes = (say("withdrawal_sticks", names=listed(kept)),) if kept else ()
    return Publication(version, changes(before, files), notes)


def _fit_to_publish(files: Files, onto: Snapshot | None, before: Files) -> tuple[Files, str]:
    """The files with every shipped withdrawal, and their pack's name."""
    files = with_binding_cells(files, shipped().get(onto.pack, {})) if onto else files
    examined = check_for_publishing(files, before)
    if examined.blockers or not examined.review.adviser:
        raise Unpublishable(examined.blockers)
    settings = examined.review.adviser.pack.settings
    if settings.classifies:
        raise Refusal(say("pack_is_project", name=settings.name))
    if onto and settings.name != onto.pack:
        raise Refusal(say("publish_renamed", name=onto.pack))
    return files, settings.name


def _checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise Refusal(say("note_too_long", limit=MAX_NOTE))
    return " ".join(note.split())


def numbered(store: Store, pack: str, number: int) -> Snapshot:
    if (version := store.version(pack, number)) is None:
        raise Refusal(say("version_unknown", pack=pack, number=number, last=published(store, pack).number))
    return version


def log(user: User, pack: str) -> list[Snapshot]:
    """Newest first."""
    user.require("engineer")
    with knowledge() as store:
        published(store, pack)
        return store.log(pack)


def changes_in(user: User, pack: str, number: int | None = None) -> Publication:
    """A version, by default the latest, with what it changed."""
    user.require("engineer")
    with knowledge() as store:
        latest = written(store, pack)
        version = latest if number is None else numbered(store, pack, number)
        earlier = store.before(version)
        before, after = store.files(earlier) if earlier else {}, store.files(version)
    return Publication(version, changes(before, after))


def waiting_drafts(user: User) -> list[Draft]:
    """What upgrades held back."""
    user.require("engineer")
    with knowledge() as store:
        return [draft for pack in store.packs() for draft in upgrade_drafts(store, pack)]
