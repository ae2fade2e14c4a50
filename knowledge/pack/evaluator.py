"""The plain evaluator: what rules mean, one name and one variety at a time, with no engine."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..language.expressions import Expression, Values
from ..language.types import Value
from .model import Answers, Pack, Rule


@dataclass(frozen=True)
class Reasoning:
    """What is known about the field: each question, site column and fact, and the rules that fired."""

    values: Mapping[str, Value]
    fired: tuple[Rule, ...]


def holds(condition: Expression | None, values: Values) -> bool:
    return condition is None or condition.evaluate(values) is True


def strongest(rules: Iterable[Rule]) -> list[Rule]:
    if len(rules := list(rules)) < 2:
        return rules
    top = max(rule.spec.priority for rule in rules)
    return [rule for rule in rules if rule.spec.priority == top]


def agreed(name: str, rules: Iterable[Rule], values: Values, default: Value = None) -> Value:
    """The value that the highest-priority rules give `name`; unknown if they disagree."""
    proposed = {rule.sets[name].evaluate(values) for rule in strongest(rules)}
    return default if not proposed else proposed.pop() if len(proposed) == 1 else None


def settle(pack: Pack, name: str, answers: Answers, fired: Iterable[Rule], values: dict[str, Value]) -> None:
    """Fixes a question or fact in `values`, given those of its writers that fired.

    An answer whose question does not apply is ignored. The place brings its site's columns with it.
    """
    if (question := pack.questions.get(name)) is None:
        values[name] = agreed(name, fired, values, pack.defaults.get(name))
        return
    value = answers.get(name)
    values[name] = (question.assume if value is None else value) if holds(question.when, values) else None
    if name == pack.place_question and pack.sites and values[name] is not None:
        values |= pack.sites.row(values[name])


def reason(pack: Pack, answers: Answers) -> Reasoning:
    values: dict[str, Value] = {}
    for name in pack.field_names:
        writers = pack.writers.get(name, ())
        settle(pack, name, answers, [rule for rule in writers if holds(rule.when, values)], values)
    return Reasoning(values, tuple(rule for rule in pack.rules.values() if holds(rule.when, values)))


def derivers(pack: Pack, name: str, values: Values) -> list[Rule]:
    """The rules that decide a derived column for the variety and field in `values`."""
    rules = pack.writers.get(name, ())
    return strongest(rule for rule in rules if holds(rule.when, values) and holds(rule.test, values))


def with_variety(pack: Pack, reasoning: Reasoning, variety: str) -> dict[str, Value]:
    """The field's values, with every column of one variety, derived ones included."""
    values = {**reasoning.values, **pack.varieties.row(variety)}
    for name in pack.writers:
        if name.startswith("variety."):
            values[name] = agreed(name, derivers(pack, name, values), values)
    return values
