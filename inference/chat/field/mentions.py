"""Decides what each word of a clause is about, from its neighbours and the open question."""

from dataclasses import dataclass, replace
from itertools import takewhile

from ....knowledge.pack.words import Sense
from ..tokens import Token
from .amounts import amount_at
from .clauses import MODIFIERS, Clause
from .context import Context


@dataclass(frozen=True)
class Mention:
    """A token that says something, with the one sense that it has here."""

    at: int
    sense: Sense


def mentions_in(clause: Clause, context: Context) -> list[Mention]:
    """A question's name is left out where the clause also answers it."""
    found = []
    for at, token in enumerate(clause.tokens):
        for choose in (_name, _answer, amount_at, _topic):
            if sense := choose(clause, at, token, context):
                found.append(Mention(at, sense))
                break
    # 全年积温 names the heat sum and says which it is, so it may stand before the figure.
    answered = {m.sense.question for m in found if m.sense.role != "topic"}
    return [
        m for m in found if m.sense.role != "topic" or m.sense.question not in answered or _own(clause, m)
    ]


def _own(clause: Clause, mention: Mention) -> bool:
    """The 别的病 of 有乌米别的病没有 takes the denial for itself."""
    return clause.beside(mention.at, -1, "else") or (
        mention.sense.strength == "vague" and clause.plays(mention.at - 1, "not")
    )


def _name(clause: Clause, at: int, token: Token, context: Context) -> Sense | None:
    """A place, or a variety by more than its number."""
    if (variety := token.sense("variety")) and variety.strength == "say":
        return variety
    if not (place := token.sense("place", "province")) or clause.plays(at - 1, "than"):
        return None
    introduced = at == 0 or token.after_space or clause.plays(at - 1, "at", "place", "province", "mine")
    if place.strength == "by_sound" and (not introduced or clause.unknown(at + 1)):  # 刮东风
        return None
    # 榆树台镇 is not in 榆树, and 种了梨树 is an orchard.
    following = clause.tokens[at + 1 : at + 3]
    extended = (
        bool(following)
        and len(following[0].text) == 1
        and not following[0].plays(
            "filler", "place", "end", "and", "not", "have", "grow", "instead", "correct", "but", "yes"
        )
    )
    in_a_village = clause.plays(at + 1, "village") or (
        extended and all(t.plays("village") or t.text == "的" for t in following[1:])
    )
    short = len(token.text) <= 2 and not token.text.isascii()
    owns = clause.plays(at + 1, "attributive") and clause.plays(at + 2, "plot", "one_field", "ground")
    if owns:  # 还种着敦化的一块地 (I also farm a field of Dunhua's)
        return place
    if short and (in_a_village or clause.plays(at - 1, "grow", "grown", "have")):
        return replace(place, strength="vague")
    led_up_to = any(
        not t.senses or (t.plays("other_figure", "other_unit", "have") and not t.plays("filler"))
        for t in clause.tokens[:at]
    )
    if led_up_to and short and not introduced:
        return replace(place, strength="vague")
    if at and clause.tokens[at - 1].names_another_figure:  # 离榆树不远
        return replace(place, strength="vague")
    if any(sense.strength == "vague" and sense.question == place.question for sense in token.senses):
        return replace(place, strength="in_context")
    return place


def _answer(clause: Clause, at: int, token: Token, context: Context) -> Sense | None:
    if _names_a_figure(clause, at, context):
        return None
    senses = [s for s in token.senses if s.role in ("answer", "unrated")]
    by_context = [s for s in senses if s.strength == "in_context" and _in_context(clause, at, s, context)]
    clear = [s for s in senses if s.strength != "in_context"]
    # 去年种的甜玉米 is about last year's crop, and the open question comes before any other.
    of_history = [
        s for s in by_context if context.year(s.question) == "history" and not context.is_open(s.question)
    ]
    opened = [s for s in (*clear, *by_context) if context.is_open(s.question)]
    best = next(iter([*of_history, *opened, *clear, *by_context]), None)
    if best and best.strength == "by_sound" and (clause.unknown(at - 1) or clause.unknown(at + 1)):
        return None
    return best


def _names_a_figure(clause: Clause, at: int, context: Context) -> bool:
    """地高 is high ground, but 地高900米 gives a height."""
    names, figure = clause.tokens[at].sense("topic"), next(iter(clause.tokens[at + 1 :]), None)
    if not (names and figure and context.kind(names.question) == "number"):
        return False
    return any(
        s.role in ("figure", "number", "measure") and s.question in (None, names.question)
        for s in figure.senses
    )


def _in_context(clause: Clause, at: int, sense: Sense, context: Context) -> bool:
    question, token = sense.question, clause.tokens[at]
    following = clause.tokens[at + 1] if at + 1 < len(clause.tokens) else None
    if token.plays("filler") and following and not token.text.isascii() and _is_qualified(following):
        return False  # 地一般五一种, 地好涝
    if any(clause.seek(at, step, lambda t: t.names(question), *MODIFIERS) is not None for step in (-1, 1)):
        return not clause.unknown(at + 1) or context.year(question) == "history"
    if context.kind(question) == "yes_no":
        return not clause.unknown(at + 1) and (
            (context.is_open(question) and not clause.noise)
            or any(clause.beside(at, -1, role) for role in ("not", "slight", "wish", "have", "can", "much"))
        )
    if context.year(question) == "history" and context.kind(question) == "choice" and _was_grown(clause, at):
        return True
    chosen = context.year(question) == "plan" and clause.plays(at - 1, "grow")  # 种普通的
    if (chosen or question in context.named) and not (clause.noise or token.plays("filler", "off_topic")):
        return not clause.plays(at + 1, "grow")
    others = [t for t in clause.tokens if t.plays("answer", "variety", "figure")]
    alone = all(any(s.question == question for s in t.senses) for t in others)
    planned = context.year(question) == "history" and clause.has("plan", "recommend", "now")
    asking = clause.has("why", "about") or clause.is_off_topic
    return (
        context.is_open(question)
        and not (clause.noise or planned or asking)
        and (alone or not token.plays("filler"))
    )


def _is_qualified(token: Token) -> bool:
    return not token.senses or token.plays("date", "grow", "answer", "number", "figure", "not")


def _was_grown(clause: Clause, at: int) -> bool:
    """去年种的大豆, 去年是苞米 or "soybeans last year", but not 去年苞米倒了."""
    through = ("grow", "grown", "not", "mine", "figure", "other_figure", "topic", "have", "much")
    if not (clause.beside(at, -1, "past", *through) or clause.beside(at, 1, "past", *through)):
        return False
    if clause.beside(at, -1, "plan", "grow") or clause.beside(at, -1, "now", "grow"):
        return False
    says_more = any(
        not t.plays("filler", "past", "now", "plan")
        for t in takewhile(lambda t: not t.plays("now", "plan", "mine"), clause.tokens[at + 1 :])
    )
    return clause.beside(at, -1, "grow") or clause.plays(at - 1, "be") or not says_more


def _topic(clause: Clause, at: int, token: Token, context: Context) -> Sense | None:
    if token.plays("filler") and not clause.beside(at, 1, "dont_know"):
        return None
    return next((s for s in token.senses if s.role == "topic" and s.strength != "in_context"), None)
