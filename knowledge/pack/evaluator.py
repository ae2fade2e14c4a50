"""The reference evaluator: what the rules mean, in plain Python and without experta.

Consultations run on experta (inference/engine), which is tested against this. The checker, batches, the
impact preview and the miner use this directly.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..language.expressions import Expression, Values
from ..language.types import Value
from .model import Answers, Pack, Rule

#: An evaluator starts afresh once it remembers this many results.
_MOST_REMEMBERED = 10_000


@dataclass(frozen=True)
class Reasoning:
    """What is known about the field: each question, site column and fact, and the rules that fired."""

    values: Mapping[str, Value]
    fired: tuple[Rule, ...]


def holds(condition: Expression | None, values: Values) -> bool:
    """Whether a condition is true. An absent one is; an unknown one is not."""
    return condition is None or condition.evaluate(values) is True


def strongest(rules: Iterable[Rule]) -> list[Rule]:
    """Those of the rules that have the highest priority."""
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


def derivers(pack: Pack, name: str, values: Values) -> list[Rule]:
    """The rules that decide a derived column for the variety and field in `values`."""
    rules = pack.writers.get(name, ())
    return strongest(rule for rule in rules if holds(rule.when, values) and holds(rule.test, values))


class Evaluator:
    """Works out each name in turn, after all that it depends on.

    With `names`, it works out only those and what lies behind them; otherwise every question and fact.
    Each result is remembered by the values that it reads, so many similar fields cost little. Keep one for
    as long as there are fields to evaluate, in one thread.
    """

    def __init__(self, pack: Pack, names: Iterable[str] | None = None) -> None:
        self.pack, self.names = pack, pack.field_names
        if names is not None:
            behind = pack.behind(names)
            self.names = tuple(name for name in pack.needs if name in behind)
        self._results: dict[tuple[object, ...], Any] = {}

    def values(self, given: Answers) -> dict[str, Value]:
        """The value of each name. `given` has the answers and, if a variety is read, its stored columns."""
        return self._work_out(self.names, given, {})

    def run(self, answers: Answers) -> Reasoning:
        """The field's values and the rules that fire, as experta gives them. It needs every name."""
        values, fired = self.values(answers), list[tuple[int, Rule]]()
        for reads, rules in self._rules_by_reads.items():
            key = (reads, *map(values.get, reads))
            if key not in self._results:
                self._results[key] = [
                    (position, rule) for position, rule in rules if holds(rule.when, values)
                ]
            fired += self._results[key]
        return Reasoning(values, tuple([rule for _, rule in sorted(fired)]))

    def with_variety(self, reasoning: Reasoning, variety: str) -> dict[str, Value]:
        """The field's values, with every column of one variety, derived ones included."""
        derived = (name for name in self.pack.writers if name.startswith("variety."))
        return self._work_out(derived, {}, {**reasoning.values, **self.pack.varieties.row(variety)})

    def _work_out(self, names: Iterable[str], given: Answers, values: dict[str, Value]) -> dict[str, Value]:
        pack = self.pack
        if len(self._results) > _MOST_REMEMBERED:
            self._results.clear()
        for name in names:
            if name in pack.questions:
                settle(pack, name, given, (), values)
            elif name in pack.writers:
                values[name] = self._concluded(name, values)
            elif name.startswith("variety."):
                values[name] = given.get(name)
            elif not name.startswith("site."):  # a site's columns come with the place
                values[name] = pack.defaults.get(name)
        return values

    def _concluded(self, name: str, values: Values) -> Value:
        pack = self.pack
        key = (name, *map(values.get, pack.needs[name]))
        if key not in self._results:
            self._results[key] = agreed(name, derivers(pack, name, values), values, pack.defaults.get(name))
        return self._results[key]

    @cached_property
    def _rules_by_reads(self) -> Mapping[frozenset[str], list[tuple[int, Rule]]]:
        """The rules, with their positions in the pack, grouped by the names that their `when` reads."""
        groups: dict[frozenset[str], list[tuple[int, Rule]]] = {}
        for position, rule in enumerate(self.pack.rules.values()):
            groups.setdefault(rule.when.reads if rule.when else frozenset(), []).append((position, rule))
        return groups
