"""Understands a message that is typed into the chat about a project."""

from dataclasses import dataclass, replace

from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import MAX_LENGTH, UNKNOWN
from ....knowledge.text.spelling import fold
from ....knowledge.wording import Text, listed, paragraph, say
from ...depots.guide import Guide
from ...depots.inquiry import MEANING, Inquiry, answering
from ...depots.reply import Ask, NotUnderstood
from ..short_replies import options_labelled, short_reply
from ..tokens import Token
from .answers import open_question
from .figures import example_figure
from .requests import requested
from .sentence import Sentence, read_sentence
from .subjects import is_province
from .typos import read_mended

#: What may go with a reply without changing it.
_IDLE = ("filler", "greeting", "thanks", "it", "one", "wrong", "depot", "column", "class", "name", "to")


@dataclass(frozen=True)
class Heard:
    inquiry: Inquiry
    #: What to say before the answer to `inquiry`, if anything.
    line: Text | None = None
    #: False if some of the message meant nothing to the chat.
    understood: bool = True
    #: The user went back. `inquiry` lacks its last part; whoever keeps a history can do better.
    back: bool = False


def knows_a_name_in(guide: Guide, message: str) -> bool:
    """Whether the message names one of the project's members or places."""
    names = read_sentence(guide, message[:MAX_LENGTH]).of("named")
    return any(
        token.value in guide.places.names.by_key or not is_province(guide, token.value) for token in names
    )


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


def hear(guide: Guide, inquiry: Inquiry, message: str, ask: Ask | None = None) -> Heard:
    """What the message makes of the inquiry. Nothing that a user can type is an error.

    `ask` is the question on show, if that is not the one that the inquiry leads to.
    """
    # One ligature can stand for eighteen letters.
    if len(message) > MAX_LENGTH or len(fold(message)) > 2 * MAX_LENGTH:
        return Heard(inquiry, say("depot_too_long", limit=MAX_LENGTH), understood=False)
    ask, sentence = ask or open_question(guide, inquiry), read_mended(guide, message)
    if (reply := short_reply(message)) and not sentence.of("named", "value", "column", "tier"):
        role = {"no": "not"}.get(reply.kind.value, reply.kind.value)
        sentence = replace(
            sentence, tokens=(Token(message, (), 0, len(sentence.text)).read_as(role, reply.number),)
        )
    try:
        if heard := _as_reply(guide, inquiry, ask, sentence):
            return heard
        after, lines, passed_over = requested(guide, inquiry, ask, sentence)
    except NotUnderstood as failure:
        return Heard(inquiry, paragraph([failure.text, can_do(guide)]), understood=failure.recognised)
    except Refusal as refusal:
        return Heard(inquiry, refusal.text)
    if passed_over:
        lines = [say("depot_passed_over", words=listed(passed_over)), *lines]
    return Heard(after, paragraph(lines) if lines else None, understood=not passed_over)


def _as_reply(guide: Guide, inquiry: Inquiry, ask: Ask | None, sentence: Sentence) -> Heard | None:
    """A reply to the open question, or a word about the chat itself."""
    if ask and len(chosen := options_labelled(ask.options, sentence.text)) == 1:
        return Heard(answering(guide, inquiry, ask.id, chosen[0]))
    if not sentence.tokens:
        raise NotUnderstood(say("depot_not_understood"))
    kinds = {token.kind for token in sentence.tokens} - set(_IDLE)
    if (
        kinds & {"back", "restart"}
        and kinds <= {"back", "restart", "not", "none"}
        and not sentence.of("column")
    ):
        if sentence.kind_beside(sentence.of("back", "restart")[0], -1) in ("not", "none"):
            return Heard(inquiry)
        return Heard(Inquiry()) if "restart" in kinds else Heard(one_step_back(inquiry), back=True)
    if kinds == {"why_asked"} or (kinds == {"why"} and ask and not sentence.of("it", "depot")):
        return Heard(inquiry, (ask and ask.why) or say("ask_why_topic"))
    if kinds == {"help"} or (
        sentence.of("greeting") and len(sentence.of("greeting", "filler")) == len(sentence.tokens)
    ):
        return Heard(inquiry, can_do(guide))
    if sentence.of("thanks") and len(sentence.of("thanks", "filler")) == len(sentence.tokens):
        return Heard(inquiry, say("depot_welcome"))
    return None if sentence.of("column") else _short_reply(guide, inquiry, ask, sentence, kinds)


def _short_reply(
    guide: Guide, inquiry: Inquiry, ask: Ask | None, sentence: Sentence, kinds: set[str]
) -> Heard | None:
    options = [option for option in ask.options if option != UNKNOWN] if ask else []
    picks = [
        len(options) if token.value in (None, -1) else token.value for token in sentence.of("option", "last")
    ]
    if kinds == {"figure"} and options and len(numbers := sentence.of("figure")) == 1:
        # Where the options are numbers or ids themselves, a number is not a place in the list.
        typed, figure = sentence.words(numbers[0]), numbers[0].value
        if ask and (
            ask.id in ("class", "region") or (ask.id == MEANING and not guide.members.exactly(typed))
        ):
            picks = (
                [int(figure.number)]
                if figure.number in range(1, len(options) + 1) and not figure.unit
                else []
            )
            kinds = {"option"} if picks else kinds
    if ask and picks and kinds <= {"option", "last", "yes"}:
        if len(picks) > 1 or not 1 <= picks[0] <= len(options):
            return Heard(inquiry, say("depot_no_such_option"))
        return Heard(answering(guide, inquiry, ask.id, options[picks[0] - 1]))
    # 是 and 有 are fillers in a sentence, and "yes" by themselves.
    yes = kinds == {"yes"}
    no = bool(kinds) and kinds <= {"none", "not"}
    if ask is None or not (yes or no or kinds == {"dont_know"}):
        return None
    if ask.id == MEANING:
        if yes and len(options) == 1:
            return Heard(answering(guide, inquiry, MEANING, options[0]))
        return Heard(inquiry, say("depot_choose")) if yes else Heard(replace(inquiry, unclear=None))
    if UNKNOWN not in ask.options:
        return Heard(inquiry, say("depot_choose"))
    if kinds == {"dont_know"}:
        return Heard(answering(guide, inquiry, ask.id, UNKNOWN))
    if kinds == {"none"} and not options and not guide.project.result.columns[ask.id].positive:
        return Heard(answering(guide, inquiry, ask.id, "0"))
    return Heard(inquiry, say("depot_choose" if options else "depot_one_figure"))


def one_step_back(inquiry: Inquiry) -> Inquiry:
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
