"""Publishing a draft as the engineer saw it, or files from a command, past the guard on late offers."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ...inference.verify.review import check_for_publishing
from ...knowledge.editing.merge import with_binding_cells
from ...knowledge.errors import BrokenPack, Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.store.concurrent_changes import Stamp, only_records_since
from ...knowledge.store.versions import Snapshot
from ...knowledge.wording import listed, say
from . import drafts, late, rules, trials
from .drafts import Workspace
from .rights import User
from .store import PublishedMeanwhile, knowledge, shipped

_Done = TypeVar("_Done")
_TRIES = 5


def despite_others(attempt: Callable[[], _Done]) -> _Done:
    """Tries again when another publish overtook the attempt, which must start from the latest version."""
    for _ in range(_TRIES - 1):
        with suppress(PublishedMeanwhile):
            return attempt()
    return attempt()


def publish(
    user: User, work: Workspace, note: str, seen: Stamp, *, late_accepted: bool = False
) -> rules.Publication:
    """`seen` is the stamp of the workspace whose changes and impact were shown."""
    user.require("engineer")

    def attempt() -> rules.Publication:
        now = drafts.workspace(user, work.pack, work.number)
        if not seen == work.stamp == now.stamp or not only_records_since(work.published, now.published):
            raise PublishedMeanwhile
        if now.clashes:
            raise Refusal(say("publish_clashes", items=listed(map(str, now.clashes), en="; ", zh="；")))
        if not note.strip():
            raise Refusal(say("note_needed"))
        if not late_accepted and (impact := trials.impact(user, work)) and impact.may_be_late:
            raise Refusal(say("publish_late"))
        return rules.publish(user, now.files, note, now.latest, now.draft)

    return despite_others(attempt)


def publish_files(
    user: User, files: Files, note: str, onto: Snapshot | None, consent: late.Consent
) -> rules.Publication:
    """Errors and failing cases are told first, as no consent would help with those."""
    user.require("engineer")
    if onto:
        with knowledge() as store:
            before = store.files(onto)
        after = files
        with suppress(BrokenPack):  # the checker says what is wrong
            after = with_binding_cells(with_binding_cells(files, before), shipped().get(onto.pack, {}))
        if blockers := check_for_publishing(after, before).blockers:
            raise rules.Unpublishable(blockers)
        late.guard(before, after, consent)
    return rules.publish(user, files, note, onto)
