"""What the chat about a project holds between messages, and what one message brings about."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ....knowledge.language.types import Value
from ....knowledge.wording import Text, listed
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry
from ...depots.reply import Reply
from ..turn import Turn

#: How far one can go back.
_REMEMBERED = 50


@dataclass(frozen=True)
class DepotState:
    #: What has been asked, the latest last.
    history: tuple[Inquiry, ...] = (Inquiry(),)

    @property
    def inquiry(self) -> Inquiry:
        return self.history[-1]

    def at(self, inquiry: Inquiry) -> "DepotState":
        """The state with this as the latest inquiry."""
        return self if inquiry == self.inquiry else DepotState((*self.history[-_REMEMBERED:], inquiry))


@dataclass(frozen=True)
class DepotTurn(Turn[DepotState]):
    """A turn of the chat about a project. A message that was not understood in full is `unread` whole."""

    #: The parts of the latest inquiry that the message gave, by id, each with its value and words.
    understood: Mapping[str, tuple[Value, Text]] = field(default_factory=dict)

    @property
    def inquiry(self) -> Inquiry:
        return self.state.inquiry


def sentences_of(guide: Guide, turn: DepotTurn, reply: Reply) -> Iterator[Text]:
    """The whole reply as lines, with its question last."""
    yield from filter(None, [*turn.lines, guide.project.notice, reply.headline, *reply.warnings])
    for section in reply.sections:
        yield from (listed([section.title, ""], en=":", zh="："), *section.points)
    if reply.ask:
        yield reply.ask.text
