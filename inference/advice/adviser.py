"""One version of a pack, compiled once and shared by every consultation.

An adviser for many fields in one thread. It takes no lock, so no chat waits for it.
"""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Reasoning, holds, settle
from ...knowledge.pack.likeness import Likeness, as_trait
from ...knowledge.pack.model import Answers, Pack, Rule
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


#: All is forgotten after this many screenings of a catalogue of 200, and sooner for a larger one.
_SCREENINGS_REMEMBERED = 2000

Values = dict[str, Value]


class BulkAdviser(Adviser):
    """Reasons as the plain evaluator does, which gives what the engine gives.

    Fields share what was worked out for them: each `when`, and each column, by the values that it reads.
    """

    def __init__(self, adviser: Adviser) -> None:
        self.pack, self.version, self.catalogue = adviser.pack, adviser.version, adviser.catalogue
        self._no_site: Values = dict.fromkeys(name for name in self.pack.needs if name.startswith("site."))
        self._forget()

    def _forget(self) -> None:
        self._memo, self._whens = Memo(), {rule: _remembered(rule) for rule in self.pack.rules.values()}
        self._left = _SCREENINGS_REMEMBERED * 200 // max(200, len(self.catalogue.names))

    def screen(self, answers: Answers, memo: Memo | None = None) -> Screening:
        return Screening(self.catalogue, self.reason(answers), self._memo)

    def reason(self, answers: Answers) -> Reasoning:
        if self._left <= 0:
            self._forget()
        self._left -= 1
        pack, whens, values = self.pack, self._whens, self._no_site.copy()
        for name in pack.field_names:
            settle(pack, name, answers, [r for r in pack.writers.get(name, ()) if whens[r](values)], values)
        return Reasoning(values, tuple([rule for rule, when in whens.items() if when(values)]))


def _remembered(rule: Rule) -> Callable[[Values], bool]:
    if rule.when is None or not rule.when.reads:
        always = holds(rule.when, {})
        return lambda _: always
    read, known = itemgetter(*rule.when.reads), dict[Value, bool]()

    def when(values: Values) -> bool:
        if (truth := known.get(key := read(values))) is None:
            truth = known[key] = holds(rule.when, values)
        return truth

    return when
