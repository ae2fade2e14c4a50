"""A run of messages about a project, and the reply that they come to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ....knowledge.language.types import Value
from ....knowledge.wording import Text, listed
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry, parts_of
from ...depots.reply import Ask, Reply
from .dialogue import open_question, reply_to
from .messages import hear

#: How far one can go back.
_REMEMBERED = 50


@dataclass(frozen=True)
class Talk:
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

    def at(self, inquiry: Inquiry) -> "Talk":
        """With this as the latest inquiry."""
        return self if inquiry == self.inquiry else Talk((*self.history[-_REMEMBERED:], inquiry))


def talk_on(guide: Guide, talk: Talk, messages: Iterable[str], ask: Ask | None = None) -> Talk:
    """A line about an answer goes when that answer does; one about a message that changed nothing stays.

    `ask` is as for `hear`, at the first message.
    """
    kept, passing, unread = list[Text](), list[Text](), list[tuple[str, str | None]]()
    before, answered = parts_of(guide, talk.inquiry), False
    for message in messages:
        ask = ask or open_question(guide, talk.inquiry)
        heard = hear(guide, talk.inquiry, message, ask)
        if not heard.understood:
            unread.append((message, ask and ask.id))
        line = [heard.line] if heard.line else []
        answered |= not heard.line
        if heard.inquiry == talk.inquiry and not heard.back:
            kept += line
        else:
            passing = line
        talk = Talk(talk.history[:-1] or (heard.inquiry,)) if heard.back else talk.at(heard.inquiry)
        ask = None
    parts = parts_of(guide, talk.inquiry)
    news = {
        id_: part for id_, part in parts.items() if before.get(id_) != part or (answered and id_ == "topic")
    }
    return Talk(talk.history, tuple(dict.fromkeys([*kept, *passing])), tuple(unread), news)


def sentences_of(guide: Guide, talk: Talk, reply: Reply) -> Iterator[Text]:
    """The whole reply as lines, with its question last."""
    yield from filter(None, [*talk.lines, guide.project.notice, reply.headline, *reply.warnings])
    for section in reply.sections:
        yield from (listed([section.title, ""], en=":", zh="："), *section.points)
    if reply.ask:
        yield reply.ask.text


def lines_for(guide: Guide, message: str) -> list[Text]:
    """The reply to one message that opens a chat, with the options of any question back."""
    talk = talk_on(guide, Talk(), [message])
    if talk.lines and talk.inquiry == Inquiry():
        return list(talk.lines)
    reply = reply_to(guide, talk.inquiry)
    options = (
        [listed(reply.ask.options.values(), en="; ", zh="；")] if reply.ask and reply.ask.options else []
    )
    return [*sentences_of(guide, talk, reply), *options]
