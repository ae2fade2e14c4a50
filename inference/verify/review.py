"""Everything that the checker has to say of a pack's files. docs/checker.md lists the findings."""

from dataclasses import dataclass

from ...knowledge.checker.cells import unlikely_figures
from ...knowledge.checker.findings import Subject
from ...knowledge.checker.missing_text import missing_words
from ...knowledge.checker.partial_load import load_partly
from ...knowledge.checker.ranges import out_of_range
from ...knowledge.checker.usage import unset, unused
from ...knowledge.errors import Problem
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading.typos import slips
from ...knowledge.pack.mined_rules import borrowed_figures
from ...knowledge.pack.model import Pack
from ..advice.adviser import Adviser


@dataclass(frozen=True)
class Review:
    #: Errors first, then by file and line.
    problems: tuple[Problem, ...]
    #: None if the pack does not load.
    adviser: Adviser | None
    #: As much of the pack as loads.
    pack: Pack | None

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")


def review(files: Files) -> Review:
    """Never raises BrokenPack, and may be called from many threads."""
    refusals, subject = load_partly(files)
    problems = {*refusals, *(_findings(subject) if subject else ())}
    ordered = sorted(problems, key=lambda problem: (problem.severity != "error", problem))
    return Review(
        tuple(ordered), Adviser(subject.pack) if subject and not refusals else None, subject and subject.pack
    )


def _findings(subject: Subject) -> list[Problem]:
    # Imported here, so that a consultation never loads the solver.
    from ...knowledge.checker.logic import Logic
    from .dead_ends import dead_ends

    logic, typed = Logic(subject), list(slips(subject.entries))
    found = [
        *logic.problems,
        *dead_ends(logic.subject, logic.firing, logic.dead),
        *out_of_range(subject),
        *unlikely_figures(subject),
        *unused(subject),
        *unset(subject, logic.dead),
        *missing_words(subject),
        *borrowed_figures(subject.entries),
    ]
    mistyped = {(slip.file, slip.rule) for slip in typed}
    return typed + [problem for problem in found if (problem.file, problem.rule) not in mistyped]
