"""The chat about a project: takes a short reply, a word about the chat itself, or a new request."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ....knowledge.depots.lookup import find_tier
from ....knowledge.errors import Refusal
from ....knowledge.language.types import Value
from ....knowledge.pack.answers import MAX_LENGTH, UNKNOWN
from ....knowledge.wording import Text, listed, paragraph, say
from ...depots.guide import Guide
from ...depots.inquiry import MEANING, Inquiry, answering, parts_of
from ...depots.reply import Ask, NotUnderstood
from ..short_replies import LAST, ReplyKind, ShortReply, option_at, options_labelled, short_reply
from ..turn import Chat
from .answers import open_question, reply_to
from .figures import example_figure
from .requests import requested
from .sentence import Sentence, read_sentence
from .state import DepotState, DepotTurn, sentences_of
from .typos import read_mended

#: What may go with a reply without changing it.
_IDLE = ("filler", "greeting", "thanks", "it", "one", "wrong", "depot", "column", "class", "name", "to")
#: What a project itself knows. Its own word comes before a short reply that is spelt the same.
_OF_THE_PROJECT = ("named", "value", "column", "tier")


@dataclass(frozen=True)
class DepotChat(Chat[DepotTurn]):
    guide: Guide
    state: DepotState = field(default_factory=DepotState)
    #: The question on show, if that is not the one that the inquiry leads to.
    shown: Ask | None = None

    @cached_property
    def ask(self) -> Ask | None:
        """The open question."""
        return self.shown or open_question(self.guide, self.state.inquiry)

    def after(self, turn: DepotTurn) -> "DepotChat":
        return DepotChat(self.guide, turn.state)

    def pick(self, options: Sequence[Value]) -> DepotTurn:
        """Takes an option of the open question, or a topic where none is open."""
        inquiry, id_ = (self.state.inquiry, self.ask.id) if self.ask else (Inquiry(), "topic")
        return DepotTurn(self.state.at(answering(self.guide, inquiry, id_, options[0])))

    def stay(self) -> DepotTurn:
        return DepotTurn(self.state, asked=self.ask and self.ask.id)

    def back(self) -> DepotTurn:
        return self._turn(DepotState(self.state.history[:-1] or (_one_step_back(self.state.inquiry),)))

    def restart(self) -> DepotTurn:
        return self._go(Inquiry())

    def is_an_answer(self, message: str) -> bool:
        return self._option_labelled(message) is not None

    def read(self, message: str) -> DepotTurn:
        sentence = read_mended(self.guide, message)
        try:
            return (
                self._take_option_label(message)
                or self._take_whole_reply(message, sentence)
                or self._take_command(sentence)
                or self._take_word_about_the_chat(sentence)
                or self._take_reply(self._reply_among_fillers(sentence))
                or self._take_request(message, sentence)
            )
        except NotUnderstood as failure:
            turn = self._say(paragraph([failure.text, can_do(self.guide)]))
            return turn if failure.recognised else replace(turn, unread=(message,))
        except Refusal as refusal:
            return self._say(refusal.text)

    def summed(self, turns: Sequence[DepotTurn]) -> DepotTurn:
        """Several turns from here as one, for a reply to all their messages.

        A line about an answer goes when that answer does; one about a message that changed nothing stays.
        """
        kept, passing, state = list[Text](), (), self.state
        for turn in turns:
            if turn.state == state:
                kept += turn.lines
            else:
                passing, state = turn.lines, turn.state
        return DepotTurn(
            state,
            lines=tuple(dict.fromkeys([*kept, *passing])),
            unread=tuple(turn.message for turn in turns if turn.unread or turn.too_long),
            understood=self._new_parts(state, answered=any(not turn.lines for turn in turns)),
        )

    def _turn(self, state: DepotState, line: Text | None = None) -> DepotTurn:
        understood = self._new_parts(state, answered=line is None)
        return replace(self.stay(), state=state, lines=(line,) if line else (), understood=understood)

    def _go(self, inquiry: Inquiry, line: Text | None = None) -> DepotTurn:
        return self._turn(self.state.at(inquiry), line)

    def _say(self, line: Text) -> DepotTurn:
        return replace(self.stay(), lines=(line,))

    def _answer(self, ask: Ask, option: str) -> DepotTurn:
        return self._go(answering(self.guide, self.state.inquiry, ask.id, option))

    def _new_parts(self, state: DepotState, *, answered: bool) -> dict[str, tuple[Value, Text]]:
        """The parts of an inquiry that this one lacks. A topic that was simply asked again counts too."""
        before, parts = parts_of(self.guide, self.state.inquiry), parts_of(self.guide, state.inquiry)
        return {
            id_: part
            for id_, part in parts.items()
            if before.get(id_) != part or (answered and id_ == "topic")
        }

    def _option_labelled(self, message: str) -> str | None:
        options = options_labelled(self.ask.options, message) if self.ask else []
        return options[0] if len(options) == 1 else None

    def _take_option_label(self, message: str) -> DepotTurn | None:
        option = self._option_labelled(message)
        return self._answer(self.ask, option) if self.ask and option else None

    def _take_whole_reply(self, message: str, sentence: Sentence) -> DepotTurn | None:
        """Takes a message that is only a short reply. While the classes are on show, they are the options."""
        if not (reply := short_reply(message)) or sentence.of(*_OF_THE_PROJECT):
            return None
        if turn := self._take_reply(reply):
            return turn
        if reply.kind is not ReplyKind.OPTION or self.state.inquiry.topic != "classes":
            raise NotUnderstood(say("depot_not_understood"))
        project = self.guide.project
        number = len(project.result.tiers) if reply.number == LAST else reply.number
        return self._go(Inquiry("class", find_tier(project, str(number))))

    def _take_command(self, sentence: Sentence) -> DepotTurn | None:
        """Takes 帮我返回一下 (take me back). 不要返回 (do not go back) changes nothing."""
        commands = sentence.of("back", "restart")
        if not commands or sentence.of("column") or _telling(sentence) - {"back", "restart", "not", "none"}:
            return None
        if sentence.kind_beside(commands[0], -1) in ("not", "none"):
            return self._turn(self.state)
        return self.restart() if sentence.of("restart") else self.back()

    def _take_word_about_the_chat(self, sentence: Sentence) -> DepotTurn | None:
        """Answers 为啥问这个 (why do you ask?), a call for help, a greeting or thanks."""
        kinds, ask = _telling(sentence), self.ask
        if kinds == {"why_asked"} or (kinds == {"why"} and ask and not sentence.of("it", "depot")):
            return self._say((ask and ask.why) or say("ask_why_topic"))
        if kinds == {"help"} or _says_only(sentence, "greeting"):
            return self._say(can_do(self.guide))
        return self._say(say("depot_welcome")) if _says_only(sentence, "thanks") else None

    def _reply_among_fillers(self, sentence: Sentence) -> ShortReply | None:
        """The short reply in 这个我也不知道 (I do not know that either) or "yes, the second one"."""
        kinds, picks = _telling(sentence), sentence.of("option", "last")
        if sentence.of("column") or not kinds:
            return None
        if picks and kinds <= {"option", "last", "yes"}:
            return ShortReply(ReplyKind.OPTION, (picks[0].value or LAST) if len(picks) == 1 else None)
        if kinds == {"figure"}:
            return self._bare_number(sentence)
        if kinds in ({"yes"}, {"none"}, {"dont_know"}):
            return ShortReply(ReplyKind(kinds.pop()))
        return ShortReply(ReplyKind.NO) if kinds <= {"none", "not"} else None

    def _bare_number(self, sentence: Sentence) -> ShortReply | None:
        """The option that a number means, unless the question takes numbers or ids themselves."""
        (token, *others), ask = sentence.of("figure"), self.ask
        if ask is None or others or token.value.unit:
            return None
        is_no_id = ask.id == MEANING and not self.guide.members.exactly(sentence.words(token))
        fits = token.value.number in range(1, len(_offered(ask)) + 1)
        counts = fits and (ask.id in ("class", "region") or is_no_id)
        return ShortReply(ReplyKind.OPTION, int(token.value.number)) if counts else None

    def _take_reply(self, reply: ShortReply | None) -> DepotTurn | None:
        """Answers the open question with a short reply, or says why that is not enough."""
        if reply is None or (ask := self.ask) is None:
            return None
        kind, options = reply.kind, _offered(ask)
        if kind is ReplyKind.OPTION:
            option = option_at(options, reply.number or 0)
            return self._answer(ask, option) if option else self._say(say("depot_no_such_option"))
        if ask.id == MEANING and kind is not ReplyKind.YES:
            return self._go(replace(self.state.inquiry, unclear=None))
        if ask.id == MEANING and len(options) == 1:
            return self._answer(ask, options[0])
        if UNKNOWN not in ask.options:
            return self._say(say("depot_choose"))
        if kind is ReplyKind.DONT_KNOW:
            return self._answer(ask, UNKNOWN)
        if kind is ReplyKind.NONE and not options and not self.guide.project.result.columns[ask.id].positive:
            return self._answer(ask, "0")
        return self._say(say("depot_choose" if options else "depot_one_figure"))

    def _take_request(self, message: str, sentence: Sentence) -> DepotTurn:
        if not sentence.tokens:
            raise NotUnderstood(say("depot_not_understood"))
        inquiry, lines, passed_over = requested(self.guide, self.state.inquiry, self.ask, sentence)
        if passed_over:
            lines = [say("depot_passed_over", words=listed(passed_over)), *lines]
        turn = self._go(inquiry, paragraph(lines) if lines else None)
        return replace(turn, unread=(message,) if passed_over else ())


def _telling(sentence: Sentence) -> set[str]:
    """The kinds of its tokens, without those that may go with any reply."""
    return {token.kind for token in sentence.tokens} - set(_IDLE)


def _says_only(sentence: Sentence, kind: str) -> bool:
    return bool(sentence.of(kind)) and len(sentence.of(kind, "filler")) == len(sentence.tokens)


def _offered(ask: Ask) -> list[str]:
    """The options that have a number. "I don't know" has none."""
    return [option for option in ask.options if option != UNKNOWN]


def _one_step_back(inquiry: Inquiry) -> Inquiry:
    """The inquiry without its last part, for a chat that came by a link and so has no history."""
    if inquiry.unclear:
        return replace(inquiry, unclear=None)
    if inquiry.figures:
        figures = dict(list(inquiry.figures.items())[:-1])
        return (
            replace(inquiry, figures=figures)
            if figures or not inquiry.member
            else Inquiry("depot", member=inquiry.member)
        )
    if inquiry.region and inquiry.tier:
        return replace(inquiry, tier=None)
    return Inquiry(inquiry.topic) if inquiry != Inquiry(inquiry.topic) else Inquiry()


def can_do(guide: Guide) -> Text:
    """What can be asked, with examples from this project."""
    project, tiers = guide.project, guide.project.result.tiers
    examples = [say("depot_example_classes"), say("depot_example_why", name=tiers[-1].typical[0])]
    if project.ranked:
        examples.append(say("depot_example_up"))
    if tiers[0].regions:
        examples.append(
            project.say("depot_example_region", place=project.place(next(iter(tiers[0].regions))))
        )
    examples.append(project.say("depot_example_new", figure=example_figure(guide)))
    return say("depot_can_do", examples=listed(examples, en=" ", zh=""))


def knows_a_name_in(guide: Guide, message: str) -> bool:
    """Whether the message names one of the project's members or places."""
    names = read_sentence(guide, message[:MAX_LENGTH]).of("named")
    return any(
        token.value in guide.members.names.by_key or guide.places.called(token.value) for token in names
    )


def lines_for(guide: Guide, message: str) -> list[Text]:
    """The reply to one message that opens a chat, with the options of any question back."""
    turn = DepotChat(guide).hear(message)
    if turn.lines and turn.inquiry == Inquiry():
        return list(turn.lines)
    reply = reply_to(guide, turn.inquiry)
    offered = reply.ask.options.values() if reply.ask else ()
    return [*sentences_of(guide, turn, reply), *([listed(offered, en="; ", zh="；")] if offered else [])]
