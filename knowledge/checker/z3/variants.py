"""Variants of a pack's encoding, which allow less than can happen, or more."""

from collections.abc import Sequence
from fractions import Fraction

from ...language.expressions import Expression
from ...language.types import Type, Value
from ...pack.model import Question
from .encoding import Encoding, range_of
from .solver import Formula, is_open, numeral
from .terms import ZERO, Term, Terms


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
