"""Publishing a draft as the engineer saw it, or files from a command, past the guard on late offers.

The guard on every change that is published: none may offer a variety where it was too late, unallowed.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from ...inference.advice.adviser import Adviser
from ...inference.verify.review import check_for_publishing
from ...knowledge.editing.merge import with_binding_cells
from ...knowledge.errors import BrokenPack, Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.store.versions import Snapshot
from ...knowledge.wording import Text, say
from . import rules
from .rights import User
from .store import PublishedMeanwhile, knowledge, shipped

#: Is shown the late offers, and says whether they are allowed.
Consent = Callable[[Sequence[Text]], bool]


def refuse(offers: Sequence[Text]) -> bool:
    return False


def late_offers(before: Files, after: Files) -> list[Text]:
    """A line for each variety that `after` newly offers where it was too late. Both must load."""
    from ...inference.verify.impact import late  # here, so that a consultation never loads the solver

    return [] if before == after else late.late_offers(Adviser(load_pack(before)), Adviser(load_pack(after)))


def guard(before: Files, after: Files, consent: Consent) -> None:
    if (offers := late_offers(before, after)) and not consent(offers):
        raise Refusal(say("publish_late_unallowed"))


_Done = TypeVar("_Done")
_TRIES = 5


def despite_others(attempt: Callable[[], _Done]) -> _Done:
    """Tries again when another publish overtook the attempt, which must start from the latest version."""
    for _ in range(_TRIES - 1):
        with suppress(PublishedMeanwhile):
            return attempt()
    return attempt()


def publish_files(
    user: User, files: Files, note: str, onto: Snapshot | None, consent: Consent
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
        guard(before, after, consent)
    return rules.publish(user, files, note, onto)
