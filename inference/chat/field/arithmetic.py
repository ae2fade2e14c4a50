"""Finds figures that a sign, a factor or a share changes: 600+, 15亩×2, 30亩的一半 (half of 30 mu).

The chat works none of these out. Such a figure loses its value, and so is asked about.
"""

from dataclasses import replace

from ....knowledge.pack.words import Sense, common_words
from ..tokens import Token, merged
from .clauses import CONTENT, Clause

_FIGURES = ("figure", "number", "measure")
#: These mean something only in a sum. A word that has no other role is unknown anywhere else.
_IN_A_SUM = ("trailing_sign", "operator", "operator_or_and", "share", "share_of")


def with_trailing_signs(tokens: list[Token]) -> list[Token]:
    """The tokens with the + of 600+ read as "or more". In 30亩+岗地 (30 mu + hill) it stays an "and"."""
    message = Clause(tuple(tokens))
    return [t.read_as("inexact_after") if _trails(message, at) else t for at, t in enumerate(tokens)]


def _trails(message: Clause, at: int) -> bool:
    sign = message.tokens[at]
    if not (sign.plays("trailing_sign") and message.plays(at - 1, "number", "unit", "other_unit")):
        return False
    if at + 1 == len(message.tokens) or message.plays(at + 1, "stop", "end"):
        return True
    if sign.after_space or sign.plays("to"):
        return False
    joins = message.plays(at + 1, *CONTENT) and not message.tokens[at + 1].after_space
    return message.plays(at - 1, "number") or not joins


def without_operands(tokens: list[Token]) -> list[Token]:
    """The tokens with each product, sum or share of a figure as one figure that has no value."""
    message, result, at = Clause(tuple(tokens)), list[Token](), 0
    while at < len(tokens):
        end = _end_of_operation(message, at) or _end_of_share(message, at)
        result.append(_without_value(tokens[at:end]) if end else _outside_a_sum(tokens[at]))
        at = end or at + 1
    return result


def _outside_a_sum(token: Token) -> Token:
    return replace(token, senses=tuple(sense for sense in token.senses if sense.role not in _IN_A_SUM))


def _end_of_operation(message: Clause, at: int) -> int | None:
    """Past 15亩×2. A + or / may part two answers, so it counts only before a bare number."""
    end = at + 1
    while message.plays(at, *_FIGURES) and message.plays(end + 1, *_FIGURES):
        bare = message.plays(end + 1, "number") and not message.plays(end + 1, "variety", "date")
        if not (message.plays(end, "operator") or (bare and message.plays(end, "operator_or_and"))):
            break
        end += 2
    return end if end > at + 1 else None


def _end_of_share(message: Clause, at: int) -> int | None:
    """Past 30亩的一半 and 30亩的两倍 (twice 30 mu), or "half of my 30 mu"."""
    if not message.plays(at + 1, "share_of"):
        return None
    if message.plays(at + 1, "attributive"):
        last = at + 2 + (message.plays(at + 2, "number") and _is_a_share(message, at + 3))
        return last + 1 if message.plays(at, *_FIGURES) and _is_a_share(message, last) else None
    last = at + 2 + message.plays(at + 2, "definite")
    return last + 1 if _is_a_share(message, at) and message.plays(last, "figure") else None


def _is_a_share(message: Clause, at: int) -> bool:
    """Whether it is a word such as "half", or a number that has one: 80%, 分之一 (one part of)."""
    if at >= len(message.tokens):
        return False
    token = message.tokens[at]
    counted = token.plays("number", "measure") and any(word in token.text for word in common_words()["share"])
    return counted or token.plays("share")


def _without_value(tokens: list[Token]) -> Token:
    """These tokens as one figure, of the question that a unit among them shows."""
    for token in tokens:
        if figure := token.sense("figure"):
            return merged(tokens, replace(figure, value=None))
    for token in tokens:
        if (measure := token.sense("measure")) and not token.ends_in("share"):
            unit = measure.value[1]
            return merged(tokens, Sense("other_figure", value=0.0), Sense("measure", value=(None, unit)))
    return merged(tokens, Sense("number"))
