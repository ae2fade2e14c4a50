"""Publishing a draft, as the engineer saw it."""

from ...knowledge.errors import Refusal
from ...knowledge.wording import listed, say
from . import rules, trials
from .drafts import Workspace
from .rights import User


def publish(
    user: User, work: Workspace, note: str, seen: tuple[int, str], *, late_accepted: bool = False
) -> rules.Publication:
    """`seen` is the stamp of the workspace whose changes and impact were shown."""
    user.require("engineer")
    if seen != work.stamp:
        raise Refusal(say("publish_overtaken"))
    if work.clashes:
        raise Refusal(say("publish_clashes", items=listed(map(str, work.clashes), en="; ", zh="；")))
    if not note.strip():
        raise Refusal(say("note_needed"))
    if not late_accepted and (impact := trials.impact(user, work)) and impact.late:
        raise Refusal(say("publish_late"))
    return rules.publish(user, work.files, note, work.latest, work.draft)
