"""A pack as formulas over every possible set of answers and every possible variety.

`Encoding` restates what `knowledge/pack/evaluator.py` does, and is tested against it. Its subclasses allow
less than can happen, or more.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from ...language.expressions import Expression
from ...language.types import Type, Value
from ...pack.model import Pack, Question, Rule
from .solver import FALSE, TRUE, Formula, Solver, is_open, numeral
from .terms import ZERO, Term, Terms

#: Up to so many sites are reasoned about row by row. Of more, only each column's range is used.
MAX_SITES = 1000


@dataclass(frozen=True)
class Proposal:
    """What some rules of one priority say of a name: whether any fires, the value, and whether two differ."""

    fires: Formula
    term: Term
    clash: Formula = FALSE


class Encoding:
    """A term for each of a pack's names and expressions.

    The `unsure` names may have any value, whatever their rules say. `options` lists the answers to a
    question, for encodings of two packs to agree on which one is given.
    """

    arithmetic = Terms

    def __init__(
        self,
        solver: Solver,
        pack: Pack,
        unsure: Collection[str] = (),
        options: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.options = options or {}
        self.solver, self.pack, self.unsure, self.terms = solver, pack, unsure, self.arithmetic(solver)
        #: The answer to each question, and each stored column of the variety.
        self.inputs: dict[str, Term] = {}
        #: For a name and a priority, whether a rule of a higher one sets it.
        self.overridden: dict[tuple[str, int], Formula] = {}
        self._names: dict[str, Term] = {}
        self._expressions: dict[Expression, Term] = {}
        self._sites: list[Mapping[str, Value]] = []
        if (place := pack.place_question) and pack.sites and len(pack.sites.keys) <= MAX_SITES:
            self._sites = [{place: key, **pack.sites.row(key)} for key in pack.sites.keys]
        for name in pack.needs:
            self._names[name] = self._name(name, pack.scope.types[name])

    def term(self, expression: Expression) -> Term:
        if expression not in self._expressions:
            self._expressions[expression] = self._term(expression)
        return self._expressions[expression]

    def holds(self, condition: Expression | None) -> Formula:
        return TRUE if condition is None else self.terms.true(self.term(condition))

    def applies(self, rule: Rule) -> Formula:
        """Whether its `when`, and its test or `for`, are true."""
        return self.solver.all(self.holds(rule.when), self.holds(rule.test))

    def differ(self, type_: Type, left: Term, right: Term) -> Formula:
        s = self.solver
        equal = s.all(left.known, right.known, self.terms.equal(type_, left, right))
        return FALSE if left == right else s.all(s.any(left.known, right.known), s.no(equal))

    def levels(self, name: str) -> list[list[Rule]]:
        """The rules that set the name, by priority, lowest first."""
        rules = sorted(self.pack.writers.get(name, ()), key=lambda rule: rule.spec.priority)
        return [list(equals) for _, equals in groupby(rules, key=lambda rule: rule.spec.priority)]

    def proposal(self, name: str, rules: Sequence[Rule]) -> Proposal:
        """What these rules say of a name. They are joined by halves, so it grows with rules and not pairs."""
        if len(rules) == 1:
            return Proposal(self.applies(rules[0]), self.term(rules[0].sets[name]))
        s, type_, half = self.solver, self.pack.scope.types[name], len(rules) // 2
        left, right = self.proposal(name, rules[:half]), self.proposal(name, rules[half:])
        clash = s.all(left.fires, right.fires, self.differ(type_, left.term, right.term))
        term = self.terms.pick(type_, left.fires, left.term, right.term)
        return Proposal(s.any(left.fires, right.fires), term, s.any(left.clash, right.clash, clash))

    def _term(self, expression: Expression) -> Term:
        if expression.operation == "name":
            return self._names[expression.value]
        if not expression.reads:
            return self.terms.constant(expression.type, expression.evaluate({}))
        if self._of_site_alone(expression):
            values = [expression.evaluate(site) for site in self._sites]
            return self._by_site(expression.type, values, expression.evaluate({}))
        parts = expression.parts[1:] if expression.operation == "lookup" else expression.parts
        return self.terms.apply(expression, [self.term(part) for part in parts])

    def _of_site_alone(self, expression: Expression) -> bool:
        return bool(self._sites) and all(
            n in self._sites[0] and n not in self.unsure for n in expression.reads
        )

    def _name(self, name: str, type_: Type) -> Term:
        terms, pack = self.terms, self.pack
        unknown = terms.constant(type_, None)
        if name not in self.unsure:
            if question := pack.questions.get(name):
                answer = self.inputs[name] = self._answer(question)
                value = terms.pick(type_, answer.known, answer, terms.constant(type_, question.assume))
                return terms.only_if(self.holds(question.when), value)
            if pack.sites and name in pack.sites.columns:
                return self._site_column(name, pack.sites.columns[name]) if pack.place_question else unknown
            if name in pack.writers or "." not in name:
                return self._settled(name, type_)
        self.inputs[name] = self._free(name, type_)
        return self.inputs[name]

    def _settled(self, name: str, type_: Type) -> Term:
        s, terms, higher = self.solver, self.terms, FALSE
        proposals = {rules[0].spec.priority: self.proposal(name, rules) for rules in self.levels(name)}
        term = terms.constant(type_, self.pack.defaults.get(name))
        for each in proposals.values():
            term = terms.pick(type_, each.fires, terms.only_if(s.no(each.clash), each.term), term)
        for priority, each in reversed(proposals.items()):
            self.overridden[name, priority], higher = higher, s.any(higher, each.fires)
        return term

    def _answer(self, question: Question) -> Term:
        return self._free(question.id, question.type, question.lowest, question.highest)

    def _free(self, name: str, type_: Type, low: Value = None, high: Value = None) -> Term:
        """Any value of the type between the limits, or unknown."""
        s, terms, scale = self.solver, self.terms, type_.scale
        known = s.variable("Bool", "is known", name)
        if type_.kind == "choices" and scale:
            return Term(known, ZERO, tuple((item, s.variable("Bool", name, item)) for item in scale.options))
        value = s.variable("Bool" if type_.kind == "yes_no" else "Real", name)
        if scale and name in self.options:
            answers = [option if option in scale.options else None for option in self.options[name]]
            return terms.only_if(known, self._row(type_, value, answers or [None]))
        if scale and 0 < len(scale.options) <= MAX_SITES:
            return terms.only_if(known, self._row(type_, value, list(scale.options)))
        if scale:
            last = numeral(len(scale.options) - 1)
            return Term(known if scale.options else FALSE, terms.clamp(self._whole(name), ZERO, last))
        if type_.kind == "date":
            value, low, high = self._whole(name), low or "01-01", high or "12-31"
        for limit, keep in ((low, terms.most), (high, terms.least)):
            if limit is not None and type_.kind in ("number", "date"):
                value = keep(value, terms.constant(type_, limit).value)
        return Term(known, value)

    def _whole(self, name: str) -> Formula:
        return self.terms.real("to_real", self.solver.variable("Int", name))

    def _row(self, type_: Type, index: Formula, values: Sequence[Value], start: int = 0) -> Term:
        """The value at an index, found by halving."""
        if values.count(values[0]) == len(values):
            return self.terms.constant(type_, values[0])
        half = len(values) // 2
        lower = self._row(type_, index, values[:half], start)
        upper = self._row(type_, index, values[half:], start + half)
        return self.terms.pick(type_, self.terms.below(index, numeral(start + half)), lower, upper)

    def _by_site(self, type_: Type, values: Sequence[Value], nowhere: Value = None) -> Term:
        place = self._names[self.pack.place_question or ""]
        somewhere = self._row(type_, place.value, values)
        return self.terms.pick(type_, place.known, somewhere, self.terms.constant(type_, nowhere))

    def _site_column(self, name: str, values: Sequence[Value]) -> Term:
        type_ = self.pack.scope.types[name]
        return (
            self._by_site(type_, values) if self._sites else self._at_any_site(name, *range_of(type_, values))
        )

    def _at_any_site(self, name: str, low: Value, high: Value) -> Term:
        place = self._names[self.pack.place_question or ""]
        return self.terms.only_if(place.known, self._free(name, self.pack.scope.types[name], low, high))


def range_of(type_: Type, values: Sequence[Value]) -> tuple[Value, Value]:
    numbers = [value for value in values if value is not None] if type_.kind == "number" else []
    return min(numbers, default=None), max(numbers, default=None)


class PinnedEncoding(Encoding):
    """An encoding with no date answered, and perhaps one site. Its solutions are real, and quick to find."""

    def __init__(self, whole: Encoding, site: str | None) -> None:
        self._site = site
        super().__init__(whole.solver, whole.pack, whole.unsure, whole.options)

    def _answer(self, question: Question) -> Term:
        if question.spec.type == "place" and self._site:
            return self.terms.constant(question.type, self._site)
        dated = question.spec.type == "date"
        return self.terms.constant(question.type, None) if dated else super()._answer(question)

    def _by_site(self, type_: Type, values: Sequence[Value], nowhere: Value = None) -> Term:
        if self._site and self.pack.sites:
            values = [values[self.pack.sites.positions[self._site]]]
        return super()._by_site(type_, values, nowhere)


class FloatTerms(Terms):
    """Builds terms with the computer's arithmetic: rounded, but never past a whole number or an operand."""

    def numeral(self, number: float) -> Formula:
        return numeral(Fraction(number))

    def arithmetic(self, operator: str, left: Formula, right: Formula) -> Term:
        s, exact = self.solver, super().arithmetic(operator, left, right)
        true, size = exact.value, self.size(exact.value)
        underflow = self.numeral(2**-100 if operator in "*/" else 0)
        slack = self.real("+", self.real("*", self.numeral(2**-52), size), underflow)
        value = self.near(true, slack, "float")
        small = self.below(size, self.numeral(2**52))
        wholes = (self.floor(true), self.real("-", self.floor(self.real("-", true))))
        for fence in (left, right, *(s.pick("Real", small, whole, ZERO) for whole in wholes)):
            value = s.pick("Real", self.below(true, fence), self.least(value, fence), self.most(value, fence))
            value = s.pick("Real", s.equal(true, fence), fence, value)
        finite = s.any(self.below(size, self.numeral(1e300)), s.variable("Bool", "finite", true))
        return Term(s.all(exact.known, finite), value)


class LinearTerms(FloatTerms):
    """Builds terms in which a product or quotient of two unknowns may be anything."""

    def arithmetic(self, operator: str, left: Formula, right: Formula) -> Term:
        if operator in "*/" and is_open(left) and is_open(right):
            key = operator, left, right
            return Term(self.solver.variable("Bool", *key), self.solver.variable("Real", *key))
        return super().arithmetic(operator, left, right)


class WaryEncoding(Encoding):
    """The encoding in which an error must be proved. It allows for rounding, and for future sites.

    A site's cell may be blank or be filled in. Its figures may lie beyond their column's by the column's
    spread, or by half their size if that is more.
    """

    arithmetic = FloatTerms

    def _of_site_alone(self, expression: Expression) -> bool:
        return False

    def _site_column(self, name: str, values: Sequence[Value]) -> Term:
        type_ = self.pack.scope.types[name]
        low, high = range_of(type_, values)
        if low is not None:
            low, high = low - max(high - low, abs(low) / 2), high + max(high - low, abs(high) / 2)
        free = self._at_any_site(name, low, high)
        if type_.kind == "number" or not self._sites:
            return free
        today = self._by_site(type_, values)
        return self.terms.only_if(free.known, self.terms.pick(type_, today.known, today, free))


class LinearEncoding(WaryEncoding):
    """An encoding that allows still more than the wary one, and is far quicker to decide."""

    arithmetic = LinearTerms
