"""Everything that the checker has to say of a pack's files."""

from dataclasses import dataclass

from ..knowledge.documents import Files
from ..knowledge.errors import BrokenPack, Problem
from ..knowledge.loading import load_pack
from .adviser import Adviser


@dataclass(frozen=True)
class Review:
    #: Errors first, then by file and line.
    problems: tuple[Problem, ...]
    #: None if the pack does not load.
    adviser: Adviser | None

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")


def review(files: Files) -> Review:
    try:
        return Review((), Adviser(load_pack(files)))
    except BrokenPack as broken:
        return Review(tuple(broken.problems), None)
