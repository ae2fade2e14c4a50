"""A run of messages about a project, and the reply that they come to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ....knowledge.language.types import Value
from ....knowledge.wording import Text, listed
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry, parts_of
from ...depots.reply import Ask, Reply
from .answers import open_question, reply_to
from .messages import hear

#: How far one can go back.
_REMEMBERED = 50


@dataclass(frozen=True)
class DepotTurn:
    #: What has been asked, the latest last.
    history: tuple[Inquiry, ...] = (Inquiry(),)
    #: What was said back to the messages, besides the answer to the latest inquiry.
    lines: tuple[Text, ...] = ()
    #: The messages that were not understood in full, each with the id of the question that was open.
    unread: tuple[tuple[str, str | None], ...] = ()
    #: The parts of the latest inquiry that the messages gave, by id, each with its value and words.
    understood: Mapping[str, tuple[Value, Text]] = field(default_factory=dict)

    @property
    def inquiry(self) -> Inquiry:
        return self.history[-1]

    def at(self, inquiry: Inquiry) -> "DepotTurn":
        """With this as the latest inquiry."""
        return self if inquiry == self.inquiry else DepotTurn((*self.history[-_REMEMBERED:], inquiry))


def talk_on(guide: Guide, turn: DepotTurn, messages: Iterable[str], ask: Ask | None = None) -> DepotTurn:
    """A line about an answer goes when that answer does; one about a message that changed nothing stays.

    `ask` is as for `hear`, at the first message.
    """
    kept, passing, unread = list[Text](), list[Text](), list[tuple[str, str | None]]()
    before, answered = parts_of(guide, turn.inquiry), False
    for message in messages:
        ask = ask or open_question(guide, turn.inquiry)
        heard = hear(guide, turn.inquiry, message, ask)
        if not heard.understood:
            unread.append((message, ask and ask.id))
        line = [heard.line] if heard.line else []
        answered |= not heard.line
        if heard.inquiry == turn.inquiry and not heard.back:
            kept += line
        else:
            passing = line
        turn = DepotTurn(turn.history[:-1] or (heard.inquiry,)) if heard.back else turn.at(heard.inquiry)
        ask = None
    parts = parts_of(guide, turn.inquiry)
    news = {
        id_: part for id_, part in parts.items() if before.get(id_) != part or (answered and id_ == "topic")
    }
    return DepotTurn(turn.history, tuple(dict.fromkeys([*kept, *passing])), tuple(unread), news)


def sentences_of(guide: Guide, turn: DepotTurn, reply: Reply) -> Iterator[Text]:
    """The whole reply as lines, with its question last."""
    yield from filter(None, [*turn.lines, guide.project.notice, reply.headline, *reply.warnings])
    for section in reply.sections:
        yield from (listed([section.title, ""], en=":", zh="："), *section.points)
    if reply.ask:
        yield reply.ask.text


def lines_for(guide: Guide, message: str) -> list[Text]:
    """The reply to one message that opens a chat, with the options of any question back."""
    turn = talk_on(guide, DepotTurn(), [message])
    if turn.lines and turn.inquiry == Inquiry():
        return list(turn.lines)
    reply = reply_to(guide, turn.inquiry)
    options = (
        [listed(reply.ask.options.values(), en="; ", zh="；")] if reply.ask and reply.ask.options else []
    )
    return [*sentences_of(guide, turn, reply), *options]
