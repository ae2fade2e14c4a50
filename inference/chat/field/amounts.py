"""Decides which question a figure or date answers, or whether it is a variety's number or a difference.

A difference, such as 比县城高300米 (300 m above the town), is never taken as the answer.
"""

from dataclasses import replace

from ....knowledge.pack.answers import unit_size
from ....knowledge.pack.words import Sense
from ....knowledge.text.units import converted
from ..tokens import Token
from .clauses import CONTENT, MODIFIERS, Clause
from .context import Context


def is_relative(clause: Clause, at: int) -> bool:
    """Whether the figure or date at this token is given as more or less than something."""
    return _is_compared(clause, at) or _is_more_or_less(clause, at) or _is_counted_from(clause, at)


def _is_compared(clause: Clause, at: int) -> bool:
    """As in 比去年多两垧 (2 ha more than last year) and "200 m above the town".

    In 比县城高海拔600米 (higher than the town; 600 m up), the name starts afresh.
    """
    english = clause.tokens[at].text.isascii() and clause.text.isascii()
    named = at > 0 and any(s.role == "topic" and s.strength == "say" for s in clause.tokens[at - 1].senses)
    afresh = named and clause.plays(at - 2, "more_or_less")
    before = not afresh and any(token.plays("than") for token in clause.tokens[:at])
    return before or (english and clause.beside(at, 1, "than", "more_or_less", "topic"))


def _is_counted_from(clause: Clause, at: int) -> bool:
    """Whether it is the day in 5月1号再晚一周 (a week after 1 May)."""
    word = clause.seek(at, 1, lambda token: token.plays("more_or_less"), "grow", "topic")
    counted = word is not None and any(
        t.plays("figure", "measure") for t in clause.tokens[word + 1 : word + 3]
    )
    return counted and clause.plays(at, "date")


def _is_more_or_less(clause: Clause, at: int) -> bool:
    """As in 少种两垧 (2 ha less) and "200 m higher", but not 乌米多三垧地 (much smut, 3 ha)."""
    if clause.plays(at + 1, "more_or_less") and clause.tokens[at + 1].text.isascii():
        return True
    word = clause.seek(at, -1, lambda token: token.plays("more_or_less"), "grow", "have")
    if word is None:
        return False
    questions = {s.question for s in clause.tokens[word - 1].senses if s.strength == "say"} if word else set()
    own = {sense.question for sense in clause.tokens[at].senses}
    return not questions - {None} or bool(questions & own) or clause.plays(at, "number", "measure")


_REQUESTS = ("why", "can", "compare", "about", "recommend")
_LONGEST_NUMBER = 5


def amount_at(clause: Clause, at: int, token: Token, context: Context) -> Sense | None:
    """The token as a figure, date or number that answers a question or names a variety."""
    suffixed = token.text.endswith(tuple(context.pack.varieties.spec.suffixes))
    if suffixed and not token.plays("date") and token.plays("variety", "measure"):  # 335号 (No. 335)
        return _numbered_variety(clause, at, context)
    if measure := token.sense("measure"):
        return _measured(clause, at, measure, context)
    sense = token.sense("figure", "date", "number")
    if sense is None or (sense.role == "number" and token.plays("filler", "answer")):
        return None
    named = question_named(clause, at, context)
    if _is_of_another_thing(clause, at) and (not named or sense.role == "date"):
        return None
    if sense.role == "figure":
        return _figure(clause, at, sense, named, context)
    opened = context.asked.id if context.asked and not clause.noise and not clause.has(*_REQUESTS) else None
    if (date := token.sense("date")) and (date := _date(clause, date, (named, opened), context)):
        return date
    if token.plays("number"):
        return _bare_number(clause, at, named, opened, context)
    # 德美亚1号 (Demeiya No. 1) ends like a day of the month.
    return _variety(clause, at, None, context) if suffixed else None


def _numbered_variety(clause: Clause, at: int, context: Context) -> Sense | None:
    """A number with a variety's suffix, which the list may lack. After a street it is a house's."""
    if clause.plays(at - 1, "village") or _is_of_another_thing(clause, at):
        return None
    if variety := clause.tokens[at].sense("variety"):
        return _variety(clause, at, variety, context)
    spoken_of = clause.has(*_REQUESTS, "grow") or context.open_kind == "variety"
    return Sense("variety", value=frozenset(), strength="vague") if spoken_of else None


def _bare_number(
    clause: Clause, at: int, named: str | None, opened: str | None, context: Context
) -> Sense | None:
    """A number without a unit, as the answer to the question that is named or open, or as a variety."""
    number, variety = clause.tokens[at].sense("number"), clause.tokens[at].sense("variety")
    assert number
    if not (named or (variety and variety.strength != "vague")) and is_relative(clause, at):
        # 海拔比县城高200 (200 above the town) names its question further off.
        meant = (*sorted(filter(None, context.named)), context.asked and context.asked.id)
        named = next((id_ for id_ in meant if context.kind(id_) == "number"), None)
    if context.kind(named) == "number":
        return _unless_a_unit_follows(clause, at, replace(number, question=named))
    before_one_unknown_word = at == 0 and len(clause.tokens) == 2 and clause.noise
    if context.asked and context.open_kind == "number" and before_one_unknown_word:
        return _unless_a_unit_follows(clause, at, replace(number, question=context.asked.id))
    if opened and context.open_kind == "number":
        if not (variety and variety.strength == "in_context" and number.value % 10):
            return replace(number, question=opened)
        if len(context.pack.questions[opened].type.measures) < 2 and not clause.has("grow"):
            return replace(number, question=opened, strength="vague")  # 335 metres, or the variety
    return _variety(clause, at, variety, context)


def _measured(clause: Clause, at: int, measure: Sense, context: Context) -> Sense | None:
    """A figure in a unit that is no question's own, as the answer that it is named as or asked for.

    海拔0.9公里 (0.9 km high) is converted, and 生育期4个月 (four months) is asked about.
    离县城2公里 (2 km from the town) is no answer.
    """
    (number, unit), before = measure.value, question_named(clause, at, context, sides=(-1,))
    alone = all(token is clause.tokens[at] or token.plays("filler", "be") for token in clause.tokens)
    opened = context.asked.id if context.asked and alone else None
    id_ = before or (
        None if _is_of_another_thing(clause, at) else question_named(clause, at, context) or opened
    )
    if id_ is None or context.kind(id_) != "number":
        return None
    if size := unit_size(context.pack, context.pack.questions[id_], unit):
        return Sense("figure", id_, number and converted(number, size))
    return Sense("odd_unit", id_) if before or id_ == opened else None


def _unless_a_unit_follows(clause: Clause, at: int, number: Sense) -> Sense:
    """The number, or a doubt if an unknown word follows that may be its unit: the k of 0.9k."""
    follows = clause.unknown(at + 1) or clause.plays(at + 1, "other_unit")
    return Sense("odd_unit", number.question) if follows else number


def _is_of_another_thing(clause: Clause, at: int) -> bool:
    """Whether it is no question's: 亩产1500 (a yield of 1,500), 4月20号整地 (tilling on 20 April)."""
    before = clause.seek(
        at, -1, lambda token: token.names_another_figure, "have", "grow", "other_unit", "unit"
    )
    return before is not None or (
        clause.plays(at, "date") and any(t.names_another_figure for t in clause.tokens[at + 1 : at + 2])
    )


def _figure(clause: Clause, at: int, figure: Sense, named: str | None, context: Context) -> Sense | None:
    token, expected = clause.tokens[at], figure.question == named or context.is_open(figure.question)
    others = [t for t in clause.tokens if not t.plays("filler", "answer")]
    reckons = any(t.plays("other_figure", "asking", "off_topic", "number", "some") for t in others)
    if token.plays("rate") and (reckons or clause.noise > 1):  # 一垧地投入八千 (8,000 spent a hectare)
        return None
    question = context.pack.questions[figure.question or ""]
    differs = question.spec.of_place and is_relative(clause, at)  # 比县里少200度 (200 below the county)
    if not (expected or differs or question.allows(figure.value)):
        return None
    if at and named not in (None, figure.question) and clause.tokens[at - 1].names(named):
        return replace(figure, value=None)  # 海拔六百三垧地 (600 m and 3 ha, or 630)
    placed = token.text.isascii() and clause.beside(at, -1, "at")  # at 420 m
    sure = figure.question == named or ((expected or placed) and not clause.noise)
    return replace(figure, strength="say") if sure and figure.strength == "in_context" else figure


def _date(clause: Clause, date: Sense, expected: tuple[str | None, ...], context: Context) -> Sense | None:
    """The date as an answer. Unasked, it is sure only if little else is said.

    It is not in 5月3号去镇上 (going to town on 3 May).
    """
    questions = [question for question in context.pack.questions.values() if question.spec.type == "date"]
    if meant := next((question.id for question in questions if question.id in expected), None):
        return replace(date, question=meant, strength="vague" if date.strength == "vague" else "say")
    if (
        len(questions) != 1
        or date.strength == "in_context"
        or not all(map(questions[0].allows, date.value[:1]))
    ):
        return None
    idle = [
        t
        for t in clause.tokens
        if not t.plays(*CONTENT, *MODIFIERS, "can", "suppose", "be", "asking", "grow", "closing")
    ]
    named = any(token.names(questions[0].id) for token in clause.tokens)
    sure = date.strength == "say" and (clause.noise <= 2 if named else not clause.noise and len(idle) < 2)
    return replace(date, question=questions[0].id, strength="say" if sure else "vague")


def question_named(clause: Clause, at: int, context: Context, sides: tuple[int, ...] = (-1, 1)) -> str | None:
    """The question of numbers or dates whose name stands beside the token; one before it comes first."""

    def named_by(token: Token) -> str | None:
        for sense in token.senses:
            question = context.pack.questions.get(sense.question or "")
            if question and sense.role == "answer" and sense.strength == "say" and question.spec.confirms:
                return question.spec.confirms
            if question and sense.role == "topic" and question.spec.type in ("number", "date"):
                of_dates = question.spec.type == "date"
                if of_dates == clause.plays(at, "date") or (not of_dates and clause.plays(at, "number")):
                    return question.id if sense.strength != "vague" else None
        return None

    for step in sides:
        if (found := clause.seek(at, step, named_by, *MODIFIERS, "suppose", "grow")) is not None:
            taken = step == 1 and clause.plays(found + 1, "number", "figure")
            return None if taken else named_by(clause.tokens[found])
    return None


def _variety(clause: Clause, at: int, variety: Sense | None, context: Context) -> Sense | None:
    """The number as a variety. After a stem that is not its own it is another, which the list may lack."""
    text = clause.tokens[at].text
    stemmed = clause.unknown(at - 1) and not clause.tokens[at - 1].text.isdigit()
    spoken_of = clause.has(*_REQUESTS, "grow") or context.open_kind == "variety"
    if variety and (variety.strength == "in_context" or spoken_of):
        return replace(variety, strength="vague" if stemmed else "say")
    like_a_name = (
        (text[0].isdigit() or clause.plays(at, "date")) and text.isalnum() and len(text) <= _LONGEST_NUMBER
    )
    like_a_name &= stemmed or (text.isdigit() and len(text) > 2)
    alone = (
        stemmed
        and clause.unknown(at - 2)
        and len(clause.tokens) <= _LONGEST_NUMBER
        and context.open_kind != "number"
    )
    return (
        Sense("variety", value=frozenset(), strength="vague")
        if like_a_name and (spoken_of or alone)
        else None
    )
