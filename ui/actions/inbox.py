"""What a signed-in user is told of changes to their work."""

from ...knowledge.store import inbox
from .rights import User
from .store import knowledge


def inbox_messages(user: User) -> list[inbox.Message]:
    user.require("staff")
    with knowledge() as store:
        return inbox.messages_for(store, user.name)


def dismiss_message(user: User, id_: int) -> None:
    user.require("staff")
    with knowledge() as store:
        inbox.dismiss(store, user.name, id_)
