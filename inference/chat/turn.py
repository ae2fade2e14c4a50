"""The turn protocol of both chats: a state and a message go in, and the next state and a reply come out.

The terminal, the pages and the API drive a chat through `Chat` alone. A turn is a pure function, and a
`Chat` never changes: `after` gives the chat that a turn leads to.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from ...knowledge.language.types import Value
from ...knowledge.pack.answers import MAX_LENGTH
from ...knowledge.text.spelling import fold
from ...knowledge.wording import Text, say
from .short_replies import ReplyKind, short_reply

State = TypeVar("State")


@dataclass(frozen=True)
class Turn(Generic[State]):
    """What one message, or one tap on an option, brought about."""

    #: What the chat holds afterwards.
    state: State
    message: str = ""
    #: What the chat says back, ahead of its answer and its next question.
    lines: tuple[Text, ...] = ()
    #: What was not understood: parts of the message, or all of it.
    unread: tuple[str, ...] = ()
    #: The id of the question that was open.
    asked: str | None = None
    #: Whether the message was past the limit, and so was not read at all.
    too_long: bool = False


ChatTurn = TypeVar("ChatTurn", bound=Turn[Any])


class Chat(ABC, Generic[ChatTurn]):
    """A chat at one point of its course. A grammar fills in the abstract methods."""

    def hear(self, message: str) -> ChatTurn:
        """Takes a typed message. Nothing that a user can type is an error."""
        if _is_too_long(message):
            refusal = say("heard_too_long", limit=MAX_LENGTH)
            return replace(self.stay(), message=message[:MAX_LENGTH], lines=(refusal,), too_long=True)
        reply = short_reply(message)
        command = reply and {ReplyKind.BACK: self.back, ReplyKind.RESTART: self.restart}.get(reply.kind)
        turn = command() if command and not self.is_an_answer(message) else self.read(message)
        return replace(turn, message=message)

    def converse(self, messages: Iterable[str]) -> list[ChatTurn]:
        """Takes each message after the one before."""
        chat, turns = self, list[ChatTurn]()
        for message in messages:
            chat = chat.after(turns[-1]) if turns else chat
            turns.append(chat.hear(message))
        return turns

    @abstractmethod
    def pick(self, options: Sequence[Value]) -> ChatTurn:
        """Takes options of the open question that were tapped, or given by their number."""

    @abstractmethod
    def after(self, turn: ChatTurn) -> Self:
        """The chat that this turn leads to."""

    @abstractmethod
    def read(self, message: str) -> ChatTurn:
        """Takes a message by the chat's own grammar."""

    @abstractmethod
    def is_an_answer(self, message: str) -> bool:
        """Whether a word such as "clear" answers a question here, and so is no command."""

    @abstractmethod
    def stay(self) -> ChatTurn:
        """A turn that changes nothing."""

    @abstractmethod
    def back(self) -> ChatTurn:
        """Takes back what was said last."""

    @abstractmethod
    def restart(self) -> ChatTurn:
        """Forgets all that was said."""


def _is_too_long(message: str) -> bool:
    """Whether it is past the limit, as typed or as read: one ligature can stand for eighteen letters."""
    return len(message) > MAX_LENGTH or len(fold(message)) > 2 * MAX_LENGTH
