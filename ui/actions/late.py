"""The guard on every change that is published: none may offer a variety where it was too late, unallowed."""

from collections.abc import Callable, Sequence

from ...inference.advice.adviser import Adviser
from ...knowledge.errors import Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.wording import Text, say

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
