"""Tells a figure that is a difference, as in 比县城高300米 (300 m above the town), from an answer."""

from .clauses import Clause


def is_relative(clause: Clause, at: int) -> bool:
    """Whether the figure or date at this token is given as more or less than something."""
    return _is_compared(clause, at) or _is_more_or_less(clause, at) or _is_counted_from(clause, at)


def _is_compared(clause: Clause, at: int) -> bool:
    """比去年多两垧, "200 m above the town"; but not 比县城高海拔600米, where the name starts afresh."""
    english = clause.tokens[at].text.isascii() and clause.text.isascii()
    named = at > 0 and any(s.role == "topic" and s.strength == "say" for s in clause.tokens[at - 1].senses)
    afresh = named and clause.plays(at - 2, "more_or_less")
    before = not afresh and any(token.plays("than") for token in clause.tokens[:at])
    return before or (english and clause.beside(at, 1, "than", "more_or_less", "topic"))


def _is_counted_from(clause: Clause, at: int) -> bool:
    """The day in 5月1号再晚一周 (a week after 1 May)."""
    word = clause.seek(at, 1, lambda token: token.plays("more_or_less"), "grow", "topic")
    counted = word is not None and any(
        t.plays("figure", "measure") for t in clause.tokens[word + 1 : word + 3]
    )
    return counted and clause.plays(at, "date")


def _is_more_or_less(clause: Clause, at: int) -> bool:
    """少种两垧 (2 ha less), "200 m higher"; but not the 多 of 乌米多三垧地 (much smut, 3 ha)."""
    if clause.plays(at + 1, "more_or_less") and clause.tokens[at + 1].text.isascii():
        return True
    word = clause.seek(at, -1, lambda token: token.plays("more_or_less"), "grow", "have")
    if word is None:
        return False
    questions = {s.question for s in clause.tokens[word - 1].senses if s.strength == "say"} if word else set()
    own = {sense.question for sense in clause.tokens[at].senses}
    return not questions - {None} or bool(questions & own) or clause.plays(at, "number", "measure")
