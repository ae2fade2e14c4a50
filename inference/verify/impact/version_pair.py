"""The fields on which two versions are compared: typical answers, and others worth trying."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise

from ....knowledge.errors import Refusal
from ....knowledge.language.expressions import Expression
from ....knowledge.language.types import Value, day_of
from ....knowledge.pack.answers import read_answer, spell_answer
from ....knowledge.pack.evaluator import Evaluator, holds
from ....knowledge.pack.model import Answers, Pack, Question

#: Beyond this many combinations of the first questions' answers, each answer is tried once.
MAX_TYPICAL = 12
#: A number or date is also tried at this many even steps of its range.
_STEPS = 8


def sites_of(packs: Iterable[Pack]) -> list[str | None]:
    """Every site of either version; None stands for the one field of a pack that has no sites."""
    keys = {key for pack in packs if pack.sites and pack.place_question for key in pack.sites.keys}
    return [*sorted(keys)] or [None]


def spread_of(sites: Sequence[str | None]) -> Sequence[str | None]:
    """A few of them, evenly spread."""
    return sites[:: len(sites) // _STEPS + 1]


class Asker:
    """Puts answers to one version. Those that it would refuse are left out, as they are from a link."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._read = lru_cache(maxsize=None, typed=True)(self._accepted)

    def _accepted(self, id_: str, value: Value) -> Value:
        with suppress(Refusal, KeyError):
            return read_answer(self.pack, self.pack.questions[id_], spell_answer(value))

    def answers(self, site: str | None, answers: Answers) -> Answers | None:
        """None if this version has sites, but not that one."""
        pack, accepted = self.pack, {id_: self._read(id_, value) for id_, value in answers.items()}
        if site is None or not (pack.sites and pack.place_question):
            return accepted
        return {**accepted, pack.place_question: site} if site in pack.sites.positions else None


def typical_answers(askers: Sequence[Asker], sites: Sequence[str | None]) -> list[Answers]:
    """Each way of answering the questions that are asked first. What would be assumed comes first."""

    def is_asked(id_: str, answers: Answers) -> bool:
        return any(
            holds(question.when, values) and holds(question.prompt, values)
            for asker in askers
            if (question := asker.pack.questions.get(id_))
            for site in spread_of(sites)
            for values in [Evaluator(asker.pack).values(asker.answers(site, answers) or {})]
        )

    first: dict[str, list[Question]] = {}
    for asker in reversed(askers):
        for question in asker.pack.questions.values():
            if question.spec.asked == "first" and question.id != asker.pack.place_question:
                first.setdefault(question.id, []).append(question)
    found: list[Answers] = [{}]
    for id_, versions in first.items():
        values = sorted(
            dict.fromkeys(
                value for question in versions for value in (*question.offer, *question.try_values)
            ),
            key=lambda value: value != versions[0].assume,
        )
        values += [None] if len({question.assume for question in versions}) > 1 else []
        asked = [answers for answers in found if is_asked(id_, answers)]
        count = len(asked) * len(values)
        if count <= MAX_TYPICAL:
            more = [{**answers, id_: value} for answers in asked for value in values]
        else:
            turns = range(max(len(asked), len(values)))
            more = [{**asked[turn % len(asked)], id_: values[turn % len(values)]} for turn in turns]
        found = more + [answers for answers in found if answers not in asked]
    return found


def values_to_try(question: Question, tests: Iterable[Expression]) -> list[Value]:
    """The question's own examples, then what these tests compare it with, then steps through its range."""
    kind = question.type.kind
    named = {
        value
        for test in tests
        if question.id in test.reads
        for part in test.parts
        if part.operation == "constant"
        for value in (part.value if isinstance(part.value, tuple) else [part.value])
        if part.type.kind in (kind, f"{kind}s")
    }
    if kind == "number":
        more = _around(named, question.lowest, question.highest)
    elif kind == "date":
        start = day_of("01-01")
        low, high, *days = (
            float((day_of(day) - start).days)
            for day in (question.lowest or "01-01", question.highest or "12-31", *named)
        )
        more = [f"{start + timedelta(round(day)):%m-%d}" for day in _around(days, low, high)]
    elif kind == "choice" and question.type.scale:
        more = sorted(named) if question.spec.type == "variety" else list(question.type.scale.options)
    elif kind == "choices" and question.type.scale:
        more = [(option,) for option in question.type.scale.options]
    else:
        more = [True, False]
    return list(dict.fromkeys([*question.try_values, *question.offer, *more]))


def _around(limits: Iterable[float], low: float | None, high: float | None) -> list[float]:
    limits = sorted(limits)
    points = [*limits, *((a + b) / 2 for a, b in pairwise(limits)), *(x + d for x in limits for d in (1, -1))]
    if low is not None and high is not None:
        points += [float(f"{low + (high - low) * step / _STEPS:.3g}") for step in range(_STEPS + 1)]
    return [x for x in points if (low is None or x >= low) and (high is None or x <= high)]
