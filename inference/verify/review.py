"""Runs the checker on a pack's files, and says what stops them from being published.

To add a check, see knowledge/checker/checks.py. docs/reference/publishing.md lists the findings.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ...knowledge.checker.findings import CheckedPack, capped
from ...knowledge.checker.partial_load import load_partly
from ...knowledge.checker.ranges import new_row_faults
from ...knowledge.errors import Problem
from ...knowledge.pack.documents import Files, FrozenFiles, frozen
from ...knowledge.pack.model import Pack
from ...knowledge.wording import Text, listed, say
from ..advice.adviser import Adviser
from . import cases


@dataclass(frozen=True)
class Review:
    """The checker's findings on a pack, and the cases that fail."""

    #: Errors first, then by file and line.
    problems: tuple[Problem, ...]
    #: None if the pack does not load.
    adviser: Adviser | None
    #: As much of the pack as loads.
    pack: Pack | None

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")

    @cached_property
    def failures(self) -> tuple[Problem, ...]:
        """The cases that fail. They run only when this is read, and only if the pack loads."""
        return tuple(cases.failures(self.adviser)) if self.adviser else ()

    @property
    def blockers(self) -> tuple[Problem, ...]:
        """All that stops the pack from being published."""
        return (*self.errors, *self.failures)


def review(files: Files) -> Review:
    """Loads and checks a pack's files. It never raises BrokenPack, and may be called from many threads."""
    refusals, subject = load_partly(files)
    problems = {*refusals, *(_findings(subject) if subject else ())}
    ordered = sorted(problems, key=lambda problem: (problem.severity != "error", problem))
    return Review(
        tuple(ordered), Adviser(subject.pack) if subject and not refusals else None, subject and subject.pack
    )


def _findings(subject: CheckedPack) -> list[Problem]:
    # Imported here, so that a consultation never loads the solver.
    from ...knowledge.checker.checks import run_checks
    from .dead_ends import dead_ends

    return run_checks(subject, dead_ends)


def check_for_publishing(files: Files, published: Files | None = None) -> Review:
    """Reviews the files as a change to those `published`, and keeps the last few reviews.

    A faulty row is an error where it differs from `published`, which is empty for a new pack.
    """
    return _check(frozen(files)) if published is None else _check_change(frozen(files), frozen(published))


@lru_cache(maxsize=6)
def _check(files: FrozenFiles) -> Review:
    """Reviews the files once, though the editor asks about one draft again on every tap."""
    return review(dict(files))


@lru_cache(maxsize=6)
def _check_change(files: FrozenFiles, published: FrozenFiles) -> Review:
    found = _check(files)
    errors = capped(new_row_faults(found.adviser.pack, dict(published), dict(files))) if found.adviser else []
    if not errors:
        return found
    said = {(error.file, error.line, error.kind) for error in errors}
    others = (each for each in found.problems if (each.file, each.line, each.kind) not in said)
    return replace(found, problems=(*errors, *others))


def explained(problem: Problem) -> Text:
    """The message, with its example as `ask --set` takes it."""
    answers = " ".join(f"{id_}={value}" for id_, value in problem.example)
    return say("check_example", text=problem.text, answers=answers) if answers else problem.text


def described(problem: Problem) -> Text:
    """One line for a terminal: `file:line: id: severity: message`."""
    text = listed([say(f"check_{problem.severity}"), explained(problem)], en=": ", zh="：")
    return replace(problem, text=text).located
