"""What the chat says back about a project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...knowledge.errors import Refusal
from ...knowledge.wording import Text
from .guide import Placing
from .move_up import Step


@dataclass(frozen=True)
class Section:
    title: Text
    points: Sequence[Text]
    #: The class that it is about, for its colour and a link.
    tier: int | None = None


@dataclass(frozen=True)
class Ask:
    """A question back. Its answer is one of `options`, or typed if there is a `hint`."""

    id: str
    text: Text
    options: Mapping[str, Text] = field(default_factory=dict)
    hint: Text | None = None
    why: Text | None = None


@dataclass(frozen=True)
class Reply:
    """The answer to an inquiry, with what the map and the JSON need of it."""

    headline: Text | None = None
    warnings: Sequence[Text] = ()
    sections: Sequence[Section] = ()
    ask: Ask | None = None
    #: The classes to show on the map; none means all.
    tiers: tuple[int, ...] = ()
    #: The class that the depot in question is in, or would be in.
    tier: int | None = None
    placing: Placing | None = None
    steps: Sequence[Step] = ()
    #: For a region: the ids of its members in each class.
    members: Mapping[int, Sequence[str]] = field(default_factory=dict)


class NotUnderstood(Refusal):
    """A message that the chat cannot answer. The reply goes on to say what can be asked."""

    def __init__(self, text: Text, *, recognised: bool = False) -> None:
        super().__init__(text)
        #: The message is clear, but out of scope.
        self.recognised = recognised
