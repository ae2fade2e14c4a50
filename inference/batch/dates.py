"""A column's dates as Excel stores or shows them, put as MM-DD."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from ...knowledge.errors import Refusal
from ...knowledge.language.types import DATE, day_of, show
from ...knowledge.pack.model import Question
from ...knowledge.text.numerals import read_numeral
from ...knowledge.wording import Text, listed, say

#: Excel counts days from here. Five digits reach from 1927 to 2173.
_EPOCH = date(1899, 12, 30)
_SERIAL = re.compile(r"(\d{5})(?:\.\d+)?")
_TAIL = re.compile(r"(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[AP]M)?|,? ?(?:星期|周).)$", re.IGNORECASE)
_NAMED_MONTH = ("%d %b", "%b %d", "%d %b %y", "%d %b %Y", "%b %d %Y", "%A %b %d %Y")
#: Where the month and the day stand, in each order that a form may have.
_ORDERS = {
    re.compile(r"(\d\d?)/(\d\d?)"): {"month": (1, 2), "day": (2, 1)},
    re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d{4}"): {"month": (1, 2), "day": (2, 1)},
    re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d\d?)"): {"month": (1, 2), "day": (2, 1), "year": (2, 3)},
}
_THIRD = re.compile(r"(.{1,2})月份?([上中下])旬")
_DOTTED = re.compile(r"(\d\d?)\.(\d\d?)[日号]?")


class Dates:
    """5/6/2027 is read in the order that the column's other cells show, or else refused."""

    def __init__(self, question: Question, label: Text, cells: Iterable[str]) -> None:
        self._question, self._label = question, label
        ways = (self._readings(_bare(cell)) for cell in set(cells))
        shown = [set(readings) for readings in ways if len(set(readings.values())) == 1]
        self._orders = {min(orders) for orders in shown if len(orders) == 1}

    def spelt(self, cell: str) -> str:
        """What is in no form of Excel's is left as it was typed."""
        text = _bare(cell)
        if serial := _SERIAL.fullmatch(text):
            return f"{_EPOCH + timedelta(int(serial[1])):%m-%d}"
        if dotted := _DOTTED.fullmatch(text):
            # A spreadsheet takes 5.10 for a number, and drops its zero.
            days = [dotted[2], f"{dotted[2]}0"] if text[-2:] in (".1", ".2", ".3") else [dotted[2]]
            return self._only(cell, {found for day in days if (found := _month_day(dotted[1], day))})
        if readings := self._readings(text):
            agreed = {readings[order] for order in self._orders & readings.keys()}
            return self._only(cell, agreed or set(readings.values()))
        return _with_named_month(text) or text

    def _readings(self, text: str) -> dict[str, str]:
        """The date in each order that gives one within the question's range."""
        for form, orders in _ORDERS.items():
            if found := form.fullmatch(text):
                days = {order: _month_day(found[month], found[day]) for order, (month, day) in orders.items()}
                return {order: day for order, day in days.items() if day and self._question.allows(day)}
        return {}

    def _only(self, cell: str, days: set[str]) -> str:
        if len(days) > 1:
            ways = listed((show(DATE, day) for day in sorted(days)), en=" or ", zh="或")
            raise Refusal(say("batch_date_unclear", label=self._label, typed=cell, ways=ways))
        return min(days, default=cell)


def end_of_third(cell: str) -> str | None:
    """The last day of 5月上旬, and the like."""
    if not (found := _THIRD.fullmatch(_bare(cell))) or not (month := read_numeral(found[1])):
        return None
    days = {"上": ["10"], "中": ["20"], "下": ["31", "30", "28"]}[found[2]]
    return next(filter(None, (_month_day(str(int(month)), day) for day in days)), None)


def _bare(cell: str) -> str:
    return _TAIL.sub("", unicodedata.normalize("NFKC", cell[:100])).strip()


def _month_day(month: str, day: str) -> str | None:
    with suppress(ValueError):
        return f"{day_of(f'{int(month):02}-{int(day):02}'):%m-%d}"
    return None


def _with_named_month(text: str) -> str | None:
    words = " ".join(re.split(r"[-,\s]+", text))
    for form in (*_NAMED_MONTH, *(form.replace("%b", "%B") for form in _NAMED_MONTH)):
        with suppress(ValueError):
            # Without a year of its own, a date is read in a leap year.
            year = ("", "") if "%y" in form.lower() else (" 2000", " %Y")
            return f"{datetime.strptime(words + year[0], form + year[1]):%m-%d}"
    return None
