"""Reads a supposed day that is told by its distance: 要是晚种十天 (what if I sow ten days later)."""

import re
from dataclasses import replace
from datetime import timedelta

from ....knowledge.pack.answers import show_answer
from ....knowledge.text.dates import day_of
from ....knowledge.text.numerals import read_numeral
from ....knowledge.text.units import unit_factor
from ...advice.consultation import Consultation
from .context import Context
from .numbers import in_digits
from .reading import ParsedClause, Reading, read

_COUNT = "0-9一二两三四五六七八九十"
_SHIFTS = (
    rf"(?:再|往)?(?P<way>推迟|推后|后推|延后|晚|迟|提前|提早|早)(?P<verb>[^{_COUNT}半个上了]{{0,2}}?)[个上了]?"
    rf"(?P<count>[{_COUNT}]+|半(?=个?月))个?(?P<span>天|周|星期|礼拜|(?<=半个)月|(?<=半)月)"
    r"(?![多半以]|的(?!话))",
    r"(?<![0-9.-])(?<![0-9] to )(?<![0-9] or )\b(?P<verb>)(?P<count>[0-9]+|a|one) "
    r"(?P<span>day|week|fortnight)s? (?P<way>later|late|earlier|early|sooner)\b",
)
#: Only half a month is read, and counts as 15 days.
_MONTH = 30
_EARLIER = ("提前", "提早", "早", "earlier", "early", "sooner")
#: With these the distance is from another day, or is that of several things.
_OTHER_START = re.compile(r"比|\bthan\b")


def read_shifted(now: Consultation, context: Context, message: str) -> Reading | None:
    """The message with the day spelt out, if it only asks what that day would do. Else it is not guessed."""
    questions = [question for question in now.pack.questions.values() if question.spec.type == "date"]
    text = in_digits(message)
    shifts = [found for pattern in _SHIFTS for found in re.finditer(pattern, text)]
    if len(questions) != 1 or len(shifts) != 1 or _OTHER_START.search(text):
        return None
    (question,), (shift,) = questions, shifts
    start = now.values.get(question.id)
    count = 1 if shift["count"] == "a" else read_numeral(shift["count"])
    if start is None or not count or (days := count * (unit_factor(shift["span"], "day") or _MONTH)) > 100:
        return None
    day = (day_of(start) + timedelta(-days if shift["way"] in _EARLIER else days)).strftime("%m-%d")
    spelt = show_answer(question, day)["en" if shift[0].isascii() else "zh"]
    reading = read(context, f"{text[: shift.start()]}{spelt}{shift['verb']}{text[shift.end() :]}")
    dated = [part for part in reading.parts if any(claim.question == question.id for claim in part.claims)]
    if len(dated) != 1 or not _asks_of_that_day(dated[0], question.id, context):
        return None
    claims = [replace(claim, marks=claim.marks | {"suppose"}) for claim in dated[0].claims]
    parts = [replace(part, claims=claims) if part is dated[0] else part for part in reading.parts]
    return replace(reading, parts=parts)


def _asks_of_that_day(part: ParsedClause, question: str, context: Context) -> bool:
    """Whether the question's name stands beside the day, as it does not in 晚收十天 (harvest later)."""
    clause = part.clause
    days = [at for at, token in enumerate(clause.tokens) if token.plays("date")]
    if len(days) != 1 or not all(claim.marks & {"suppose", "asked"} for claim in part.claims):
        return False
    beside = (clause.seek(days[0], step, lambda token: token.names(question)) for step in (-1, 1))
    return any(at is not None for at in beside) or (context.is_open(question) and not clause.noise)
