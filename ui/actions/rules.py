"""A pack's versions: publishing one, listing them, and going back to an earlier one."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from ...inference.verify.impact.safer_version import SafetyJudge
from ...inference.verify.review import check_for_publishing, described
from ...knowledge.catalogue.sales import with_sales_of
from ...knowledge.catalogue.withdrawals import Withdrawals, reinstated, with_years
from ...knowledge.editing.diff import Change, changes, summary
from ...knowledge.editing.entry_text import Item
from ...knowledge.editing.merge import with_binding_cells
from ...knowledge.errors import BrokenPack, Problem, Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.store import inbox
from ...knowledge.store.concurrent_changes import with_records_since
from ...knowledge.store.drafts import Draft, Drafts
from ...knowledge.store.releases import upgraded, with_shipped_attachments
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


@dataclass(frozen=True)
class _Plan:
    latest: Snapshot
    current: Files
    files: Files
    changes: list[Change]


def _earlier(store: Store, pack: str, number: int, *, exactly: bool) -> Files:
    """It can be slow, and does not depend on the latest version, so it needs no lock."""
    written(store, pack)
    version = numbered(store, pack, number)
    if exactly:
        return with_shipped_attachments(store.files(version), shipped().get(pack, {}))
    return upgraded(store, version, SafetyJudge())


def _plan(store: Store, pack: str, earlier: Files) -> _Plan:
    current = store.files(latest := written(store, pack))
    files = Withdrawals(store.connection, pack).imposed_on(earlier)
    files = with_binding_cells(with_binding_cells(files, current), shipped().get(pack, {}))
    files = with_sales_of(files, current)
    return _Plan(latest, current, files, changes(current, files))


def _undone_work(store: Store, user: User, plan: _Plan, number: int) -> dict[str, list[Change]]:
    """By each other person with an account who published it, or in whose draft it was made."""
    pack, items = plan.latest.pack, defaultdict[str, set[Item]](set)
    drafts, paths = Drafts(store, pack).all(), {change.file for change in plan.changes}
    others = inbox.holders(store) - {user.name}
    for new, old in pairwise(version for version in store.log(pack) if version.number >= number):
        published = (draft for draft in drafts if (draft.base, draft.hashes) == (old.number, new.hashes))
        authors = {each.author for each in (new, *published)}
        if authors & others and any(new.hashes.get(path) != old.hashes.get(path) for path in paths):
            made = {change.item for change in changes(store.files(old), store.files(new))}
            for author in authors & others:
                items[author] |= made
    work = {author: [it for it in plan.changes if it.item in made] for author, made in items.items()}
    return {author: undone for author, undone in work.items() if undone}


def preview_rollback(user: User, pack: str, number: int, *, exactly: bool = False) -> list[Text]:
    """What would go; nothing if the version in use is the same."""
    user.require("engineer")
    with knowledge() as store, store.reading():
        plan = _plan(store, pack, _earlier(store, pack, number, exactly=exactly))
        authors = sorted(_undone_work(store, user, plan, number))
    if not plan.changes:
        return []
    from .publishing import late_offers

    late = late_offers(plan.current, plan.files)
    return [
        say("rollback_does", now=plan.latest.number, to=number),
        *summary(plan.changes, plan.current, plan.files),
        *([say("impact_kind_late"), *late] if late else []),
        say("rollback_keeps_exactly" if exactly else "rollback_keeps"),
        *([say("authors_told", names=listed(authors))] if authors else []),
    ]


def rollback(
    user: User, pack: str, number: int, onto: int | None = None, *, exactly: bool = False
) -> Publication:
    """Publishes an earlier version's files again, unless more would go than when `onto` was the latest.

    Withdrawals and what is sold here stay as they are, and so does what upgrades brought, unless `exactly`.
    The checker has no say: going back must always work.
    """
    user.require("engineer")
    with knowledge() as store:
        earlier = _earlier(store, pack, number, exactly=exactly)
        with store.writing():
            plan = _plan(store, pack, earlier)
            if onto not in (None, plan.latest.number):
                seen = store.files(numbered(store, pack, onto or number))
                if _plan(store, pack, seen).changes:
                    raise PublishedMeanwhile
            load_pack(plan.files)
            for author, undone in _undone_work(store, user, plan, number).items():
                told = say("inbox_rollback", name=user.name, pack=pack, to=number, now=plan.latest.number)
                inbox.tell(store, author, [told, *summary(undone, plan.current, plan.files)])
            version = store.add(pack, plan.files, user.name, f"{ROLLBACK_NOTE}{number}")
    return Publication(version, plan.changes)
