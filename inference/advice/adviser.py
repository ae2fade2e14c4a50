"""One version of a pack, compiled once and shared by every consultation."""

from functools import cached_property

from ...knowledge.pack.likeness import Likeness, as_trait
from ...knowledge.pack.model import Answers, Pack
from ..engine.chaining import Engine
from ..engine.screening import Catalogue, Memo, Screening
from ..engine.vector_expressions import values_of


class Adviser:
    """Safe to use from many threads. Version 0 is a pack that is not published."""

    def __init__(self, pack: Pack, version: int = 0) -> None:
        self.pack, self.version = pack, version
        self.engine, self.catalogue = Engine(pack), Catalogue(pack)

    def screen(self, answers: Answers, memo: Memo | None = None) -> Screening:
        return Screening(self.catalogue, self.engine.run(answers), {} if memo is None else memo)

    @cached_property
    def likeness(self) -> Likeness:
        types, unasked = self.pack.scope.types, self.screen({})
        traits = {
            name: as_trait(types[name], values_of(types[name], unasked.column(name)))
            for name in self.pack.likeness
        }
        return Likeness(traits, self.pack.likeness)
