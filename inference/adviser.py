"""One version of a pack, compiled once and shared by every consultation."""

from functools import cached_property

from ..knowledge.likeness import Likeness, as_trait
from ..knowledge.pack import Answers, Pack
from .columns import values_of
from .engine import Engine
from .screening import Catalogue, Memo, Screening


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
