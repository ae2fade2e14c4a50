"""The list of the checker's checks. To add a warning or an error, start here.

1. Write a function that takes the `CheckedPack` and yields problems, in the module of this folder that
   fits it. `ranges.out_of_range` is a short one to copy.
2. Make a warning with `findings.warning(entry, kind, text)`, or an error, which blocks publishing, with
   `entry.problem(kind, text)`. The text goes in data/wording/checker.toml, in both languages.
3. Add a line to the list in `run_checks`.
4. Test it in tests/knowledge/checker/test_findings.py, and describe its kind in docs/reference/publishing.md.

A fault that keeps a pack from loading at all is raised in knowledge/pack/loading instead.
"""

from collections.abc import Callable, Iterable

from ..errors import Problem
from ..pack.evaluator import Evaluator, holds
from ..pack.loading.typos import find_typos
from ..pack.mined_rules import borrowed_figures
from ..pack.model import Rule
from ..wording import say
from .attachments import unusable_notice_patterns, unusable_outlines
from .bounds import conjuncts
from .conflicts import conflicts
from .findings import CheckedPack, warning
from .missing_text import missing_words
from .never_true import never_true
from .ranges import out_of_range, unlikely_figures
from .sample_fields import SampleFields
from .subsumption import subsumed
from .usage import unset, unused
from .z3.encoding import Encoding
from .z3.examples import Example, read_solution, simplest_showing
from .z3.solver import Solver


def run_checks(subject: CheckedPack, dead_ends: Callable[["RuleLogic"], Iterable[Problem]]) -> list[Problem]:
    """Runs every check. `dead_ends` is handed in, because it needs the engine, which lies a layer above."""
    logic = RuleLogic(subject)
    found = [
        *logic.conflicts,  # rules that give one name different values
        *logic.never_true,  # conditions that can never hold
        *logic.subsumed,  # rules that add nothing to another
        *logic.undecided,  # the solver ran out of steps
        *dead_ends(logic),  # fields that are left with no variety
        *out_of_range(subject),  # a question's own answers outside its range
        *unlikely_figures(subject),  # table cells outside their column's range
        *unusable_outlines(subject),  # maps whose outlines are missing or unreadable
        *unusable_notice_patterns(subject),  # faults in notices.toml
        *unused(subject),  # questions and facts that nothing reads
        *unset(subject, logic.dead),  # facts that nothing sets
        *missing_words(subject),  # a missing translation, basis or reason
        *borrowed_figures(subject.entries),  # a mined rule, since changed, that quotes its old figures
    ]
    # Of an entry with a typing slip, only the slip is reported: the rest probably follows from it.
    typos = list(find_typos(subject.entries))
    mistyped = {(typo.file, typo.rule) for typo in typos}
    return typos + [problem for problem in found if (problem.file, problem.rule) not in mistyped]


class RuleLogic:
    """The findings that need the solver, from one encoding of the pack. For one thread.

    They are worked out in order, and each leaves out what an earlier one explains. A mined name that nothing
    sets yet may have any value.
    """

    def __init__(self, subject: CheckedPack) -> None:
        unmined = subject.mined() - subject.pack.writers.keys()
        encoding = self._encoding = Encoding(Solver(), subject.pack, subject.unsure | unmined)
        samples = self._samples = SampleFields(encoding)
        by_name = conflicts(subject, encoding)
        self.conflicts = [problem for problems in by_name.values() for problem in problems]
        #: The pack, with the names that rules disagree on among its unsure ones.
        self.subject = subject.with_unsure(
            name for name, problems in by_name.items() if any(p.severity == "error" for p in problems)
        )
        self.never_true = list(never_true(self.subject, encoding, samples))
        #: The ids of the rules that can never act.
        self.dead = {problem.rule for problem in self.never_true}
        self.subsumed = list(subsumed(subject, encoding, samples, self.dead))
        self.undecided: list[Problem] = []
        if encoding.solver.spent and (head := subject.entries["pack"].get("pack")):
            self.undecided.append(warning(head, "undecided", say("checker_spent")))

    def answers_that_fire(self, rule: Rule) -> Example | None:
        """The fewest answers that make the rule's `when` true, if any are found."""
        if (when := rule.when) is None:
            return {}
        evaluator, samples = Evaluator(self._encoding.pack, when.reads), self._samples
        start = samples.example((test, True) for test in conjuncts(when))
        for encoding in () if start is not None else (*samples.pinned(when.reads), self._encoding):
            if encoding.solver.possible(encoding.holds(when)):
                start = read_solution(encoding, evaluator.names)
                break
        inputs = {name: value for name, value in (start or {}).items() if name in evaluator.names}
        return simplest_showing(evaluator, inputs, lambda values: holds(when, values))
