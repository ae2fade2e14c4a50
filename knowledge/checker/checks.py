"""The checks that need the solver, run on one encoding of the pack."""

from ..pack.evaluator import Evaluator, holds
from ..pack.model import Rule
from ..wording import say
from .bounds import conjuncts
from .conflicts import conflicts
from .findings import Subject, warning
from .never_true import never_true
from .sample_fields import Witnesses
from .subsumption import subsumed
from .z3.encoding import Encoding
from .z3.examples import Example, read_solution, simplest_showing
from .z3.solver import Solver


class Logic:
    """For one thread. A mined name that nothing sets yet may have any value."""

    def __init__(self, subject: Subject) -> None:
        pack = subject.pack
        encoding = self._encoding = Encoding(
            Solver(), pack, subject.unsure | (subject.mined() - pack.writers.keys())
        )
        witnesses = self._witnesses = Witnesses(encoding)
        clashes = conflicts(subject, encoding)
        self.problems = [problem for problems in clashes.values() for problem in problems]
        #: The subject, with the names that rules disagree on among its unsure ones.
        self.subject = subject.doubting(
            name for name, problems in clashes.items() if any(p.severity == "error" for p in problems)
        )
        dead = list(never_true(self.subject, encoding, witnesses))
        #: The ids of the rules that can never act.
        self.dead = {problem.rule for problem in dead}
        self.problems += [*dead, *subsumed(subject, encoding, witnesses, self.dead)]
        if encoding.solver.spent and (head := subject.entries["pack"].get("pack")):
            self.problems.append(warning(head, "undecided", say("checker_spent")))

    def firing(self, rule: Rule) -> Example | None:
        """The fewest answers that make the rule's `when` true, if any are found."""
        if (when := rule.when) is None:
            return {}
        evaluator, witnesses = Evaluator(self._encoding.pack, when.reads), self._witnesses
        start = witnesses.example((test, True) for test in conjuncts(when))
        for encoding in () if start is not None else (*witnesses.pinned(when.reads), self._encoding):
            if encoding.solver.possible(encoding.holds(when)):
                start = read_solution(encoding, evaluator.names)
                break
        inputs = {name: value for name, value in (start or {}).items() if name in evaluator.names}
        return simplest_showing(evaluator, inputs, lambda values: holds(when, values))
