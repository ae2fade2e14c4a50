"""Finds the days of the year in a message: May 10th, 2027-05-10, 5月10号 (10 May)."""

import re
from collections.abc import Iterator

from ....knowledge.pack.words import Sense
from ....knowledge.text.dates import scan_dates
from ....knowledge.text.spelling import CHINESE
from ..tokens import Span

#: A date is the latest that is meant, so "before" it comes to the same.
_BEFORE = "before "
_BEFORE_AFTER = re.compile("(?:[以之]?前(?!后))?")
#: 5-10 is a range where a word follows it.
_WORD = re.compile(f" ?[a-z{CHINESE}]")


def dates_in(text: str) -> Iterator[Span]:
    """Each date, with every day that it may be: none for "early May", two for an English 5/6."""
    for written in scan_dates(text):
        start, end, days = written.start, written.end, written.days()
        if written.form == "exact":
            start -= len(_BEFORE) if text.endswith(_BEFORE, 0, start) else 0
            end = before.end() if (before := _BEFORE_AFTER.match(text, end)) else end
        elif written.form == "figures" and "-" in text[start:end] and _WORD.match(text, end):
            continue
        elif written.form == "figures" and not text.isascii():  # Chinese puts the month first
            days = tuple(filter(None, [written.readings.get("month")]))
        # What could as well be a number counts as a date only where one is expected.
        strength = "in_context" if written.form in ("figures", "day_alone") else "say"
        yield Span(start, end, Sense("date", value=days, strength=strength))
