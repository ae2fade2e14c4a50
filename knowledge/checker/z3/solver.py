"""Formulas, and z3 to decide them.

Formulas are SMT-LIB text. That is many times quicker to build than z3's Python objects, makes equal formulas
equal strings, and leaves nothing for another thread's garbage collection to free while z3 runs.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Literal

import z3

#: A numeral, a truth value, or the name of a variable or of a larger formula.
Formula = str
Sort = Literal["Bool", "Real", "Int"]

TRUE, FALSE = "true", "false"

#: The work allowed for one question and for all, in z3's own steps, which do not depend on the clock.
STEPS_EACH, STEPS_IN_ALL, STEPS_IF_SPENT = 2_000_000, 40_000_000, 20_000
_STEPS_TO_READ = 100

# Or else every solution carries a copy of every formula made so far.
z3.set_param("model.user_functions", False)
z3.set_param("ctrl_c", False)  # it would take Ctrl+C for itself, answer "unknown" and go on


def numeral(number: Fraction | int) -> Formula:
    size = f"{abs(number.numerator)}.0"
    size = size if number.denominator == 1 else f"(/ {size} {number.denominator}.0)"
    return f"(- {size})" if number < 0 else size


def is_open(formula: Formula) -> bool:
    """Whether a formula depends on a variable, unlike a numeral or a truth value."""
    return formula[0] in "vx"


class Solver:
    """Builds formulas and decides them, in one thread. A question costs only the formulas that it names."""

    def __init__(self) -> None:
        self._context = z3.Context()
        self._names: dict[Hashable, Formula] = {}
        self._unsent: list[str] = []
        self._steps = self._read = 0
        #: The number that stands for each text, in every formula.
        self.codes: dict[str, int] = {}

    def variable(self, sort: Sort, *key: Hashable) -> Formula:
        """Declares a variable, or returns the one that has this key."""
        if (sort, key) not in self._names:
            name = self._names[sort, key] = f"v{len(self._names)}"
            self._unsent.append(f"(declare-const {name} {sort})")
        return self._names[sort, key]

    def make(self, sort: str, operator: str, *parts: Formula) -> Formula:
        text = f"({operator} {' '.join(parts)})"
        if text not in self._names:
            name = self._names[text] = f"x{len(self._names)}"
            self._unsent.append(f"(define-fun {name} () {sort} {text})")
        return self._names[text]

    def all(self, *parts: Formula) -> Formula:
        return self._joined("and", parts, TRUE, FALSE)

    def any(self, *parts: Formula) -> Formula:
        return self._joined("or", parts, FALSE, TRUE)

    def _joined(self, operator: str, parts: Iterable[Formula], idle: Formula, decisive: Formula) -> Formula:
        kept = sorted(set(parts) - {idle})
        if decisive in kept:
            return decisive
        return self.make("Bool", operator, *kept) if len(kept) > 1 else kept[0] if kept else idle

    def no(self, part: Formula) -> Formula:
        return FALSE if part == TRUE else TRUE if part == FALSE else self.make("Bool", "not", part)

    def equal(self, left: Formula, right: Formula) -> Formula:
        if left == right:
            return TRUE
        return self.make("Bool", "=", *sorted((left, right))) if is_open(left) or is_open(right) else FALSE

    def pick(self, sort: Sort, test: Formula, then: Formula, otherwise: Formula) -> Formula:
        if test == TRUE or then == otherwise:
            return then
        if (then, otherwise) == (TRUE, FALSE):
            return test
        return otherwise if test == FALSE else self.make(sort, "ite", test, then, otherwise)

    @property
    def spent(self) -> bool:
        """Whether the steps allowed are used up. From then on, only easy questions are answered."""
        return self._steps + self._read * _STEPS_TO_READ > STEPS_IN_ALL

    def possible(self, *parts: Formula) -> bool | None:
        """Whether all can hold at once; None if that was not found out within the steps allowed."""
        if (goal := self.all(*parts)) == FALSE:
            return False
        limit = f"(set-option :reproducible-resource-limit {STEPS_IF_SPENT if self.spent else STEPS_EACH})"
        question = f"(push)(assert {goal}){limit}(check-sat)(set-option :reproducible-resource-limit 0)"
        verdict, _, steps = self._run(f"{''.join(self._unsent)}{question}(get-info :rlimit)").split()
        self._unsent, self._steps = ["(pop)"], int(steps.rstrip(")"))
        return {"sat": True, "unsat": False}.get(verdict)

    def truths(self, formulas: Sequence[Formula]) -> int:
        """Which hold in the solution just found, as bits. They must have been made before it was sought."""
        self._read += len(formulas)
        bits = " ".join(f"(ite {formula} #b1 #b0)" for formula in reversed(formulas))
        return int("0" + self._run(f"(eval (concat #b0 #b0 {bits}) :completion true)").strip()[1:], 0)

    def number(self, formula: Formula) -> float:
        """Its value in the solution just found; 0 for a root that is no fraction."""
        text = self._run(f"(eval {formula} :completion true)")
        top, bottom, *_ = [*re.findall(r"[\d.]+", text), "1"]
        size = 0 if "root" in text else min(Fraction(top) / Fraction(bottom), Fraction(10**30))
        return float(-size if "-" in text else size)

    def _run(self, commands: str) -> str:
        return z3.Z3_eval_smtlib2_string(self._context.ref(), commands)
