"""Applies the rules that fired to the whole catalogue: who passes, and in what order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...knowledge.language.expressions import Expression
from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Reasoning, strongest
from ...knowledge.pack.model import Answers, Pack, Rule
from .vector_expressions import Column, Floats, Mask, choose, column_of, differs, filled, operate, value_at

#: The share of a `prefer`'s weight that goes to a variety whose value is unknown.
UNKNOWN_SHARE = 0.5

#: Columns already worked out, by expression or name and the field's values that they depend on.
Memo = dict[object, Any]

_Kept = TypeVar("_Kept")
#: Tiers are numbered afresh when they could pass this, so that they stay small beside a score's precision.
_MOST_TIERS = 2**16


class Catalogue:
    """A pack's varieties as arrays, with every column that no answer can change kept once worked out."""

    def __init__(self, pack: Pack) -> None:
        self.pack, self.names = pack, pack.varieties.keys
        self.fixed: Memo = {}
        self._derived: dict[str, list[str]] = {}
        self._inputs: dict[frozenset[str], tuple[str, ...]] = {}
        self.field_inputs: dict[str, tuple[str, ...]] = {}
        for name, needs in pack.needs.items():
            if name.startswith("variety."):
                self.field_inputs[name] = self.inputs(needs)

    def derived_for(self, name: str) -> list[str]:
        """The derived columns that this one reads through any chain of rules, and then itself."""
        if name not in self._derived:
            behind = self.pack.behind([name])
            self._derived[name] = [n for n in self.pack.writers if n in behind and n.startswith("variety.")]
        return self._derived[name]

    def inputs(self, names: frozenset[str]) -> tuple[str, ...]:
        """The field's values that these names read, directly or through derived columns."""
        if names not in self._inputs:
            found = {found for name in names for found in self.field_inputs.get(name, (name,))}
            self._inputs[names] = tuple(sorted(found))
        return self._inputs[names]

    @cached_property
    def readers(self) -> Mapping[str, list[Rule]]:
        """The rules whose effect each of the field's values has a part in."""
        readers: dict[str, list[Rule]] = {}
        for rule in self.pack.rules.values():
            for name in self.inputs(rule.reads):
                readers.setdefault(name, []).append(rule)
        return readers

    @cached_property
    def questions_behind(self) -> Mapping[Rule, frozenset[str]]:
        """The questions that each rule depends on, through any chain of rules."""
        behind: dict[str, frozenset[str]] = {}
        for name, needs in self.pack.needs.items():
            behind[name] = frozenset({name} & self.pack.questions.keys()).union(*(behind[n] for n in needs))
        rules = self.pack.rules.values()
        return {rule: frozenset().union(*(behind[name] for name in rule.reads)) for rule in rules}


class Screening:
    """The catalogue as one field sees it. Screenings of one consultation share a memo."""

    def __init__(self, catalogue: Catalogue, reasoning: Reasoning, memo: Memo) -> None:
        self.catalogue, self.pack, self.reasoning, self._memo = catalogue, catalogue.pack, reasoning, memo
        self._rows = len(catalogue.names)
        self._columns: dict[str, Column] = {}
        self._fired: dict[tuple[str, ...], list[Rule]] = {}
        self.fired_rules = frozenset(reasoning.fired)

    def _kept(self, what: Expression | str, form: str, work_out: Callable[[], _Kept]) -> _Kept:
        """One form of an expression or column, worked out once for the field's values that it reads."""
        catalogue = self.catalogue
        inputs = catalogue.field_inputs[what] if isinstance(what, str) else catalogue.inputs(what.reads)
        memo = self._memo if inputs else catalogue.fixed
        key = (what, form, *map(self.reasoning.values.get, inputs))
        if (found := memo.get(key)) is None:
            found = memo[key] = work_out()
        return found

    def column(self, name: str) -> Column:
        if name in self.pack.writers:
            if name not in self._columns:
                self._derive_all(self.catalogue.derived_for(name))
            return self._columns[name]
        fixed = self.catalogue.fixed
        if name not in fixed:
            values = self.pack.varieties.columns.get(name, [None] * self._rows)
            fixed[name] = column_of(self.pack.scope.types[name], values)
        return fixed[name]

    def evaluate(self, expression: Expression) -> Column:
        return self._kept(expression, "value", lambda: self._work_out(expression))

    def _work_out(self, expression: Expression) -> Column:
        if not expression.reads_variety:
            return filled(expression.type, expression.evaluate(self.reasoning.values), self._rows)
        if expression.operation == "name":
            return self.column(expression.value)
        inputs = self.catalogue.inputs

        def part_of(part: Expression) -> Column:
            """Works out a part, and keeps it if it is among the largest that no answer can change."""
            fixed = inputs(expression.reads) and not inputs(part.reads)
            return self.evaluate(part) if fixed else self._work_out(part)

        return operate(expression, self.reasoning.values, part_of)

    def truth(self, test: Expression | None) -> Floats:
        """Evaluates a test for each variety, as 1, 0 or NaN. A numeric `prefer` gives its number."""
        return np.ones(self._rows) if test is None else np.asarray(self.evaluate(test))

    def true_of(self, test: Expression | None) -> Mask:
        if test is None:
            return np.ones(self._rows, dtype=bool)
        return self._kept(test, "true", lambda: self.truth(test) == 1)

    def _derive_all(self, names: Iterable[str]) -> None:
        """Works out these derived columns, in dependency order so that nothing recurses deeply."""
        for name in names:
            if name not in self._columns:
                self._columns[name] = self._kept(name, "value", partial(self._derive, name))

    def _derive(self, name: str) -> Column:
        rules = [rule for rule in self.pack.writers[name] if rule in self.fired_rules]
        if len(top := strongest(rules)) == 1 and top[0].test is None:
            return self.evaluate(top[0].sets[name])
        type_ = self.pack.scope.types[name]
        column = unknown = filled(type_, None, self._rows)
        for _, equals in groupby(sorted(rules, key=_priority), key=_priority):
            decided = np.zeros(self._rows, dtype=bool)
            for rule in equals:
                applies, proposed = self.true_of(rule.test), self.evaluate(rule.sets[name])
                clash = applies & decided & differs(column, proposed)
                column = choose(type_, clash, unknown, choose(type_, applies & ~decided, proposed, column))
                decided |= applies
        return column

    def fired(self, *verbs: str) -> list[Rule]:
        """The rules with these verbs that fired, highest priority first and then by id."""
        if verbs not in self._fired:
            rules = (rule for rule in self.reasoning.fired if rule.verb in verbs)
            self._fired[verbs] = sorted(rules, key=_priority, reverse=True)
        return list(self._fired[verbs])

    def would_drop(self, rule: Rule) -> Mask:
        """Whom the rule drops if it fires. Unknown fails a `require` and survives an `exclude`."""
        return self.true_of(rule.test) if rule.verb == "exclude" else ~self.true_of(rule.test)

    @cached_property
    def dropped(self) -> Mapping[Rule, Mask]:
        """Whom each `require` and `exclude` that fired drops."""
        return {rule: self.would_drop(rule) for rule in self.fired("require", "exclude")}

    @cached_property
    def times_dropped(self) -> NDArray[np.int32]:
        """By how many rules each variety is dropped."""
        times = np.zeros(self._rows, dtype=np.int32)
        for dropped in self.dropped.values():
            times += dropped
        return times

    @cached_property
    def passes(self) -> Mask:
        passes = np.ones(self._rows, dtype=bool)
        for dropped in self.dropped.values():
            passes &= ~dropped
        return passes

    @cached_property
    def awaited(self) -> list[str]:
        """The unknown facts or answers for want of which a `require` passes nothing."""
        stuck = (rule.test for rule in self.fired("require") if rule.test and self.dropped[rule].all())
        read = {name for test in stuck for name in self.catalogue.inputs(test.reads) if "." not in name}
        return sorted(name for name in read if self.reasoning.values[name] is None)

    def share(self, preference: Rule) -> Floats:
        """For each variety, the share of a `prefer`'s weight that it gets, from 0 to 1."""

        def work_out() -> Floats:
            share = np.clip(self.truth(preference.test), 0, 1)
            share[np.isnan(share)] = UNKNOWN_SHARE
            return share

        return self._kept(preference.test, "share", work_out) if preference.test else work_out()

    @cached_property
    def points(self) -> Floats:
        points = np.zeros(self._rows)
        for rule in self.fired("prefer"):
            points += rule.spec.weight * self.share(rule)
        return points

    @cached_property
    def scores(self) -> Floats:
        return scores_of(self.points)

    @cached_property
    def tiers(self) -> NDArray[np.int32]:
        """How far each variety is demoted; lower is better. A higher priority outweighs all lower ones."""
        tiers = np.zeros(self._rows, dtype=np.int32)
        for _, equals in groupby(self.fired("demote"), key=_priority):
            demoted = np.zeros(self._rows, dtype=bool)
            for rule in equals:
                demoted |= self.true_of(rule.test)
            tiers = 2 * tiers + demoted
            if tiers.max(initial=0) >= _MOST_TIERS:
                tiers = np.unique(tiers, return_inverse=True)[1].astype(np.int32)
        return tiers

    @cached_property
    def ranking(self) -> NDArray[np.intp]:
        """The rows that pass, best first."""
        rows = np.flatnonzero(self.passes)
        return rows[order_of(self.tiers[rows], self.scores[rows])]

    @property
    def ranked_names(self) -> list[str]:
        return [self.catalogue.names[row] for row in self.ranking.tolist()]

    def with_only(self, fired: Iterable[Rule]) -> "Screening":
        """The same field as if only these rules had fired. They must include all that set a name."""
        return Screening(self.catalogue, Reasoning(self.reasoning.values, tuple(fired)), self._memo)

    def variety(self, row: int) -> "Variety":
        return Variety(self, row)

    def named(self, key: str) -> "Variety":
        """The variety with exactly this name."""
        return Variety(self, self.pack.varieties.positions[key])


def scores_of(points: Floats) -> Floats:
    """Rounds the points, so that the order of summing cannot split a tie."""
    return points.round(9)


def order_of(tiers: NDArray[np.int32], scores: Floats) -> NDArray[np.intp]:
    """Sorts rows best first. Ties keep their order, which in the catalogue is that of the names."""
    return np.lexsort((-scores, tiers))


#: Runs the rules on a set of answers.
Screen = Callable[[Answers], Screening]


@dataclass(frozen=True)
class Variety:
    """One variety in one field, as expressions and sentences read it."""

    screening: Screening
    row: int

    @property
    def name(self) -> str:
        return self.screening.catalogue.names[self.row]

    def get(self, name: str, /) -> Value:
        screening = self.screening
        if not name.startswith("variety."):
            return screening.reasoning.values.get(name)
        return value_at(screening.pack.scope.types[name], screening.column(name), self.row)


def _priority(rule: Rule) -> int:
    return rule.spec.priority
