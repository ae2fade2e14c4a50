"""Going back to an earlier version of a pack: what that undoes, doing it, and telling whose work it was."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from ...inference.verify.impact.safer_version import SafetyJudge
from ...knowledge.catalogue.sales import with_sales_of
from ...knowledge.catalogue.withdrawals import Withdrawals
from ...knowledge.editing.diff import Change, changes
from ...knowledge.editing.diff_summary import summary
from ...knowledge.editing.entry_text import Item
from ...knowledge.editing.merge import with_binding_cells
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.store import inbox
from ...knowledge.store.drafts import Drafts
from ...knowledge.store.releases import upgraded, with_shipped_attachments
from ...knowledge.store.versions import Snapshot, Store
from ...knowledge.wording import Text, listed, say
from .late import late_offers
from .rights import User
from .rules import ROLLBACK_NOTE, Publication, numbered
from .store import PublishedMeanwhile, knowledge, shipped, written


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
