"""The list of messages that the chat did not understand."""

from collections.abc import Sequence
from contextlib import suppress

from ...knowledge.errors import Refusal
from ...knowledge.store import unread_messages
from ...knowledge.store.unread_messages import Unread
from .rights import User
from .store import knowledge, published


def note_unread(user: User, pack: str, message: str, question: str | None, parts: Sequence[str] = ()) -> None:
    """Who typed it is not kept. A store that is busy or cannot be written does not hold up the chat."""
    user.require("farmer")
    with suppress(Refusal), knowledge() as store:
        store.wait_at_most(0.25)
        unread_messages.keep_unread(store, pack, message, question or "", parts)


def list_unread(user: User, pack: str) -> list[Unread]:
    user.require("engineer")
    with knowledge() as store:
        published(store, pack)
        return unread_messages.unread_of(store, pack)


def forget_unread(user: User, pack: str, text: str | None) -> None:
    """One message, or with None all of the pack's."""
    user.require("engineer")
    with knowledge() as store:
        unread_messages.forget_unread(store, pack, text)
