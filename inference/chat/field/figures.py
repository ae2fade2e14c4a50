"""Joins each number with its unit, and tells an exact figure from a range or a rough one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from text_to_num import alpha2digit

from ....knowledge.pack.words import Sense, spelling_of
from ....knowledge.text.numerals import NUMERAL, read_numeral
from ..tokens import Atoms, Span, Token, merged

_ORDINAL_ENDS = ("st", "nd", "rd", "th")
_LONGEST_NUMERAL = 48


def in_digits(message: str) -> str:
    """In plain spelling, with English numbers in digits."""
    text = spelling_of(re.sub(r"[\r\n]+", "。", message))
    # A lone "one" is more often a pronoun than a number.
    return re.sub(r"[a-z][a-z ]*", lambda words: alpha2digit(words[0], "en", 1.5), text)


def numbers_in(text: str, atoms: Atoms) -> Iterator[Span]:
    """A Chinese numeral may end early, as the 两千五 of 两千五一般 does."""
    for start, _ in atoms:
        if found := NUMERAL.match(text, start):
            shortest = found.end() if found[0].isascii() else start + 1
            for end in {*range(shortest, min(found.end(), start + _LONGEST_NUMERAL)), found.end()}:
                if NUMERAL.fullmatch(text, start, end):
                    yield Span(start, end, Sense("number", value=read_numeral(text[start:end])))


def with_figures(tokens: list[Token]) -> list[Token]:
    """A `figure` has a question's unit, and a value unless it is inexact. A `number` has no unit.

    A `measure` has a unit that no question has for its own, and holds its number and that unit.
    """
    result, at = list[Token](), 0
    while at < len(tokens):
        token, at = _ordinal(tokens, at) or _figure(tokens, at) or (tokens[at], at + 1)
        if result and result[-1].plays("inexact_before") and token.plays("figure", "date", "number"):
            token = merged([result.pop(), token], *token.senses)
        result.append(token)
    return result


def _plays(tokens: list[Token], at: int, *roles: str) -> bool:
    return 0 <= at < len(tokens) and tokens[at].plays(*roles)


def _ordinal(tokens: list[Token], at: int) -> tuple[Token, int] | None:
    token, following = tokens[at], tokens[at + 1 : at + 2]
    if end := token.sense("first", "last"):
        return merged([token], Sense("ordinal", value=1 if end.role == "first" else -1)), at + 1
    if (
        token.plays("ordinal_before")
        and following
        and (not following[0].plays("variety") and not _plays(tokens, at + 2, "unit"))
    ):
        number = following[0].sense("number")
    else:
        number = token.sense("number") if following and following[0].text in _ORDINAL_ENDS else None
    if number and number.value and number.value.is_integer():
        return merged(tokens[at : at + 2], Sense("ordinal", value=int(number.value))), at + 2
    return None


def _figure(tokens: list[Token], at: int) -> tuple[Token, int] | None:
    first = tokens[at]
    date, number = first.sense("date"), first.sense("number")
    before_unit = _plays(tokens, at + 1, "unit") or (
        first.plays("a_half") and _plays(tokens, at + 1, "other_unit")
    )
    if number is None and before_unit and (word := first.sense("some", "asking", "one", "a_half")):
        number = Sense("number", value={"one": 1.0, "a_half": 0.5}.get(word.role))
    if (date is None and number is None) or (first.plays("answer", "place", "filler") and not before_unit):
        return _named_day(tokens, at)
    value, end = number and number.value, at + 1
    exact = not _plays(tokens, at - 1, "inexact_before")
    if (
        first.plays("variety")
        and _plays(tokens, at + 1, "to")
        and _plays(tokens, at + 2, "variety")
        and not _plays(tokens, at + 3, "unit")
    ):
        return None  # 958 and 335 are no range
    while True:
        if _plays(tokens, end, "to") and _plays(tokens, end + 1, "number", "date"):
            exact, end = False, end + 2
        elif _plays(tokens, end, "half") and value:
            value, end = value + 0.5, end + 1
        elif _plays(tokens, end, "inexact_after") or (
            _plays(tokens, end, "number") and not tokens[end].after_space and not date
        ):
            exact, end = False, end + 1
        else:
            break
    counts = _plays(tokens, end, "other_unit")
    unit = tokens[end].sense("unit") if end < len(tokens) and not counts else None
    measured = date and date.strength == "in_context" and (unit or (counts and number))  # 0.9公里
    if date and not measured and (date.strength == "say" or end == at + 1):
        dated = date if exact else replace(date, value=())
        return merged(tokens[at:end], dated, *([number] if number else [])), end
    if unit:
        return _with_unit(tokens, at, end, value if exact else None, unit)
    named = (variety := first.sense("variety")) and variety.strength != "vague"
    if counts and not (named and _plays(tokens, end, "filler")):
        exact &= not _plays(tokens, end + 1, "inexact_after", "half", "number", "to")
        measure = Sense("measure", value=(value if exact else None, tokens[end].text))
        plots = [Sense("plots")] if _plays(tokens, end, "plots") else []  # 两块地
        end += 1 + _plays(tokens, end + 1, "inexact_after", "half")
        return merged(tokens[at:end], Sense("other_figure", value=value or 0.0), measure, *plots), end
    if exact and end == at + 1:
        return first, end
    return merged(tokens[at:end], Sense("number", value=value if exact else None)), end


def _named_day(tokens: list[Token], at: int) -> tuple[Token, int] | None:
    """A day that the pack has a name for is a date like any other, and as inexact in 五一以后."""
    named = tokens[at].sense("answer")
    if not (named and isinstance(named.value, str) and re.fullmatch(r"\d\d-\d\d", named.value)):
        return None
    if _plays(tokens, at - 1, "inexact_before") or _plays(tokens, at + 1, "inexact_after"):
        end = at + 1 + _plays(tokens, at + 1, "inexact_after")
        return merged(tokens[at:end], Sense("date", value=())), end
    if _plays(tokens, at + 1, "other_unit") and not _plays(tokens, at + 1, "filler"):  # 八毛五一斤
        return merged(tokens[at : at + 2], Sense("other_figure", value=0.0)), at + 2
    end = at + 1 + (_plays(tokens, at + 1, "past") and _plays(tokens, at + 1, "filler"))
    return merged(tokens[at:end], Sense("date", value=(named.value,), strength=named.strength)), end


def _with_unit(tokens: list[Token], at: int, end: int, count: float | None, unit: Sense) -> tuple[Token, int]:
    """Takes in what follows the unit: 三垧半, 两垧零五亩, 三垧多, 三垧到五垧."""
    value, size, end = count and count * unit.value, unit.value, end + 1
    if _plays(tokens, end, "half") and not _plays(tokens, end + 1, "unit"):
        value, end = value and value + size / 2, end + 1
    joining = _plays(tokens, end, "to")
    more = tokens[end + joining : end + joining + 2]
    number, smaller = (more[0].sense("number"), more[1].sense("unit")) if len(more) == 2 else (None, None)
    if number and smaller and smaller.question == unit.question and joining:
        value, end = None, end + 3
    elif number and smaller and smaller.question == unit.question and smaller.value < size:
        value, end = value and number.value and value + number.value * smaller.value, end + 2
    elif tenths := _tenths(tokens, end):
        value, end = value and value + size * tenths / 10, end + 1
    elif _plays(tokens, end, "inexact_after"):
        value, end = None, end + 1
    figure = Sense("figure", unit.question, value and round(value, 6), None, unit.strength)
    # 一亩 is as often "a mu" of a yield or a price, as in 九百一亩.
    return merged(
        tokens[at:end],
        figure,
        *([Sense("rate")] if value == size or re.search("[百千万]一$", tokens[at].text) else []),
    ), end


def _tenths(tokens: list[Token], at: int) -> float | None:
    """The 五 of 两垧五."""
    number = tokens[at].sense("number") if at < len(tokens) and not tokens[at].after_space else None
    counts_something = _plays(tokens, at + 1, "unit", "other_unit") or (
        at + 1 < len(tokens) and not tokens[at + 1].senses
    )
    return (
        number.value
        if number and len(tokens[at].text) == 1 and number.value < 10 and not counts_something
        else None
    )
