"""Days of the year in a message: 5月10号, 五月十日, May 10th, 2027-05-10."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ....knowledge.language.types import day_of
from ....knowledge.pack.words import Sense
from ....knowledge.text.numerals import read_numeral
from ....knowledge.wording import say
from ..tokens import Span

_MONTHS = [name[:3].lower() for name in say("months").en.split()]
_NAMED = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in say("months").en.lower().split())
_FIGURE = r"(?:[0-9]{1,2}(?![0-9])|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_MONTH, _DAY = rf"(?:[0-9]{{4}} ?年 ?)?(?P<month>{_FIGURE}) ?月份? ?", r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? 20[0-9]{2})?"
#: A date is the latest that is meant, so "before" it comes to the same.
_BEFORE, _BY = "(?:[以之]?前(?!后))?", "(?:before )?"

_EXACT = (
    rf"{_MONTH}(?P<day>{_FIGURE})(?: ?[日号])?{_BEFORE}",
    rf"{_BY}(?P<month>{_NAMED})\.? ?(?:the )?{_DAY}(?![0-9]){_YEAR}",
    rf"{_BY}(?:the )?{_DAY} ?(?:of )?(?P<month>{_NAMED}){_YEAR}",
    r"20[0-9]{2}[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})",
    r"(?P<month>0[1-9])-(?P<day>[0-9]{2})",
    rf"(?P<month>[0-9]{{1,2}})[./-](?P<day>[0-9]{{1,2}})[日号]{_BEFORE}",
)
_VAGUE = (
    rf"{_MONTH}(?:[上中下]{{1,2}}旬|[初中末底]{_FIGURE}?|{_FIGURE}(?:[几多来]|[一二三四五六七八九])[日号]?)?",
    rf"(?:early|mid|late|in|(?:beginning|start|middle|end|week) of) (?:{_NAMED})",
)
#: These are numbers too, and count as dates only where one is expected.
_IN_FIGURES = r"(?P<month>[0-9]{1,2})(?P<mark>[./-])(?P<day>[0-9]{1,2})"


def _days(*readings: tuple[str, str]) -> tuple[str, ...]:
    days = []
    for month, day in readings:
        number = _MONTHS.index(month[:3]) + 1 if month[:3] in _MONTHS else read_numeral(month)
        with suppress(ValueError):
            days.append(day_of(f"{number or 0:02.0f}-{read_numeral(day) or 0:02.0f}").strftime("%m-%d"))
    return tuple(dict.fromkeys(days))


def dates_in(text: str) -> Iterator[Span]:
    """A sense's value is every day that may be meant: none for "early May", two for an English 5/6."""
    for pattern in _EXACT:
        for found in re.finditer(pattern, text):
            yield Span(*found.span(), Sense("date", value=_days((found["month"], found["day"]))))
    for pattern in _VAGUE:
        yield from (Span(*found.span(), Sense("date", value=())) for found in re.finditer(pattern, text))
    for found in re.finditer(rf"(?<![0-9]){_FIGURE}[日号]", text):
        yield Span(*found.span(), Sense("date", value=(), strength="in_context"))
    for found in re.finditer(_IN_FIGURES, text):
        written = found["month"], found["day"]
        either_way = found["mark"] == "/" and text.isascii()
        days = _days(written, (found["day"], found["month"])) if either_way else _days(written)
        if found["mark"] != "-" or not re.match(r" ?[a-z\u4e00-\u9fff]", text[found.end() :]):
            yield Span(*found.span(), Sense("date", value=days, strength="in_context"))
